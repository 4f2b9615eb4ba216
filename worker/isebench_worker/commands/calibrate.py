"""`isebench calibrate`: fit the energy model to gate-level simulation, and size the units."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from isebench.catalog.requests.resolve import pick_core
from isebench.cli.console import fail, messages, print_table, results, step
from isebench.cli.options import Plugins, catalog_with
from isebench.figures.area import area_file
from isebench.figures.energy_model import IHP, EnergyModel, Process, model_file, why_no_model
from isebench.schema.errors import SpecError
from isebench.schema.spec import DEFAULT_CORE
from isebench.settings import Settings
from isebench_worker.build.simulator import Simulator
from isebench_worker.commands.area import (
    PROCESSORS,
    CoreId,
    Jobs,
    Liberty,
    in_parallel,
    print_area,
    size_sets,
    write_data,
)
from isebench_worker.synthesis.area import Sizer, usual_sets
from isebench_worker.synthesis.energy import process
from isebench_worker.synthesis.energy.calibrate import (
    MEAN_ERROR_LIMIT,
    WORST_ERROR_LIMIT,
    build_model,
    default_model,
    run_chip,
)
from isebench_worker.synthesis.energy.power import require_power_tables
from isebench_worker.synthesis.library import load_library, load_macros
from isebench_worker.synthesis.plan import read_selection
from isebench_worker.synthesis.yosys import synthesis_of

_WITHOUT_PROCESS = ("default", "core-only", "library")


def calibrate(
    liberty: Liberty = None,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help="By default, a folder in the data directory. In a checkout, "
            "`--output calibration` regenerates the shipped files.",
        ),
    ] = None,
    core: CoreId = DEFAULT_CORE,
    jobs: Jobs = PROCESSORS,
    plugins: Plugins = None,
    technology: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help=f"Calibrate a process such as {IHP}, from --liberty and --sram: with a clock "
            "tree, glitches, leakage and memory. This writes no area.",
        ),
    ] = None,
    sram: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The Liberty file of an SRAM macro. May be repeated."),
    ] = None,
    area: Annotated[bool, typer.Option(help="Size the core and the units as well.")] = True,
    noise: Annotated[
        bool, typer.Option("--noise", help="Also find how far mapping alone moves the areas.")
    ] = False,
) -> None:
    """Fit the energy model to gate-level simulation. Exits with 1 if it validates poorly."""
    sizes_too = area and technology is None
    _check_options(technology, liberty, sram, noise and not sizes_too)
    settings, catalog = Settings(), catalog_with(plugins)
    host = pick_core(core, catalog, "--core")
    synthesis_of(host)
    if not host.buses:
        raise SpecError("--core", f"{why_no_model(host)} Its core.toml has no [buses] table.")
    catalog = catalog.on(host.id)
    library = load_library(settings.cache_dir, liberty)
    require_power_tables(library)
    macros = load_macros(settings.cache_dir, sram or [])
    folder = output or settings.data_dir / "calibration"
    default = default_model(catalog, host, library, folder, technology)
    folder.mkdir(parents=True, exist_ok=True)

    simulator, selection = Simulator(catalog, host, settings.cache_dir), read_selection()
    with step(f"Building the {host.name} simulator"):
        simulator.executable()
    sets = usual_sets(catalog)
    if sizes_too:
        sizer = Sizer(catalog, host, library, settings.cache_dir, False, jobs, find_noise=noise)
        sizes = size_sets(sizer, sets, every_unit=True)
    run = partial(
        run_chip, simulator, library, selection, default=default, in_process=bool(technology)
    )
    chips = in_parallel("Running firmware on the gates of each set", run, sets, jobs)
    if technology:
        model = process.build_process_model(
            simulator, library, selection, chips, technology, macros, default
        )
        mean_limit, worst_limit = process.MEAN_ERROR_LIMIT, process.WORST_ERROR_LIMIT
    else:
        samples = [sample for chip in chips for sample in chip.samples]
        model = build_model(simulator, library, selection, samples, default)
        mean_limit, worst_limit = MEAN_ERROR_LIMIT, WORST_ERROR_LIMIT

    if sizes_too:
        print_area(sizes, catalog)
        write_data(area_file(folder, host.id), sizes)
    _print_validation(model)
    if model.process:
        _print_process(model.process)
    write_data(model_file(folder, host.id, technology), model)
    messages.print(f"To use this calibration, set ISEBENCH_CALIBRATION_DIR={folder.resolve()}")
    if model.mean_error_percent > mean_limit or model.worst_error_percent > worst_limit:
        fail(
            f"The model misses the limits of {mean_limit:g}% on average and "
            f"{worst_limit:g}% at worst. Runs that use it will state its real error."
        )


def _check_options(
    technology: str | None, liberty: Path | None, sram: list[Path] | None, stray_noise: bool
) -> None:
    if stray_noise:
        raise SpecError("--noise", "It is that of the areas, which these options leave out.")
    if technology is None:
        if sram:
            raise SpecError("--sram", f"Only a technology has macros. Add --technology {IHP}, say.")
        return
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", technology):
        raise SpecError(
            "--technology",
            f"An id has up to 40 lower-case letters, digits and hyphens, as {IHP} does.",
        )
    if technology in _WITHOUT_PROCESS:
        raise SpecError("--technology", f"The profile {technology} is built in. Choose another id.")
    for option, given, what in (("--liberty", liberty, "its cells"), ("--sram", sram, "an SRAM")):
        if not given:
            raise SpecError(option, f"A technology needs the Liberty file of {what}.")


def _print_process(figures: Process) -> None:
    table = Table("Software SHA-256 on the bare core", box=box.SIMPLE_HEAD)
    table.add_column("pJ a cycle", justify="right")
    for part, pj in figures.reference_parts.items():
        table.add_row(part.capitalize(), f"{pj:.2f}")
    print_table(table)
    results.print(
        f"With glitches, the mean error is {figures.mean_error_percent:.2f}% and the worst "
        f"{figures.worst_error_percent:.2f}%. The core meets {figures.clock_mhz:g} MHz and leaks "
        f"{figures.leakage_uw:.2f} uW."
    )
    for macro in figures.macros:
        results.print(
            f"{macro.name}: {macro.bytes:,} bytes, {macro.read_pj:.1f} pJ a read and "
            f"{macro.write_pj:.1f} a write."
        )


def _print_validation(model: EnergyModel) -> None:
    table = Table("Held out of the fit", box=box.SIMPLE_HEAD)
    for heading in ("Cycles", "Gates, nJ", "Model, nJ", "Error"):
        table.add_column(heading, justify="right")
    held_out = sorted((point for point in model.points if point.held_out), key=lambda p: p.name)
    for point in held_out:
        energies = (f"{pj / 1000:,.1f}" for pj in (point.gate_pj, point.model_pj))
        error = f"{point.model_pj / point.gate_pj - 1:+.1%}"
        table.add_row(point.name, f"{point.cycles:,}", *energies, error)
    print_table(table)
    results.print(
        f"Fitted to {len(model.points) - len(held_out)} programs. On the {len(held_out)} held out, "
        f"the mean error is {model.mean_error_percent:.2f}% and the worst "
        f"{model.worst_error_percent:.2f}%. All ran on the gates as on the RTL."
    )
