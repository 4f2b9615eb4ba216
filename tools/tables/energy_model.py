"""The tables of the page on the core's energy model, from calibration/."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

from isebench.catalog.catalog import default_catalog
from isebench.figures.energy_model import IHP, Point, Process, find_model, shipped_model
from tools.tables.figures import Table, name_of, set_name

GLITCHING = {
    "aes-256/decrypt/fast": ["none", "zknd", "xaesv1", "xaesv2", "xaesv5", "xaesv5-small"],
    "sha-512/hash/fast": ["none", "zknh"],
    "sha3-512/hash/fast": ["none", "xkeccak"],
    "kyber-512/ntt/fast": ["none", "xkyber"],
    "ml-dsa-44/ntt/fast": ["none", "xmldsa"],
    "x25519/agree/fast": ["none", "xbignum"],
}


def _errors(errors: Iterable[float]) -> str:
    listed = list(errors)
    return f"{fmean(listed):.1f}% / {max(listed):.1f}%"


def _held_out(points: Iterable[Point]) -> list[Point]:
    return [point for point in points if point.held_out]


def _processes() -> Iterator[tuple[str, Process]]:
    for core in default_catalog().cores.values():
        if (model := find_model(core, None, IHP)) and model.process:
            yield core.name, model.process


def models() -> Table:
    errors = ("IHP", "IHP with glitches", "OSU")
    table: Table = [("Core", "Programs in the fit", "Held out", *errors)]
    for core in default_catalog().cores.values():
        if (ihp := find_model(core, None, IHP)) and (osu := find_model(core, None)):
            points = _held_out(ihp.points)
            table.append(
                (
                    core.name,
                    len(ihp.points) - len(points),
                    len(points),
                    _errors(point.error_percent for point in points),
                    _errors(point.error_with_glitches_percent for point in points),
                    _errors(point.error_percent for point in _held_out(osu.points)),
                )
            )
    return table


def held_out() -> Table:
    osu = {point.name: point.error_percent for point in shipped_model().points}
    groups: dict[str, list[Point]] = defaultdict(list)
    for point in _held_out(shipped_model(technology=IHP).points):
        algorithm, operation, *_ = point.name.split("/")
        groups[f"{name_of(algorithm)}, `{operation}`{', from flash' * point.from_flash}"].append(
            point
        )
    table: Table = [
        ("Held out on Ibex", "Programs", "Cut short", "IHP", "IHP with glitches", "OSU")
    ]
    for name, points in groups.items():
        table.append(
            (
                name,
                len(points),
                sum(point.cut for point in points),
                _errors(point.error_percent for point in points),
                _errors(point.error_with_glitches_percent for point in points),
                _errors(osu[point.name] for point in points),
            )
        )
    return table


def parts() -> Table:
    names, processes = zip(*_processes(), strict=True)
    table: Table = [("Software SHA-256 in IHP's cells", *names)]
    for part in processes[0].reference_parts:
        figures = (f"{process.reference_parts[part]:.1f}" for process in processes)
        table.append((f"{part.capitalize()}, pJ a cycle", *figures))
    return [
        *table,
        ("**All, pJ a cycle**", *(f"{sum(p.reference_parts.values()):.1f}" for p in processes)),
        ("Leakage, µW", *(f"{p.leakage_uw:.2f}" for p in processes)),
        ("Clock that the netlist meets, MHz", *(f"{p.clock_mhz:.1f}" for p in processes)),
        ("Clock buffers", *(p.clock_buffers for p in processes)),
        (
            "Factor on the energy without glitches, if wire loads were chosen by area",
            *(f"{p.wire_load_by_area_factor:.2f}" for p in processes),
        ),
    ]


def glitches() -> Table:
    points = {p.name.rpartition("/")[0]: p for p in shipped_model(technology=IHP).points}
    table: Table = [("`fast` code on Ibex", "Unit", "Without glitches, pJ a cycle", "Glitches add")]
    for program, units in GLITCHING.items():
        algorithm, operation, _ = program.split("/")
        for unit in units:
            point = points[f"{program}/{unit}"]
            table.append(
                (
                    f"{name_of(algorithm)}, `{operation}`",
                    set_name(point.extensions) if point.extensions else "None",
                    f"{point.gate_pj / point.cycles:.1f}",
                    f"{(point.glitch_pj or 0) / point.gate_pj:.0%}",
                )
            )
    return table


def files() -> Table:
    model = shipped_model(technology=IHP)
    assert model.process
    table: Table = [
        ("Liberty file", "SHA-256 begins", "Bytes", "Read, pJ", "Write, pJ", "Leakage, µW")
    ]
    library = model.provenance
    table.append(
        (f"`{library.library}`", f"`{library.library_digest[:12]}`", None, None, None, None)
    )
    for macro in model.process.macros:
        figures = f"{macro.read_pj:.1f}", f"{macro.write_pj:.1f}", f"{macro.leakage_uw:.3f}"
        table.append((f"`{macro.name}`", f"`{macro.digest[:12]}`", macro.bytes, *figures))
    return table
