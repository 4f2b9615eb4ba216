"""`isebench compare`: a matrix of runs, here or on a server."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from isebench.domain.comparison import MAX_RUNS, Comparison, Matrix
from isebench.domain.errors import SpecError
from isebench.domain.planning import plan
from isebench.domain.run import new_id
from isebench.domain.table import to_csv
from isebench_worker.cli.batch import exit_if_any_failed, run_here, run_on_server
from isebench_worker.cli.comparison_table import print_comparison
from isebench_worker.cli.console import messages
from isebench_worker.cli.documents import merge, read_document
from isebench_worker.cli.options import (
    AsJson,
    Inputs,
    Optimization,
    Plugins,
    Seed,
    Timing,
    TimingCheck,
    bench_with,
)


def compare(
    algorithms: Annotated[list[str] | None, typer.Argument(help="One or more algorithms.")] = None,
    payload: Annotated[list[str] | None, typer.Option(help="Once for each payload.")] = None,
    ise: Annotated[
        list[str] | None, typer.Option(help="Once for each ISE set, such as zkne+zbkb.")
    ] = None,
    operation: Annotated[list[str] | None, typer.Option(help="Once for each operation.")] = None,
    implementation: Annotated[
        list[str] | None, typer.Option("--implementation", "--style", help="Once for each style.")
    ] = None,
    core: Annotated[list[str] | None, typer.Option(help="Once for each core.")] = None,
    optimization: Optimization = None,
    data_independent_timing: Timing = None,
    seed: Seed = None,
    seeds: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_RUNS, help="Run this many seeds, and print median and range."),
    ] = None,
    timing_check: TimingCheck = None,
    inputs: Inputs = None,
    title: Annotated[str | None, typer.Option(help="By default, made from the rest.")] = None,
    file: Annotated[
        str | None, typer.Option(help="A JSON or TOML matrix, or - for stdin. Flags override it.")
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Run it there, and print its link.")
    ] = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, and nothing else.")] = False,
    plugins: Plugins = None,
) -> None:
    """Measure every combination, each beside its software baseline. Exits with 1 if any fails."""
    if not algorithms and file is None:
        raise SpecError(
            "algorithms", "Name some, as in `isebench compare sha-256`, or give --file."
        )
    if as_json and as_csv:
        raise SpecError("--csv", "Choose either --json or --csv.")
    flags = {
        "title": title,
        "algorithms": algorithms,
        "payloads": payload,
        "extension_sets": ise,
        "operations": operation,
        "implementations": implementation,
        "cores": core,
        "optimization": optimization,
        "data_independent_timing": data_independent_timing,
        "seed": seed,
        "seeds": seeds and [(seed or 0) + index for index in range(seeds)],
        "timing_check": timing_check,
    }
    document = read_document(file, "--file", "matrix") if file else {}
    matrix = merge(Matrix, document, flags, inputs or [])
    comparison = run_on_server(server, matrix) if server else _compare_here(matrix, plugins)
    if as_json:
        print(comparison.model_dump_json(indent=2))
    elif as_csv:
        print(to_csv(comparison.runs), end="")
    else:
        print_comparison(comparison)
    for reason in dict.fromkeys(cell.reason for cell in comparison.skipped):
        messages.print(f"Left out: {reason}")
    exit_if_any_failed(comparison.runs)


def _compare_here(matrix: Matrix, plugins: Path | None) -> Comparison:
    bench = bench_with(plugins)
    planned, created_at = plan(matrix, bench.catalog), datetime.now(UTC)
    runs = run_here(bench, planned.specs)
    return Comparison(id=new_id(), created_at=created_at, runs=runs, **dict(planned))
