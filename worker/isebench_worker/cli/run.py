"""`isebench run`: one measurement, with no server."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from isebench.domain.errors import SpecError
from isebench.domain.profile import build_profile
from isebench.domain.run import unstored_run
from isebench.domain.spec import RunRequest, resolve
from isebench_worker.cli.console import build_simulators, fail
from isebench_worker.cli.documents import merge, read_document
from isebench_worker.cli.options import AsJson, Inputs, Optimization, Seed, Timing
from isebench_worker.cli.report import print_profile, print_run
from isebench_worker.pipeline.bench import Bench
from isebench_worker.pipeline.cache import write_tree


def run(
    algorithm: Annotated[
        str | None, typer.Argument(help="Such as aes-128-ccm. `isebench catalog` lists them.")
    ] = None,
    payload: Annotated[
        str | None,
        typer.Option(help="zigbee (the default), ipv6, or bytes: 100, 1KiB, or 100+8 with AD."),
    ] = None,
    ise: Annotated[
        list[str] | None, typer.Option(help="Extensions to enable, such as zkne or zkne+zknh.")
    ] = None,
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
    }
    document = read_document(spec, "--spec", "spec") if spec else {}
    bench = Bench.create()
    exact = resolve(merge(RunRequest, document, flags, inputs or []), bench.catalog)
    build_simulators(bench)

    created_at = datetime.now(UTC)
    outcome = bench.run(exact)
    if as_json:
        print(unstored_run(exact, outcome, created_at).model_dump_json(indent=2))
    elif outcome.result:
        baseline = bench.run(exact.baseline()).result if exact.extensions else None
        print_run(exact, outcome.result, baseline, bench.catalog)
        if profile:
            print_profile(build_profile(outcome.result, outcome.artifacts))
    if artifacts:
        write_tree(artifacts, outcome.artifacts)
    if outcome.error:
        fail(outcome.error)
