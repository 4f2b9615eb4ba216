"""Areas from synthesis, in gate equivalents: cell area over that of the smallest NAND2."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Protocol

from pydantic import Field

from isebench import resources
from isebench.catalog.catalog import Catalog, default_catalog
from isebench.catalog.units import choose_units
from isebench.figures.calibration import digests, is_current, read_calibration
from isebench.schema.result import Figures

SHIPPED = resources.ROOT / "calibration"


class AreaFigure(Figures):
    """One core with one set of extensions."""

    extensions: list[str]
    core_ge: float | None = Field(
        description="The base core, without any unit. Null if it is not synthesized."
    )
    added_ge: float
    added_percent: float | None
    longest_path_ns: float | None = Field(description="Null in an estimate.")
    lengthens_critical_path: bool | None = Field(
        description="By more than mapping alone moves the path. Null in an estimate, and for a "
        "longer path where that noise was not asked for."
    )
    estimated: bool = Field(description="A sum over the set's units, not a synthesis of the set.")


class UnitArea(Figures):
    """A unit synthesized alone, with its decoder and operand isolation."""

    ge: float
    longest_path_ns: float
    marshall_ge: float = Field(
        description="Counted without a cell library, in the manner of Marshall et al. (2020)."
    )
    depth_gates: int | None = Field(None, description="The longest path, in that count's gates.")
    encrypt_only_ge: float | None = Field(
        None, description="That count without decryption. Null unless the unit can be built so."
    )
    datapath_ge: float | None = Field(
        None,
        description="That count without the decoder and operand isolation, unless it is pipelined.",
    )
    reads_third: bool = Field(False, description="It needs the core's third read port.")
    writes_pair: bool = Field(False, description="It needs the core to write a register pair.")


class AreaData(Figures):
    """A core that is not synthesized has only its units. Its own figures are null."""

    core: str
    source_digest: str = Field(description="`rtl_digest` of the core with the built-in units.")
    plugin_digests: dict[str, str] = Field({}, description="The same, for each unit of a plug-in.")
    library: str
    library_digest: str
    flow: str
    register_file: str | None
    method: str
    notes: list[str] = Field([], description="What the units share, and what they do not.")
    core_ge: float | None
    longest_path_ns: float | None
    noise_ge: float | None = Field(
        description="How far a core's area ranges over mappings of the same logic. Null unless it "
        "was asked for."
    )
    noise_ns: float | None = Field(description="The same, of its longest path.")
    port_ge: float | None = Field(
        None,
        description="What the core's port for units adds, once: the mean by which the synthesized "
        "sets exceed their units alone. An estimate is this plus its units alone. Null where each "
        "unit was synthesized in the core, and where the core was not synthesized.",
    )
    read_port_ge: float | None = Field(
        None, description="What a third read port adds, once. Null if no listed unit has one."
    )
    pair_port_ge: float | None = Field(None, description="The same, for writing a register pair.")
    units: dict[str, UnitArea] = Field(
        description="By id. That of a shared unit joins its extensions' ids with `+`."
    )
    conflicts: dict[str, str] = Field(
        {}, description="Pairs of extensions that no chip has, as `a+b`, each with the reason."
    )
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


def area_data(catalog: Catalog, core_id: str, folder: Path | None) -> AreaData:
    """A core without a file, such as a plug-in's preset, has the units of another of its width."""
    core = catalog.cores[core_id]
    alike = [core, *(other for other in catalog.cores.values() if other.xlen == core.xlen)]
    folders = [each for each in (folder, SHIPPED) if each]
    with_file = (c for c in alike if any(area_file(each, c.id).exists() for each in folders))
    data = load_area(next(with_file, core).id, folder)
    if displaced := {each.id for each in catalog.manifests.displaced}:
        data = _without(data, displaced, catalog)
    if data.core == core_id:
        return data
    units = {name: unit for name, unit in data.units.items() if name not in data.plugin_digests}
    method = (
        f"{core.name} has not been synthesized, so a set's area is the sum of its units alone, "
        f"without the core's port for them. `isebench area --core {core_id} --output DIR` "
        "synthesizes it, for a server with ISEBENCH_CALIBRATION_DIR=DIR."
    )
    of_the_core = ["register_file", "core_ge", "longest_path_ns", "noise_ge", "noise_ns"]
    of_the_core += ["port_ge", "read_port_ge", "pair_port_ge"]
    digest = digests(catalog, core, units)[0] if is_fresh(data, catalog) else data.source_digest
    update = {"core": core_id, "source_digest": digest, "plugin_digests": {}, "method": method}
    return data.model_copy(
        update=update | dict.fromkeys(of_the_core) | {"units": units, "sets": []}
    )


def _without(data: AreaData, extensions: set[str], catalog: Catalog) -> AreaData:
    """For a catalog in which these built-ins have given way to plug-ins."""
    if (
        data.plugin_digests
        or data.core not in (own := default_catalog()).cores
        or not is_fresh(data, own)
    ):
        return data
    units = {k: unit for k, unit in data.units.items() if extensions.isdisjoint(k.split("+"))}
    sets = [figure for figure in data.sets if extensions.isdisjoint(figure.extensions)]
    digest, _ = digests(catalog, catalog.cores[data.core], units)
    return data.model_copy(update={"units": units, "sets": sets, "source_digest": digest})


def is_fresh(data: AreaData, catalog: Catalog) -> bool:
    core = catalog.cores[data.core]
    return is_current(catalog, core, data.units, data.source_digest, data.plugin_digests)


def units_of(data: AreaData, extensions: Collection[str]) -> list[str] | None:
    """The ids of the units that serve the set. None if the data lacks one."""
    chosen, unserved = choose_units(data.units, extensions)
    return None if unserved else chosen


class PortNeeds(Protocol):
    @property
    def reads_third(self) -> bool: ...
    @property
    def writes_pair(self) -> bool: ...


def wide_port_ge(data: AreaData, units: Collection[PortNeeds]) -> float:
    """What these units need of the core beyond the plain port. A chip pays for each part once."""
    third, pair = any(u.reads_third for u in units), any(u.writes_pair for u in units)
    return third * (data.read_port_ge or 0) + pair * (data.pair_port_ge or 0)


def plain_ge(data: AreaData, unit: str, listed: Mapping[str, AreaFigure] | None = None) -> float:
    """A unit's term in an estimate: its area in the core if that is known and the port is not."""
    in_core = data.port_ge is None and (listed or _listed(data)).get(unit)
    size = data.units[unit]
    return in_core.added_ge - wide_port_ge(data, [size]) if in_core else size.ge


def _listed(data: AreaData) -> dict[str, AreaFigure]:
    return {"+".join(sorted(figure.extensions)): figure for figure in data.sets}


def area_of(data: AreaData, extensions: Collection[str]) -> AreaFigure | None:
    """Exact if the set is listed, else a sum over its units.

    None for a unit without data, and for a set that cannot be on one chip.
    """
    listed = _listed(data)
    members = sorted(set(extensions))
    if exact := listed.get("+".join(members)):
        return exact
    units = units_of(data, members)
    if units is None or any(f"{a}+{b}" in data.conflicts for a, b in combinations(members, 2)):
        return None
    added = (data.port_ge or 0) + sum(plain_ge(data, name, listed) for name in units)
    added += wide_port_ge(data, [data.units[name] for name in units])
    return AreaFigure(
        extensions=members,
        core_ge=data.core_ge,
        added_ge=added,
        added_percent=round(100 * added / data.core_ge, 2) if data.core_ge else None,
        longest_path_ns=None,
        lengthens_critical_path=None,
        estimated=bool(units),
    )
