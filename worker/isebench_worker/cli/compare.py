"""`isebench compare`: a matrix of runs, here or on a server."""

from datetime import UTC, datetime
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from isebench.domain.catalog import default_catalog
from isebench.domain.comparison import Comparison, Matrix
from isebench.domain.errors import SpecError
from isebench.domain.payload import payload_label
from isebench.domain.planning import plan
from isebench.domain.run import new_id
from isebench.domain.table import baselines_of, to_csv
from isebench_worker.cli.batch import exit_if_any_failed, run_here, run_on_server
from isebench_worker.cli.console import messages, print_table, results
from isebench_worker.cli.documents import merge, read_document
from isebench_worker.cli.options import AsJson, Inputs, Optimization, Seed, Timing
from isebench_worker.pipeline.bench import Bench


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
    }
    document = read_document(file, "--file", "matrix") if file else {}
    matrix = merge(Matrix, document, flags, inputs or [])
    comparison = run_on_server(server, matrix) if server else _compare_here(matrix)
    if as_json:
        print(comparison.model_dump_json(indent=2))
    elif as_csv:
        print(to_csv(comparison.runs), end="")
    else:
        _print_comparison(comparison)
    for reason in dict.fromkeys(cell.reason for cell in comparison.skipped):
        messages.print(f"Left out: {reason}")
    exit_if_any_failed(comparison.runs)


def _compare_here(matrix: Matrix) -> Comparison:
    planned, created_at = plan(matrix, default_catalog()), datetime.now(UTC)
    runs = run_here(Bench.create(), planned.specs)
    return Comparison(id=new_id(), created_at=created_at, runs=runs, **dict(planned))


def _print_comparison(comparison: Comparison) -> None:
    table = Table("Algorithm", "Operation", "Payload", "Style", "ISE set", box=box.SIMPLE_HEAD)
    for heading in ("Cycles", "Speed-up", "Memory, B", "Energy, nJ"):
        table.add_column(heading, justify="right")
    baselines, methods = baselines_of(comparison.runs), set()
    for run in comparison.runs:
        spec, figures = run.spec, [str(run.status)]
        if result := run.result:
            baseline, energy = baselines.get(run.id), result.energy.total_pj
            figures = [
                f"{result.cycles:,}",
                f"{baseline.cycles / result.cycles:.2f}x" if baseline else "-",
                f"{result.memory.total_bytes:,}",
                "-" if energy is None else f"{energy / 1000:,.1f}",
            ]
            methods.add(result.energy.core_method)
        names = (spec.algorithm, spec.operation, payload_label(spec.payload), spec.implementation)
        table.add_row(*names, "+".join(spec.extensions) or "none", *figures)
    results.print(comparison.title, style="bold")
    print_table(table)
    results.print("Speed-up is over the same style in software. Memory is code, data and stack.")
    for method in sorted(methods):
        results.print(f"Energy is modelled. Core: {method}")
