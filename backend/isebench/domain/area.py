"""Areas from synthesis, in gate equivalents: cell area over that of the smallest NAND2."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from pydantic import Field

from isebench import resources
from isebench.domain.calibration import is_current, read_calibration
from isebench.domain.catalog import Catalog
from isebench.domain.result import Figures

SHIPPED = resources.ROOT / "calibration"


class AreaFigure(Figures):
    """One core with one set of extensions."""

    extensions: list[str]
    core_ge: float = Field(description="The base core, without any unit.")
    added_ge: float
    added_percent: float
    longest_path_ns: float | None = Field(description="Null in an estimate.")
    lengthens_critical_path: bool | None = Field(
        description="By more than mapping alone moves the path. Null in an estimate."
    )
    estimated: bool = Field(description="The sum of the units' added areas, not a synthesis.")


class UnitArea(Figures):
    """A unit synthesized alone, with its decoder and operand isolation."""

    ge: float
    longest_path_ns: float
    marshall_ge: float = Field(
        description="Counted without a cell library, in the manner of Marshall et al. (2020)."
    )


class AreaData(Figures):
    core: str
    source_digest: str = Field(description="`rtl_digest` of the core with every unit listed here.")
    library: str
    library_digest: str
    flow: str
    register_file: str
    method: str
    core_ge: float
    longest_path_ns: float
    noise_ge: float = Field(
        description="How far a core's area ranges over mappings of the same logic."
    )
    noise_ns: float = Field(description="The same, of its longest path.")
    units: dict[str, UnitArea]
    sets: list[AreaFigure] = Field(description="The first is the base core.")


def area_file(folder: Path, core_id: str) -> Path:
    return folder / f"{core_id}-area.json"


@cache
def shipped_area(core_id: str) -> AreaData:
    return read_calibration(area_file(SHIPPED, core_id), AreaData)


def load_area(core_id: str, folder: Path | None) -> AreaData:
    """The file in a user's folder if there is one, else the shipped data."""
    if folder and (path := area_file(folder, core_id)).exists():
        return read_calibration(path, AreaData)
    return shipped_area(core_id)


def is_fresh(data: AreaData, catalog: Catalog) -> bool:
    return is_current(catalog, catalog.cores[data.core], data.units, data.source_digest)


def area_of(data: AreaData, extensions: Collection[str]) -> AreaFigure | None:
    """Exact if the set is listed, else the sum of its units. None for a unit without data."""
    listed = {frozenset(figure.extensions): figure for figure in data.sets}
    if exact := listed.get(frozenset(extensions)):
        return exact
    units = [frozenset([name]) for name in set(extensions)]
    if not all(unit in listed for unit in units):
        return None
    added = sum(listed[unit].added_ge for unit in units)
    return AreaFigure(
        extensions=sorted(set(extensions)),
        core_ge=data.core_ge,
        added_ge=added,
        added_percent=round(100 * added / data.core_ge, 2),
        longest_path_ns=None,
        lengthens_critical_path=None,
        estimated=True,
    )
