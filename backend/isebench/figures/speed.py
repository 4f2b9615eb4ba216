"""Areas in square micrometres and the highest clock, from a mapping for speed."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from pydantic import Field

from isebench.catalog.catalog import Catalog
from isebench.catalog.units import choose_units
from isebench.figures.area import SHIPPED
from isebench.figures.calibration import read_calibration, rtl_digest
from isebench.schema.result import Figures


class SpeedFigure(Figures):
    """One core with one set of extensions."""

    extensions: list[str]
    added_um2: float = Field(description="With the core's port for units.")
    max_clock_mhz: float
    lowers_clock: bool = Field(description="The longest path runs through a unit.")
    estimated: bool = Field(
        False, description="The sum of the units' areas, and the lowest of their clocks."
    )


class UnitSpeed(Figures):
    um2: float = Field(description="The unit's own cells, without the core's port.")
    digest: str = Field(description="`rtl_digest` of the core with this unit.")


class Sram(Figures):
    """The macro whose area for each byte prices memory."""

    name: str
    digest: str = Field(description="The SHA-256 of its Liberty file.")
    bytes: int
    area_um2: float
    access_ns: float


class SpeedData(Figures):
    core: str
    source_digest: str = Field(description="`rtl_digest` of the core without units.")
    process: str = Field(description="Its name, or else that of the library.")
    credit: str
    library: str
    library_digest: str
    flow: str
    method: str
    nand2_um2: float = Field(description="One gate equivalent.")
    core_um2: float
    max_clock_mhz: float = Field(description="Of the core without units.")
    sram: Sram | None = Field(description="Without it, memory has no area.")
    units: dict[str, UnitSpeed]
    sets: list[SpeedFigure] = Field(description="The first is the base core. Each unit has one.")


def speed_file(folder: Path, core_id: str) -> Path:
    return folder / f"{core_id}-area-speed.json"


@cache
def shipped_speed(core_id: str) -> SpeedData | None:
    path = speed_file(SHIPPED, core_id)
    return read_calibration(path, SpeedData) if path.exists() else None


def load_speed(core_id: str, folder: Path | None) -> SpeedData | None:
    """The file in a user's folder if there is one, else the shipped data, if any."""
    if folder and (path := speed_file(folder, core_id)).exists():
        return read_calibration(path, SpeedData)
    return shipped_speed(core_id)


def still_true(data: SpeedData | None, catalog: Catalog) -> SpeedData | None:
    """Without the units whose RTL has changed. None if the core's has."""
    if (
        data is None
        or rtl_digest(catalog, core := catalog.cores[data.core], []) != data.source_digest
    ):
        return None
    present = catalog.on(core.id).hardware.every_unit
    units = {
        name: unit
        for name, unit in data.units.items()
        if name in present and rtl_digest(catalog, core, [name]) == unit.digest
    }
    sets = [f for f in data.sets if units.keys() >= set(choose_units(present, f.extensions)[0])]
    served = [figure for figure in sets if not choose_units(units, figure.extensions)[1]]
    return data.model_copy(update={"units": units, "sets": served})


def speed_of(data: SpeedData, extensions: Collection[str]) -> SpeedFigure | None:
    """Exact if the set is listed, else from its units. None for a unit without data."""
    listed = {"+".join(figure.extensions): figure for figure in data.sets}
    members = sorted(set(extensions))
    if exact := listed.get("+".join(members)):
        return exact
    units, unserved = choose_units(data.units, members)
    if unserved:
        return None
    # A chip has one port, as wide as any of its units needs.
    port = max(listed[name].added_um2 - data.units[name].um2 for name in units)
    return SpeedFigure(
        extensions=members,
        added_um2=port + sum(data.units[name].um2 for name in units),
        max_clock_mhz=min(listed[name].max_clock_mhz for name in units),
        lowers_clock=any(listed[name].lowers_clock for name in units),
        estimated=True,
    )
