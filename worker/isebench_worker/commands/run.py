"""`isebench run`: one measurement, with no server."""

import sysconfig
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from isebench.catalog.requests.resolve import check_cycles, notices_of, resolve
from isebench.cli.console import fail, messages
from isebench.cli.documents import merge, read_document
from isebench.cli.options import (
    AsJson,
    Extensions,
    Inputs,
    Memory,
    Plugins,
    print_notices,
    with_run_options,
)
from isebench.cli.pricing import take_technology, with_pricing_flags
from isebench.cli.report import print_profile, print_run
from isebench.figures.bundle import make_bundle
from isebench.figures.energy import priced, repriced
from isebench.figures.profile import WAVEFORM, build_profile
from isebench.schema.errors import SpecError
from isebench.schema.run import Stage, unstored_run
from isebench.schema.spec import RunRequest
from isebench_worker.commands.progress import bench_with, build_simulators
from isebench_worker.commands.user_sources import with_named_sources
from isebench_worker.runner.cache import write_tree


@with_pricing_flags
@with_run_options
def run(
    algorithm: Annotated[
        str | None, typer.Argument(help="Such as aes-128-ccm. `isebench catalog` lists them.")
    ] = None,
    payload: Annotated[
        str | None,
        typer.Option(
            help="zigbee (the default), ipv6, ieee802154, ble, or bytes: 1KiB, 100+8 with AD. "
            "Options may follow, as in zigbee/tag=4."
        ),
    ] = None,
    ise: Extensions = None,
    operation: Annotated[str | None, typer.Option(help="Such as decrypt.")] = None,
    implementation: Annotated[
        str | None, typer.Option("--implementation", "--style", help="By default, compact.")
    ] = None,
    core: Annotated[str | None, typer.Option(help="By default, ibex.")] = None,
    inputs: Inputs = None,
    spec: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A JSON or TOML spec, or - for stdin. Flags override it."
        ),
    ] = None,
    as_json: AsJson = False,
    profile: Annotated[
        bool, typer.Option("--profile", help="Also print where the cycles and the bytes went.")
    ] = False,
    artifacts: Annotated[
        Path | None, typer.Option(file_okay=False, help="A folder for the ELF file and the rest.")
    ] = None,
    waveform: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write an FST waveform.")
    ] = None,
    waveform_from: Annotated[
        int | None, typer.Option(help="Its first cycle. The call starts with cycle 0.")
    ] = None,
    waveform_cycles: Annotated[
        int | None, typer.Option(help="Its length. By default, 1000.")
    ] = None,
    bundle: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Write a zip file that builds by itself."
        ),
    ] = None,
    plugins: Plugins = None,
    memory: Memory = None,
    compiler: Annotated[str | None, typer.Option(help="gcc (the default) or clang.")] = None,
    **options: Any,
) -> None:
    """Measure one run, with no server. Exits with 1 if it fails, and 2 if the spec is wrong."""
    if algorithm is None and spec is None:
        raise SpecError("algorithm", "Name one, as in `isebench run sha-256`, or give --spec.")
    technology = take_technology(options)
    flags = {
        "algorithm": algorithm,
        "payload": payload,
        "extensions": ise,
        "operation": operation,
        "implementation": implementation,
        "core": core,
        "memory_system": memory,
        "compiler": compiler,
        **options,
    }
    stretch = {"first_cycle": waveform_from, "cycles": waveform_cycles}
    stretch = {name: value for name, value in stretch.items() if value is not None}
    if stretch and not waveform:
        raise SpecError("--waveform", "Name the file to write, as in --waveform run.fst.")
    document = read_document(spec, "--spec", "spec") if spec else {}
    bench = with_named_sources(bench_with(plugins), flags["sources"] or document.get("sources"))
    flags["sources"] = bench.catalog.user_sources or flags["sources"]
    request = merge(RunRequest, document, flags, inputs or [])
    if stretch or (waveform and not request.waveform):
        request = merge(RunRequest, dict(request), {"waveform": stretch}, [])
    exact = resolve(request, bench.catalog)
    check_cycles(exact, bench.catalog, bench.settings.max_cycles)
    print_notices(notices := notices_of(request, exact, bench.catalog))
    build_simulators(bench, cores=[exact.core])

    created_at = datetime.now(UTC)
    outcome = bench.run(exact, _announce_builds)
    finished = unstored_run(exact, outcome, created_at)
    finished.notices = notices
    if as_json:
        print(priced(finished, technology).model_dump_json(indent=2))
    elif outcome.result:
        software = exact.baseline().model_copy(update={"timing_check": False})
        baseline = bench.run(software).result if exact.extensions else None
        baseline = baseline and repriced(baseline, technology)
        print_run(exact, repriced(outcome.result, technology), baseline, bench.catalog)
        if profile:
            print_profile(build_profile(outcome.result, outcome.artifacts))
    if artifacts:
        write_tree(artifacts, outcome.artifacts)
    if outcome.error:
        fail(outcome.error)
    if waveform:
        waveform.write_bytes(outcome.artifacts[WAVEFORM])
    if bundle:
        program = Path(sysconfig.get_path("scripts"), "isebench")
        _, archive = make_bundle(
            finished, exact.describe(bench.catalog), outcome.artifacts, program
        )
        bundle.write_bytes(archive)


def _announce_builds(stage: Stage) -> None:
    if stage == Stage.BUILD_SIMULATOR:
        messages.print("Building a simulator or a unit that this run needs (only once) ...")
