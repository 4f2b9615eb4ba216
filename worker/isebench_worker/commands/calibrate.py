"""`isebench calibrate`: fit the energy model to gate-level simulation, and size the units."""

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
from isebench.figures.energy_model import EnergyModel, model_file, why_no_model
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
from isebench_worker.synthesis.energy.calibrate import (
    MEAN_ERROR_LIMIT,
    WORST_ERROR_LIMIT,
    build_model,
    default_model,
    measure_chip,
)
from isebench_worker.synthesis.energy.power import require_power_tables
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.plan import read_selection
from isebench_worker.synthesis.yosys import synthesis_of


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
) -> None:
    """Fit the energy model to gate-level simulation. Exits with 1 if it validates poorly."""
    settings, catalog = Settings(), catalog_with(plugins)
    host = pick_core(core, catalog, "--core")
    synthesis_of(host)
    if not host.buses:
        raise SpecError("--core", f"{why_no_model(host)} Its core.toml has no [buses] table.")
    catalog = catalog.on(host.id)
    library = load_library(settings.cache_dir, liberty)
    require_power_tables(library)
    folder = output or settings.data_dir / "calibration"
    default = default_model(catalog, host, library, folder)
    folder.mkdir(parents=True, exist_ok=True)

    simulator, selection = Simulator(catalog, host, settings.cache_dir), read_selection()
    with step(f"Building the {host.name} simulator"):
        simulator.executable()
    chips = usual_sets(catalog)
    sizer = Sizer(catalog, host, library, settings.cache_dir, trust_shipped=False, jobs=jobs)
    sizes = size_sets(sizer, chips, every_unit=True)
    measure = partial(measure_chip, simulator, library, selection, default=default)
    by_chip = in_parallel("Running firmware on the gates of each set", measure, chips, jobs)
    samples = [sample for each in by_chip for sample in each]
    model = build_model(simulator, library, selection, samples, default)

    print_area(sizes, catalog)
    _print_validation(model)
    write_data(area_file(folder, host.id), sizes)
    write_data(model_file(folder, host.id), model)
    messages.print(f"To use them, set ISEBENCH_CALIBRATION_DIR={folder.resolve()}")
    if model.mean_error_percent > MEAN_ERROR_LIMIT or model.worst_error_percent > WORST_ERROR_LIMIT:
        fail(
            f"The model misses the limits of {MEAN_ERROR_LIMIT:g}% on average and "
            f"{WORST_ERROR_LIMIT:g}% at worst. Runs that use it will state its real error."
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
