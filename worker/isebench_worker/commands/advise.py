"""`isebench advise`: the best chip for a workload, worked out here or on a server."""

import itertools
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from isebench.cli.advice_report import print_advice
from isebench.cli.console import fail, messages, progress_bar, results, step
from isebench.cli.documents import read_bytes
from isebench.cli.options import AsJson, Plugins
from isebench.figures.advice import answer, report, sentences
from isebench.figures.advice.exact import wanted_synthesis
from isebench.figures.advice.measured import Measured, measured
from isebench.figures.advice.question import Question, pose
from isebench.figures.advice.workloads.fields import number
from isebench.figures.advice.workloads.files import Workload, parse_workload
from isebench.figures.advice.workloads.scenarios import scenario_file, scenarios
from isebench.schema.advice import Advice, AdviceProgress, AdviceRequest, Answer, ExactArea
from isebench.schema.errors import SpecError
from isebench.schema.run import Status, new_id
from isebench.schema.values.names import pick
from isebench_worker.bench import Bench
from isebench_worker.commands.batch import run_here
from isebench_worker.commands.progress import bench_with
from isebench_worker.commands.user_sources import with_named_sources
from isebench_worker.pipeline.own_units import from_files
from isebench_worker.runner.errors import RunError

_NUMBER_FLAGS = {
    "budget_ge": "--budget",
    "max_flash_bytes": "--max-flash",
    "max_ram_bytes": "--max-ram",
    "max_silicon_um2": "--max-silicon",
}
_OTHER_SUFFIXES: dict[str, report.Format] = {"htm": "html", "markdown": "markdown"}


def advise(
    file: Annotated[
        str | None, typer.Argument(help="A workload in TOML, JSON or CSV, or - for stdin.")
    ] = None,
    scenario: Annotated[
        str | None, typer.Option(help=f"In place of a file: {', '.join(scenarios())}.")
    ] = None,
    template: Annotated[
        bool, typer.Option("--template", help="Print the scenario's file to edit, and run nothing.")
    ] = False,
    budget: Annotated[str | None, typer.Option(metavar="GE", help="The most area to add.")] = None,
    goal: Annotated[str | None, typer.Option(help="cycles or energy.")] = None,
    max_flash: Annotated[str | None, typer.Option(metavar="BYTES", help="A limit.")] = None,
    max_ram: Annotated[str | None, typer.Option(metavar="BYTES", help="A limit.")] = None,
    constant_time: Annotated[
        bool | None,
        typer.Option(
            "--constant-time/--any-timing", help="Only code that passes the timing check."
        ),
    ] = None,
    core: Annotated[list[str] | None, typer.Option(help="Once for each core on offer.")] = None,
    memory: Annotated[list[str] | None, typer.Option(help="Once for each memory system.")] = None,
    compiler: Annotated[list[str] | None, typer.Option(help="Once for each compiler.")] = None,
    ise: Annotated[
        list[str] | None, typer.Option(help="Consider only these extensions, such as zkne+zknh.")
    ] = None,
    technology: Annotated[
        str | None, typer.Option(help="The profile that prices energy, such as ihp-130.")
    ] = None,
    sources: Annotated[
        str | None,
        typer.Option(metavar="ID|DIR", help="Also consider a user's sources: stored, or a folder."),
    ] = None,
    title: Annotated[str | None, typer.Option(help="By default, made from the rest.")] = None,
    exact_area: Annotated[
        bool,
        typer.Option("--exact-area", help="Wait for the best chip's synthesis: about a minute."),
    ] = False,
    output: Annotated[
        list[Path] | None,
        typer.Option("--report", metavar="FILE", help="Also write a .html, .md, .tex or .json."),
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Ask there, and print the report's link.")
    ] = None,
    as_json: AsJson = False,
    plugins: Plugins = None,
    max_silicon: Annotated[
        str | None, typer.Option(metavar="UM2", help="A limit on core, units and memory together.")
    ] = None,
    battery_mwh: Annotated[str | None, typer.Option(metavar="NUMBER", help="The battery.")] = None,
    sleep_uw: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="The power between the calls.")
    ] = None,
    workloads_per_day: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="For the battery's life. By default 1.")
    ] = None,
) -> None:
    """Find the best chip for a workload. Flags override the file. Exits with 1 if it fails."""
    if (file is None) == (scenario is None) or (template and file):
        problem = f"Give a workload's file, or --scenario with one of {', '.join(scenarios())}."
        raise SpecError("file", problem)
    if server and plugins:
        raise SpecError("--plugins", "A server uses its own plug-ins. Leave one of the two out.")
    text = scenario and scenario_file(pick(scenario, scenarios(), "--scenario", "a scenario"))
    if template:
        print(text, end="")
        return
    formats = {path: _format_of(path) for path in output or []}
    data, name = (text.encode(), "scenario.toml") if text else read_bytes(file or "", "file")
    workload = parse_workload(name, data)
    typed = zip(_NUMBER_FLAGS.items(), (budget, max_flash, max_ram, max_silicon), strict=True)
    flags: dict[str, Any] = {field: number(value or "", flag) for (field, flag), value in typed}
    flags |= {"goal": goal, "constant_time": constant_time, "extensions": ise or None}
    flags |= {"technology": technology, "title": title, "synthesize": exact_area or None}
    use = {"battery_mwh": battery_mwh, "sleep_uw": sleep_uw, "workloads_per_day": workloads_per_day}
    for field, value in use.items():
        flags[field] = number(value or "", f"--{field.replace('_', '-')}")
    named = sources or workload.fields.get("sources")
    bench = None if server else with_named_sources(bench_with(plugins), named)
    flags["sources"] = bench.catalog.user_sources if bench else sources
    flags["platforms"] = _platforms(workload, core=core, memory_system=memory, compiler=compiler)
    request = workload.request({field: v for field, v in flags.items() if v is not None})
    with workload.located():
        if bench:
            advice = _here(bench, request, exact_area)
        else:
            advice = _ask(server or "", request, exact_area)
    if as_json:
        print(report.render(advice, "json"), end="")
    if advice.status != Status.SUCCEEDED:
        fail(advice.error or f"The advice was {advice.status}.")
    if not as_json:
        print_advice(advice)
        results.print()
        if not formats:
            results.print("For the charts and every run, add --report advice.html.")
    for path, format in formats.items():
        path.write_text(report.render(advice, format, server), "utf-8")
        messages.print(f"Wrote {path}")


