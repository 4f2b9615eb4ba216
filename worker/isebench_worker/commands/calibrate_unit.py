"""`isebench calibrate-unit`: calibrated energy for a plug-in's unit."""

from typing import Annotated

import typer

from isebench.catalog.requests.extensions import extensions_on
from isebench.catalog.requests.resolve import pick_core
from isebench.cli.console import results, step
from isebench.cli.options import AsJson, Plugins
from isebench.cli.remote import client_of
from isebench.figures.energy_model import find_model, why_no_model
from isebench.figures.unit_energy import Calibrations, UnitCalibration, uncovered
from isebench.schema.errors import SpecError
from isebench.schema.run import Status
from isebench.schema.spec import DEFAULT_CORE
from isebench_worker.commands.area import CoreId, write_data
from isebench_worker.commands.progress import bench_with
from isebench_worker.commands.user_sources import with_named_sources
from isebench_worker.pipeline.own_units import unit_file


def calibrate_unit(
    extensions: Annotated[
        str, typer.Argument(metavar="SET", help="With a plug-in's extension, such as xmine.")
    ],
    core: CoreId = DEFAULT_CORE,
    sources: Annotated[
        str | None, typer.Option(metavar="ID|DIR", help="A user's sources: stored, or a folder.")
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Calibrate there, for its runs.")
    ] = None,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Fit the energy of a plug-in's unit. Later runs with it include that energy."""
    if server and plugins:
        raise SpecError("--plugins", "A server uses its own plug-ins. Leave one of the two out.")
    if server:
        with client_of(server) as client, step("Calibrating on the server"):
            done = Calibrations(**client.calibrate(extensions, core=core, sources=sources))
    else:
        done = _here(extensions, core, sources, plugins)
    if as_json:
        print(done.model_dump_json(indent=2))
    elif not done.units:
        results.print("The core's energy model already covers every unit of this set.")
    else:
        results.print("\n".join(each.result.sentence for each in done.units if each.result))


def _here(extensions: str, core: str, sources: str | None, plugins: Plugins) -> Calibrations:
    # Imported here, since it loads SciPy, which asking a server does not need.
    from isebench_worker.synthesis.unit_calibration import calibrate_unit as fit

    bench = with_named_sources(bench_with(plugins), sources)
    catalog, settings = bench.catalog, bench.settings
    host = pick_core(core, catalog, "--core")
    members = extensions_on(host, [extensions], catalog, "SET")
    if find_model(host, settings.calibration_dir) is None:
        raise SpecError("--core", why_no_model(host))
    done = []
    for key, unit in uncovered(catalog, host.id, members, settings.calibration_dir).items():
        with step(f"Running {unit.name} on the gates of {host.name}"):
            result = fit(catalog, host, unit, settings)
        path = unit_file(settings, key)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_data(path, result)
        done.append(UnitCalibration(unit=unit.id, status=Status.SUCCEEDED, result=result))
    return Calibrations(core=host.id, units=done)
