"""`isebench run`: one measurement, with no server."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from isebench.domain.bundle import make_bundle
from isebench.domain.errors import SpecError
from isebench.domain.profile import WAVEFORM, build_profile
from isebench.domain.run import Stage, unstored_run
from isebench.domain.spec import RunRequest, resolve
from isebench_worker.cli.console import build_simulators, fail, messages
from isebench_worker.cli.documents import merge, read_document
from isebench_worker.cli.options import (
    AsJson,
    Extensions,
    Inputs,
    Optimization,
    Plugins,
    Seed,
    Timing,
    TimingCheck,
    bench_with,
)
from isebench_worker.cli.report import print_profile, print_run
from isebench_worker.pipeline.cache import write_tree


def run(
    algorithm: Annotated[
        str | None, typer.Argument(help="Such as aes-128-ccm. `isebench catalog` lists them.")
    ] = None,
    payload: Annotated[
        str | None,
        typer.Option(
            help="zigbee (the default), ipv6, or bytes: 1KiB, 100+8 with AD, 100/nonce=8."
        ),
    ] = None,
    ise: Extensions = None,
    operation: Annotated[str | None, typer.Option(help="Such as decrypt.")] = None,
    implementation: Annotated[
        str | None, typer.Option("--implementation", "--style", help="By default, compact.")
    ] = None,
    core: Annotated[str | None, typer.Option(help="By default, ibex.")] = None,
    optimization: Optimization = None,
    data_independent_timing: Timing = None,
    seed: Seed = None,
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
    timing_check: TimingCheck = None,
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
) -> None:
    """Measure one run, with no server. Exits with 1 if it fails, and 2 if the spec is wrong."""
    if algorithm is None and spec is None:
        raise SpecError("algorithm", "Name one, as in `isebench run sha-256`, or give --spec.")
    flags = {
        "algorithm": algorithm,
        "payload": payload,
        "extensions": ise,
        "operation": operation,
        "implementation": implementation,
        "core": core,
        "optimization": optimization,
        "data_independent_timing": data_independent_timing,
        "seed": seed,
        "timing_check": timing_check,
    }
    stretch = {"first_cycle": waveform_from, "cycles": waveform_cycles}
    stretch = {name: value for name, value in stretch.items() if value is not None}
    if stretch and not waveform:
        raise SpecError("--waveform", "Name the file to write, as in --waveform run.fst.")
    document = read_document(spec, "--spec", "spec") if spec else {}
    bench = bench_with(plugins)
    request = merge(RunRequest, document, flags, inputs or [])
    if stretch or (waveform and not request.waveform):
        request = merge(RunRequest, dict(request), {"waveform": stretch}, [])
    exact = resolve(request, bench.catalog)
    build_simulators(bench)

    created_at = datetime.now(UTC)
    outcome = bench.run(exact, _announce_builds)
    finished = unstored_run(exact, outcome, created_at)
    if as_json:
        print(finished.model_dump_json(indent=2))
    elif outcome.result:
        software = exact.baseline().model_copy(update={"timing_check": False})
        baseline = bench.run(software).result if exact.extensions else None
        print_run(exact, outcome.result, baseline, bench.catalog)
        if profile:
            print_profile(build_profile(outcome.result, outcome.artifacts))
    if artifacts:
        write_tree(artifacts, outcome.artifacts)
    if outcome.error:
        fail(outcome.error)
    if waveform:
        waveform.write_bytes(outcome.artifacts[WAVEFORM])
    if bundle:
        _, archive = make_bundle(finished, exact.describe(bench.catalog), outcome.artifacts)
        bundle.write_bytes(archive)


def _announce_builds(stage: Stage) -> None:
    if stage == Stage.BUILD_SIMULATOR:
        messages.print("Building a simulator or a unit that this run needs (only once) ...")