def _format_of(path: Path) -> report.Format:
    """Checked before the runs take their time."""
    known = {kind.suffix: name for name, kind in report.FORMATS.items()} | _OTHER_SUFFIXES
    if (format := known.get(path.suffix.lower().lstrip("."))) is None:
        raise SpecError("--report", f"End {path.name} in .html, .md, .tex or .json.")
    if not path.parent.is_dir():
        raise SpecError("--report", f"There is no folder {path.parent}.")
    return format


def _platforms(workload: Workload, **axes: Sequence[str] | None) -> list[dict[str, Any]] | None:
    """Every combination of the flags, on each of the file's platforms."""
    if not (given := {name: values for name, values in axes.items() if values}):
        return None
    kept = {"core", "memory_system", "compiler", "cache_ge"} - given.keys()
    if "memory_system" in given:
        kept.remove("cache_ge")
    own = [each.model_dump(include=kept) for each in workload.request().platforms] or [{}]
    found: list[dict[str, Any]] = []
    for platform, values in itertools.product(own, itertools.product(*given.values())):
        if (combined := platform | dict(zip(given, values, strict=True))) not in found:
            found.append(combined)
    return found


def _ask(server: str, request: AdviceRequest, exact_area: bool) -> Advice:
    # Imported here, because advice on this machine needs no HTTP.
    from isebench.cli.remote import client_of

    with client_of(server) as client:
        advice = client.submit_advice(request)
        messages.print(advice.url)
        with progress_bar(advice.progress.total) as show:
            advice = client.wait(advice, progress=lambda finished, _: show(finished))
        while (
            exact_area and (area := advice.exact_area) and area.status and not area.status.finished
        ):
            advice = client.get_advice(advice.id, wait=60, exact_area=True)
    return advice


def _here(bench: Bench, request: AdviceRequest, exact_area: bool) -> Advice:
    settings, created_at = bench.settings, datetime.now(UTC)
    folder, calibrated = settings.calibration_dir, partial(from_files, settings)
    question = pose(request, bench.catalog, folder, settings.max_cycles, calibrated)
    runs: list[Measured] = []
    taken, error = answer.advise(question, runs, {}), None
    try:
        while taken.missing:
            runs += (measured(run, question.technology) for run in run_here(bench, taken.missing))
            taken = answer.advise(question, runs, {})
    except SpecError as failure:
        error = str(failure)
    return Advice(
        **dict(taken.answer),
        id=new_id(),
        title=question.title,
        status=Status.FAILED if error else Status.SUCCEEDED,
        error=error,
        created_at=created_at,
        finished_at=datetime.now(UTC),
        progress=AdviceProgress(stage="done", finished=len(runs), total=len(runs)),
        request=question.request,
        notices=question.notices,
        exact_area=_exact_area(bench, question, taken.answer, exact_area),
    )


def _exact_area(bench: Bench, question: Question, found: Answer, wait: bool) -> ExactArea | None:
    if (wanted := wanted_synthesis(question, found)) is None or found.best is None:
        return None
    about = question.request, found.best, found.platforms[found.best.platform]
    if wanted.obstacle or not wait:
        return sentences.exact_area(*about, None, wanted.obstacle or "--exact-area makes one.")
    # Imported here, because it takes a while, and most advice needs no synthesis.
    from isebench_worker.synthesis.area import synthesize_set
    from isebench_worker.synthesis.library import load_library

    catalog, data = question.catalog, question.plans[found.best.platform].offer.area
    tools = bench.settings.cache_dir, bench.settings.liberty
    try:
        if load_library(*tools).digest != data.library_digest:
            raise RunError(
                f"The area data is for {data.library}. Set ISEBENCH_LIBERTY to its file."
            )
        with step(f"Synthesizing {found.best.name}"):
            figure = synthesize_set(catalog, catalog.cores[wanted.core], wanted.extensions, *tools)
    except RunError as error:
        return sentences.exact_area(*about, Status.FAILED, str(error))
    return sentences.exact_area(*about, Status.SUCCEEDED, figure.added_ge)
