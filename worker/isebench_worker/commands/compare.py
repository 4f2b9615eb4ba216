"""`isebench compare`: a matrix of runs, here or on a server."""

from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from isebench.catalog.requests.planning import plan
from isebench.cli.comparison_table import never_executed, print_comparison
from isebench.cli.console import messages
from isebench.cli.documents import merge, read_document
from isebench.cli.options import (
    MEMORY_HELP,
    AsJson,
    Inputs,
    Plugins,
    print_notices,
    with_run_options,
)
from isebench.cli.pricing import ranking_note, take_technology, with_pricing_flags
from isebench.figures.baselines import choose, with_baselines
from isebench.figures.energy import priced
from isebench.figures.gains import with_gains
from isebench.figures.table import to_csv
from isebench.schema.errors import SpecError
from isebench.schema.matrix import MAX_RUNS, Comparison, Matrix
from isebench.schema.run import new_id
from isebench_worker.bench import Bench
from isebench_worker.commands.batch import exit_if_any_failed, run_here, run_on_server
from isebench_worker.commands.progress import bench_with
from isebench_worker.commands.user_sources import with_named_sources


@with_pricing_flags
@with_run_options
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
    seeds: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_RUNS, help="Run this many seeds, and print median and range."),
    ] = None,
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
    baseline: Annotated[
        str | None,
        typer.Option(metavar="SET", help="Take speed-ups over this ISE set, and not software."),
    ] = None,
    baseline_style: Annotated[
        str | None,
        typer.Option(metavar="STYLE", help="Take them over this style, and not each run's own."),
    ] = None,
    memory: Annotated[
        list[str] | None, typer.Option(help=f"Once for each memory system: {MEMORY_HELP}")
    ] = None,
    compiler: Annotated[
        list[str] | None, typer.Option(help="Once for each compiler: gcc or clang.")
    ] = None,
    **options: Any,
) -> None:
    """Measure every combination, each beside its software baseline. Exits with 1 if any fails."""
    if not algorithms and file is None:
        raise SpecError(
            "algorithms", "Name some, as in `isebench compare sha-256`, or give --file."
        )
    if as_json and as_csv:
        raise SpecError("--csv", "Choose either --json or --csv.")
    technology = take_technology(options)
    flags = {
        "title": title,
        "algorithms": algorithms,
        "payloads": payload,
        "extension_sets": ise,
        "operations": operation,
        "implementations": implementation,
        "cores": core,
        "memory_systems": memory,
        "compilers": compiler,
        "seeds": seeds and [(options.get("seed") or 0) + index for index in range(seeds)],
        **options,
    }
    document = read_document(file, "--file", "matrix") if file else {}
    named = (baseline, baseline_style)
    if server:
        comparison = run_on_server(server, merge(Matrix, document, flags, inputs or []))
    else:
        bench = with_named_sources(bench_with(plugins), flags["sources"] or document.get("sources"))
        flags["sources"] = bench.catalog.user_sources or flags["sources"]
        comparison = _compare_here(merge(Matrix, document, flags, inputs or []), bench, named)
    against = choose([run.spec for run in comparison.runs], *named)
    stored = comparison.runs
    runs = [priced(run, technology) for run in stored]
    comparison.runs = with_gains(with_baselines(runs, against=against), against)
    if as_json:
        print(comparison.model_dump_json(indent=2))
    elif as_csv:
        print(to_csv(comparison.runs, against), end="")
    else:
        print_comparison(comparison, against)
        if note := ranking_note(stored, technology):
            messages.print(note, style="yellow")
    for warning in never_executed(comparison.runs):
        messages.print(warning, style="yellow")
    for reason in dict.fromkeys(cell.reason for cell in comparison.skipped):
        messages.print(f"Left out: {reason}")
    exit_if_any_failed(comparison.runs)


def _compare_here(
    matrix: Matrix, bench: Bench, baseline: tuple[str | None, str | None]
) -> Comparison:
    planned, created_at = plan(matrix, bench.catalog, bench.settings.max_cycles), datetime.now(UTC)
    print_notices(planned.notices)
    # A baseline that is not among the runs is refused before they take their time.
    choose(planned.specs, *baseline)
    runs = run_here(bench, planned.specs)
    return Comparison(id=new_id(), created_at=created_at, runs=runs, **dict(planned))
