"""The tables of the pages on area and energy, from calibration/."""

from collections import defaultdict
from collections.abc import Sequence

from isebench.catalog.catalog import default_catalog
from isebench.catalog.manifests.core import Core
from isebench.figures.area import area_of, shipped_area
from isebench.figures.speed import SpeedData, shipped_speed, speed_of
from isebench.studies.study import default_studies
from tools.tables.figures import Cell, Table, gain, set_name, study

# The papers' initials, by how their studies' ids start.
PAPERS = {"marshall": "M", "nisanci": "N", "thesis": "G"}
COUNTS = ("Marshall's count", "Depth", "Encrypt only")


def _whole(figure: float | None) -> Cell:
    return None if figure is None else round(figure)


def _published(core: str, extensions: Sequence[str]) -> str:
    """What the studies quote for exactly this hardware."""
    found = defaultdict(list)
    for source in default_studies().values():
        for claim in (claim for claim in source.claims if claim.is_of_hardware):
            if (claim.core, sorted(claim.extensions)) == (core, sorted(extensions)):
                figure = f"{claim.published:,}".removesuffix(".0")
                found[PAPERS[source.id.partition("-")[0]]].append(figure)
    return "; ".join(f"{paper}: {', '.join(figures)}" for paper, figures in found.items())


def ibex_units() -> Table:
    data = shipped_area("ibex")
    sets = {"+".join(sorted(figure.extensions)): figure for figure in data.sets}
    in_core = ("Added, GE", "Core's path, ns")
    table: Table = [("Unit", *in_core, "Alone, GE", *COUNTS, "Datapath", "Published")]
    for name, unit in data.units.items():
        added = round(sets[name].added_ge), f"{sets[name].longest_path_ns:.2f}"
        alone = unit.ge, unit.marshall_ge, unit.depth_gates, unit.encrypt_only_ge, unit.datapath_ge
        table.append(
            (set_name(name), *added, *map(_whole, alone), _published("ibex", name.split("+")))
        )
    return table


def ibex_sets() -> Table:
    data = shipped_area("ibex")
    table: Table = [("Set", "Added, GE", "Added", "Core's path, ns", "Published")]
    for figure in data.sets:
        if (members := sorted(figure.extensions)) and "+".join(members) not in data.units:
            added = round(figure.added_ge), f"{100 * figure.added_ge / (data.core_ge or 0):.1f}%"
            path = f"{figure.longest_path_ns:.2f}"
            table.append((set_name(members), *added, path, _published("ibex", members)))
    return table


def _hosts() -> list[Core]:
    return [core for core in default_catalog().cores.values() if core.synthesis]


def _speed(core: Core) -> SpeedData:
    data = shipped_speed(core.id)
    assert data, f"{core.name} has not been mapped for speed"
    return data


def cores() -> Table:
    for_area = ("Area, GE", "Of Ibex's", "Longest path, ns", "Noise, GE", "Noise, ns")
    table: Table = [("Core", *for_area, "Silicon, µm²", "Highest clock, MHz", "Register file")]
    default = shipped_area("ibex").core_ge or 0
    for core in _hosts():
        data, speed = shipped_area(core.id), _speed(core)
        size = _whole(data.core_ge), f"{(data.core_ge or 0) / default:.0%}"
        noise = _whole(data.noise_ge), f"{data.noise_ns:.2f}"
        mapped = round(speed.core_um2), round(speed.max_clock_mhz)
        path = f"{data.longest_path_ns:.2f}"
        table.append((core.name, *size, path, *noise, *mapped, data.register_file))
    return table


def sets_by_core() -> Table:
    hosts = _hosts()
    data = [shipped_area(core.id) for core in hosts]
    table: Table = [("Added, GE", *(core.name for core in hosts))]
    for members in (figure.extensions for figure in data[1].sets[1:]):
        figures = (area_of(each, members) for each in data)
        cells = (
            f"{f.added_ge:,.0f}" + " \\*" * bool(f.lengthens_critical_path) if f else None
            for f in figures
        )
        table.append((set_name(members), *cells))
    ports = {"Plain port": "port_ge", "Third read port": "read_port_ge", "Pair": "pair_port_ge"}
    for name, field in ports.items():
        if any(sizes := [_whole(getattr(each, field)) for each in data]):
            table.append((f"{name}, in an estimate", *sizes))
    return table


def silicon() -> Table:
    hosts = _hosts()
    data = [_speed(core) for core in hosts]
    clocks = (f"{core.name}, MHz" for core in hosts)
    table: Table = [("Unit", "Added to Ibex, µm²", "SRAM of that area, bytes", *clocks)]
    sram = data[0].sram
    assert sram
    for name in ("", *data[0].units):
        figures = [speed_of(each, name.split("+") if name else []) for each in data]
        um2 = figures[0].added_um2 if figures[0] else 0
        size = round(um2), round(um2 * sram.bytes / sram.area_um2)
        cells = (f"{f.max_clock_mhz:.0f}" + " \\*" * f.lowers_clock if f else None for f in figures)
        table.append((set_name(name) if name else "None", *size, *cells))
    return table


def cva6_units() -> Table:
    table: Table = [("Unit", "Alone, GE", "Path, ns", *COUNTS, "Published")]
    for name, unit in shipped_area("cva6").units.items():
        alone = round(unit.ge), f"{unit.longest_path_ns:.2f}"
        counts = map(_whole, (unit.marshall_ge, unit.depth_gates, unit.encrypt_only_ge))
        table.append((set_name(name), *alone, *counts, _published("cva6", name.split("+"))))
    return table


def savings() -> Table:
    table: Table = [("Mean energy that the extensions save", "Thesis", "Our `compact`")]
    for family, name in (("Hashes", "thesis-savings-hash"), ("AEADs", "thesis-savings-aead")):
        (claim,) = (claim for claim in study(name).claims if claim.of == "energy")
        ours = gain(study(name), claim, "compact")
        table.append((family, f"{claim.published:.0f}%", f"{ours:.0f}%"))
    return table
