"""`isebench run`: one measurement, with no server."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from isebench.domain.errors import SpecError, explain
from isebench.domain.run import Run, new_id
from isebench.domain.spec import RunRequest, resolve
from isebench_worker.cli.console import build_simulators, fail
from isebench_worker.cli.report import print_run
from isebench_worker.cli.spec_file import read_spec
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
    optimization: Annotated[str | None, typer.Option(help="GCC's level, such as O2.")] = None,
    data_independent_timing: Annotated[
        bool | None,
        typer.Option(
            "--constant-timing/--variable-timing", help="Data-independent timing, or not."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The source of inputs that are not given.")
    ] = None,
    inputs: Annotated[
        list[str] | None, typer.Option("--input", metavar="NAME=HEX", help="Exact input bytes.")
    ] = None,
    spec: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="A JSON spec, or - for stdin. Other options override it."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the finished run as JSON, and nothing else.")
    ] = False,
    artifacts: Annotated[
        Path | None,
        typer.Option(
            file_okay=False, help="A folder for the ELF, disassembly, map, inputs and log."
        ),
    ] = None,
) -> None:
    """Measure one run, with no server. Exits with 1 if it fails, and 2 if the spec is wrong."""
    flags = {
        "algorithm": algorithm,
        "payload": payload,
        "extensions": ise or None,
        "operation": operation,
        "implementation": implementation,
        "core": core,
        "optimization": optimization,
        "data_independent_timing": data_independent_timing,
        "seed": seed,
    }
    bench = Bench.create()
    exact = resolve(_request(read_spec(spec) if spec else {}, flags, inputs or []), bench.catalog)
    build_simulators(bench)

    created_at = datetime.now(UTC)
    outcome = bench.run(exact)
    finished = Run(
        id=new_id(),
        status=outcome.status,
        stage=outcome.stage,
        spec=exact,
        error=outcome.error,
        result=outcome.result,
        artifacts=sorted(outcome.artifacts),
        created_at=created_at,
        finished_at=datetime.now(UTC),
    )
    if as_json:
        print(finished.model_dump_json(indent=2))
    elif outcome.result:
        baseline = bench.run(exact.baseline()).result if exact.extensions else None
        print_run(exact, outcome.result, baseline, bench.catalog)
    if artifacts:
        write_tree(artifacts, outcome.artifacts)
    if outcome.error:
        fail(outcome.error)


def _request(from_file: dict[str, Any], flags: dict[str, Any], inputs: list[str]) -> RunRequest:
    fields = from_file | {name: value for name, value in flags.items() if value is not None}
    if "algorithm" not in fields:
        raise SpecError(
            "algorithm", "Name one, as in `isebench run sha-256`, or in the --spec file."
        )
    try:
        request = RunRequest.model_validate(fields)
    except ValidationError as error:
        raise explain(error.errors())[0] from None
    for pair in inputs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise SpecError("--input", "Write it as NAME=HEX, such as message=616263.")
        request.inputs[name] = text
    return request
