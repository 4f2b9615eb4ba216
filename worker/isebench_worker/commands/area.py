"""`isebench area`: what a set of extensions adds to the core, by synthesis."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from pydantic import BaseModel
from rich import box
from rich.table import Table

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.requests.extensions import extensions_on, read_set
from isebench.catalog.requests.resolve import pick_core
from isebench.cli.console import messages, print_table, results, step
from isebench.cli.options import Plugins, catalog_with, print_notices
from isebench.figures.area import AreaData, area_file, area_of
from isebench.figures.energy_model import Macro
from isebench.figures.silicon import memory_method
from isebench.figures.speed import SpeedData, speed_file
from isebench.schema.errors import SpecError
from isebench.schema.spec import DEFAULT_CORE
from isebench.settings import Settings
from isebench_worker.synthesis.area import Sizer, usual_sets
from isebench_worker.synthesis.library import load_library, load_macros
from isebench_worker.synthesis.speed import SpeedSizer
from isebench_worker.synthesis.yosys import synthesis_of

Liberty = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Your own cell library. By default, OSU's for 180 nm."),
]
CoreId = Annotated[str, typer.Option(help="The host core.")]
Jobs = Annotated[int, typer.Option(min=1, help="How many tools to run at once.")]
Item = TypeVar("Item")
Made = TypeVar("Made")

PROCESSORS = os.cpu_count() or 1
_REPORT_EVERY = 5


def area(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SET]...",
            help="Such as zkne+zknh. By default, each unit and the sets that papers name.",
        ),
    ] = None,
    liberty: Liberty = None,
    core: CoreId = DEFAULT_CORE,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help="Write the default sets and any named ones to a file here. In a checkout, "
            "`--output calibration` regenerates the shipped figures.",
        ),
    ] = None,
    jobs: Jobs = PROCESSORS,
    plugins: Plugins = None,
    noise: Annotated[
        bool,
        typer.Option("--noise", help="Also find how far mapping alone moves the figures."),
    ] = False,
    speed: Annotated[
        bool,
        typer.Option(
            "--speed", help="Map for speed, for square micrometres and the highest clock."
        ),
    ] = False,
    sram: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --speed, the macro that gives memory its area."),
    ] = None,
) -> None:
    """Synthesize the core with extension sets, for their area and longest path.

    For a core that is not synthesized, it gives each unit alone, and a set as their sum.
    """
    catalog, cache_dir = catalog_with(plugins), Settings().cache_dir
    host = pick_core(core, catalog, "--core")
    catalog = catalog.on(host.id)
    wanted = [extensions_on(host, [text], catalog, "SET") for text in sets or []]
    print_notices(n for text in sets or [] for n in read_set([text], catalog).notices(catalog))
    _check_options(host, noise, speed, sram)
    if output:
        output.mkdir(parents=True, exist_ok=True)
    library = load_library(cache_dir, liberty)
    usual = usual_sets(catalog) if output or not sets else [[]]
    if speed:
        macros = load_macros(cache_dir, [sram]) if sram else []
        mapper = SpeedSizer(catalog, host, library, cache_dir)
        mapped = map_sets(mapper, [*usual, *wanted], bool(output or not sets), macros, jobs)
        if output:
            write_data(speed_file(output, host.id), mapped)
        if as_json:
            print(mapped.model_dump_json(indent=2))
        else:
            print_speed(mapped, catalog)
        return
    sizer = Sizer(catalog, host, library, cache_dir, jobs=jobs, find_noise=noise)
    data = size_sets(sizer, [*usual, *wanted], every_unit=bool(output or not sets))
    if output:
        write_data(area_file(output, host.id), data)
    if host.synthesis is None:
        sums = [figure for members in wanted if (figure := area_of(data, members))]
        data = data.model_copy(update={"sets": sums})
    if as_json:
        print(data.model_dump_json(indent=2))
    else:
        print_area(data, catalog)


def _check_options(core: Core, noise: bool, speed: bool, sram: Path | None) -> None:
    if sram and not speed:
        raise SpecError("--sram", "Only the figures of --speed have memory. Add that option.")
    if noise and speed:
        raise SpecError("--noise", "It is found for the mapping for area, so leave out --speed.")
    if noise or speed:
        synthesis_of(core)


def map_sets(
    mapper: SpeedSizer,
    sets: Sequence[Sequence[str]],
    every_unit: bool,
    macros: Sequence[Macro],
    jobs: int,
) -> SpeedData:
    """For speed. With each unit that one of the sets has, or with all."""
    hardware = mapper.catalog.on(mapper.core.id).hardware
    units = [unit for members in sets for unit in hardware.units(members)]
    singles = [u.extensions for u in (hardware.every_unit.values() if every_unit else units)]
    chips = sorted({tuple(sorted(s)) for s in ([], *singles, *sets)}, key=lambda s: (len(s), s))
    figures = in_parallel("Mapping the core with each set for speed", mapper.figure, chips, jobs)
    return mapper.data(figures, macros)


def size_sets(sizer: Sizer, sets: Sequence[Sequence[str]], every_unit: bool = False) -> AreaData:
    """With each unit that one of the sets has, or with all."""
    jobs, hardware = sizer.jobs, sizer.catalog.on(sizer.core.id).hardware
    wanted = {unit.id for members in sets for unit in hardware.units(members)}
    units = {name: unit for name, unit in sizer.units.items() if every_unit or name in wanted}
    alone = in_parallel("Synthesizing each unit alone", sizer.alone, units.values(), jobs)
    figures = []
    if sizer.core.synthesis:
        if sizer.find_noise:
            with step("Finding how much mapping alone moves the figures"):
                _ = sizer.known_noise
        distinct = dict.fromkeys(map(tuple, sets))
        figures = in_parallel("Synthesizing the core with each set", sizer.figure, distinct, jobs)
    return sizer.data(figures, dict(zip(units, alone, strict=True)))


def in_parallel(
    description: str, make: Callable[[Item], Made], items: Iterable[Item], jobs: int
) -> list[Made]:
    """Threads suffice, since the work is in child processes."""
    todo, made = list(items), []
    pool = ThreadPoolExecutor(jobs)
    try:
        with step(f"{description} ({len(todo)})"):
            for each in pool.map(make, todo):
                made.append(each)
                if len(made) % _REPORT_EVERY == 0:
                    messages.print(f"  {len(made)} of {len(todo)}")
    finally:
        pool.shutdown(cancel_futures=True)
    return made


def write_data(path: Path, data: BaseModel) -> None:
    """By a rename, since a running worker may be reading the file."""
    staged = path.with_suffix(".new")
    staged.write_text(data.model_dump_json(indent=1) + "\n")
    staged.replace(path)
    messages.print(f"Wrote {path}")


def print_area(data: AreaData, catalog: Catalog) -> None:
    if data.sets:
        print_table(_sets_table(data, catalog))
    if data.units:
        print_table(_units_table(data, catalog))
    if data.noise_ge is not None:
        noise = f"{data.noise_ge:.0f} GE and {data.noise_ns:.2f} ns"
        results.print(f"Mapping alone moves a core's figures by {noise}.")
    if data.register_file:
        results.print(f"Register file: {data.register_file}.")
    for line in (f"Library: {data.library}.", f"Flow: {data.flow}.", data.method, *data.notes):
        results.print(line)


def print_speed(data: SpeedData, catalog: Catalog) -> None:
    table = _table("Set", "Total, um2", "Added, um2", "Added, %", "Highest clock, MHz")
    table.add_column("")
    for figure in data.sets:
        table.add_row(
            catalog.set_name(figure.extensions) if figure.extensions else "Base core",
            _cell(data.core_um2 + figure.added_um2),
            _cell(figure.added_um2),
            _cell(100 * figure.added_um2 / data.core_um2, 1),
            _cell(figure.max_clock_mhz),
            "lowers the clock" * figure.lowers_clock,
        )
    print_table(table)
    memory = memory_method(data.sram) if data.sram else ""
    lines = (f"Library: {data.library}.", data.credit, f"Flow: {data.flow}.", data.method, memory)
    for line in filter(None, lines):
        results.print(line)


def _sets_table(data: AreaData, catalog: Catalog) -> Table:
    table = _table("Set", "Total, GE", "Added, GE", "Added, %", "Path, ns")
    table.add_column("")
    for figure in data.sets:
        remark = "lengthens the critical path" if figure.lengthens_critical_path else ""
        table.add_row(
            catalog.set_name(figure.extensions) if figure.extensions else "Base core",
            _cell(figure.core_ge and figure.core_ge + figure.added_ge),
            _cell(figure.added_ge),
            _cell(figure.added_percent, 1),
            _cell(figure.longest_path_ns, 2),
            "estimate: the sum of its units" if figure.estimated else remark,
        )
    return table


def _units_table(data: AreaData, catalog: Catalog) -> Table:
    counts = ("Marshall, GE", "Depth", "Encrypt only, GE", "Datapath, GE")
    table = _table("Unit alone", "Area, GE", "Path, ns", *counts)
    for name, unit in data.units.items():
        table.add_row(
            catalog.set_name(name.split("+")),
            _cell(unit.ge),
            _cell(unit.longest_path_ns, 2),
            *map(_cell, (unit.marshall_ge, unit.depth_gates, unit.encrypt_only_ge)),
            _cell(unit.datapath_ge),
        )
    return table


def _table(first: str, *figures: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD)
    for heading in figures:
        table.add_column(heading, justify="right")
    return table


def _cell(figure: float | None, decimals: int = 0) -> str:
    return "-" if figure is None else f"{figure:,.{decimals}f}"
