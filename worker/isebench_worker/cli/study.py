"""`isebench study`: a paper's table beside our measurements."""

from typing import Annotated

import typer
from pydantic import TypeAdapter
from rich import box
from rich.table import Table

from isebench.domain.area import load_area
from isebench.domain.catalog import Catalog
from isebench.domain.names import fold, pick
from isebench.domain.payload import payload_label
from isebench.domain.spec import DEFAULT_CORE
from isebench.domain.study import Study, StudyReport, default_studies, report
from isebench_worker.cli.batch import exit_if_any_failed, run_here
from isebench_worker.cli.console import print_table, results
from isebench_worker.cli.options import AsJson
from isebench_worker.pipeline.bench import Bench


def study(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Ids, the start of some (thesis), or all. Without any, lists them."),
    ] = None,
    metric: Annotated[str, typer.Option(help="cycles, instructions, loads or stores.")] = "cycles",
    as_json: AsJson = False,
) -> None:
    """Measure the rows of a paper's table, and print ours beside the published figures."""
    if not names:
        table = Table("Study", "", box=box.SIMPLE_HEAD)
        for each in default_studies().values():
            table.add_row(each.id, each.title)
        print_table(table)
        return
    chosen = list({each.id: each for name in names for each in select_studies(name)}.values())
    metrics = dict.fromkeys(name for each in chosen for row in each.rows for name in row.published)
    metric = pick(metric, metrics or ["cycles"], "--metric", "a figure of these tables")

    bench = Bench.create()
    specs = {spec.digest(): spec for each in chosen for spec in each.plan(bench.catalog).specs}
    runs = run_here(bench, list(specs.values())) if specs else []
    area = load_area(DEFAULT_CORE, bench.settings.calibration_dir)
    reports = [report(each, runs, bench.catalog, area) for each in chosen]
    if as_json:
        print(TypeAdapter(list[StudyReport]).dump_json(reports, indent=2).decode())
    else:
        for finished in reports:
            _print_report(finished, metric, bench.catalog)
    exit_if_any_failed(runs)


def select_studies(name: str) -> list[Study]:
    studies = default_studies()
    start = "" if fold(name) == "all" else f"{name.strip().lower()}-"
    if group := [each for each in studies.values() if each.id.startswith(start)]:
        return group
    return [studies[pick(name, studies, "study", "a study")]]


def _print_report(finished: StudyReport, metric: str, catalog: Catalog) -> None:
    results.print(finished.study.title, style="bold")
    if finished.claims:
        _print_claims(finished)
    if finished.rows:
        _print_rows(finished, metric, catalog)
    results.print(f"Published: {finished.study.citation}, {finished.study.table}.")
    results.print(f"Why they differ: {finished.study.why}\n")


def _print_claims(finished: StudyReport) -> None:
    columns = list(dict.fromkeys(name for claim in finished.claims for name in claim.ours))
    table = Table("", box=box.SIMPLE_HEAD)
    for heading in ("Published", *(f"Our {name}" for name in columns)):
        table.add_column(heading, justify="right")
    for claim in finished.claims:
        values = (claim.published, *(claim.ours.get(name) for name in columns))
        table.add_row(claim.name, *("" if v is None else f"{v:,.0f} {claim.unit}" for v in values))
    print_table(table)


def _print_rows(finished: StudyReport, metric: str, catalog: Catalog) -> None:
    styles = list(dict.fromkeys(ours.implementation for row in finished.rows for ours in row.ours))
    table = Table("Algorithm", "Operation", "Payload", "ISE set", box=box.SIMPLE_HEAD)
    for heading in ("Published", *(part for style in styles for part in (f"Our {style}", "Ratio"))):
        table.add_column(heading, justify="right")
    for row in finished.rows:
        if metric not in row.published:
            continue
        by_style, spec = {ours.implementation: ours for ours in row.ours}, row.spec
        cells = [f"{row.published[metric]:,}"]
        for style in styles:
            if (ours := by_style.get(style)) and metric in ours.ratios:
                cells += [f"{ours.figures[metric]:,}", f"{ours.ratios[metric]:.2f}x"]
            else:
                cells += [str(ours.status) if ours else "", ""]
        subject = (catalog.algorithms[spec.algorithm].name, spec.operation)
        table.add_row(
            *subject, payload_label(spec.payload), catalog.set_name(spec.extensions), *cells
        )

    print_table(table)
    results.print(
        f"The figures are {metric}. Ratio is published over ours, so above 1 ours is lower."
    )
    for mean in finished.means:
        rows = "with extensions" if mean.accelerated else "in software"
        results.print(f"Geometric mean of cycles, {mean.implementation} {rows}: {mean.cycles:.2f}x")
