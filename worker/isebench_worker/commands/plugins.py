"""`isebench new` and `isebench check`: a plug-in of your own."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from pydantic import TypeAdapter

from isebench import resources
from isebench.catalog.authoring.scaffolds import UNITS
from isebench.catalog.plugin import HOMES, Plugin
from isebench.catalog.plugin_folder import is_plugin_folder
from isebench.catalog.requests.resolve import pick_core
from isebench.cli.console import fail, results
from isebench.loader import current_catalog
from isebench.schema.check import CheckStep
from isebench.schema.errors import SpecError
from isebench.schema.values.names import pick
from isebench.settings import Settings
from isebench_worker.bench import Bench
from isebench_worker.commands.progress import build_simulators
from isebench_worker.commands.user_sources import with_named_sources
from isebench_worker.plugins.scaffold import KINDS, scaffold
from isebench_worker.plugins.steps import steps_of

_DEFAULT_FOLDER = "isebench-plugins"
_MOST_SHOWN = 10


def new(
    kind: Annotated[
        str,
        typer.Argument(
            help=f"One of {', '.join(KINDS)}. A unit is an expression; an algorithm, a hash."
        ),
    ],
    name: Annotated[str, typer.Argument(help="Such as xchacha.")],
    plugins: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help=f"Where to put it. By default ISEBENCH_PLUGINS, or else ~/{_DEFAULT_FOLDER}.",
        ),
    ] = None,
) -> None:
    """Write a small plug-in that works, as a place to start."""
    kind = pick(kind, KINDS, "kind", "a kind of plug-in")
    parent = plugins or Settings().plugins or Path.home() / _DEFAULT_FOLDER
    if is_plugin_folder(parent):
        raise SpecError("--plugins", f"{parent} is a plug-in itself. Name the folder around it.")
    identifier, folder = scaffold(kind, name, parent, current_catalog(parent))

    run = f"run chacha20 --ise {identifier}" if kind in UNITS else f"run {identifier}"
    if kind == "library":
        styles = f"--style {identifier} --style fast --baseline-style {identifier}"
        run = f"compare sha-256 --ise zknh {styles}"
    command = "./isebench" if (resources.ROOT / "isebench").is_file() else "isebench"
    results.print(f"Wrote {folder}: {', '.join(sorted(path.name for path in folder.iterdir()))}")
    results.print(f"\n  {command} check {shlex.quote(str(folder))}")
    for rest in (run, "up"):
        results.print(f"  {command} {rest} --plugins {shlex.quote(str(parent))}")


def check(
    folder: Annotated[
        Path,
        typer.Argument(
            exists=True, file_okay=False, metavar="DIR", help="A plug-in, or a folder of them."
        ),
    ],
    core: Annotated[
        list[str] | None,
        typer.Option(help="Once for each core. By default ibex, and cva6 for a 64-bit unit."),
    ] = None,
    sandbox: Annotated[
        bool,
        typer.Option("--sandbox", help="Take it as a server takes a user's sources: untrusted."),
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each plug-in's steps as JSON, and nothing else.")
    ] = False,
) -> None:
    """Lint a plug-in, and test it on the core. Exits with 1 if anything is wrong."""
    folder = folder.resolve()
    bench, chosen = _sandboxed(folder) if sandbox else _trusted(folder)
    cores = [pick_core(name, bench.catalog, "--core").id for name in core or []]
    found = {each.folder.name: _check_one(each, bench, cores, as_json) for each in chosen}
    if as_json:
        print(TypeAdapter(dict[str, list[CheckStep]]).dump_json(found, indent=2).decode())
    if failures := sum(not step.ok for steps in found.values() for step in steps):
        fail(f"{failures} check{'s' * (failures > 1)} failed.")
    if not as_json:
        results.print("All checks passed.")


def _trusted(folder: Path) -> tuple[Bench, list[Plugin]]:
    # Beside its neighbours, which it may need or clash with.
    catalog = current_catalog(folder.parent if _has_neighbours(folder) else folder)
    chosen = [p for p in catalog.plugins if folder in (p.folder, p.folder.parent)]
    if not any(plugin.homes or plugin.files for plugin in chosen) and not is_plugin_folder(folder):
        raise SpecError("DIR", f"{folder} has no plug-in: no {' or '.join(HOMES)} in or below it.")
    return Bench.create(catalog=catalog, quick_start=True), chosen


def _sandboxed(folder: Path) -> tuple[Bench, list[Plugin]]:
    bench = with_named_sources(Bench.create(quick_start=True), str(folder))
    return bench, [bench.catalog.plugins[-1]]


def _has_neighbours(folder: Path) -> bool:
    return is_plugin_folder(folder) and not is_plugin_folder(folder.parent)


def _check_one(plugin: Plugin, bench: Bench, cores: list[str], quiet: bool) -> list[CheckStep]:
    if not quiet:
        results.print(plugin.folder.name, style="bold")
    if not plugin.problem:
        build_simulators(bench, cores=cores)
    steps = []
    for step in steps_of(plugin, bench, cores):
        steps.append(step)
        if not quiet:
            _print_step(step)
    return steps


def _print_step(step: CheckStep) -> None:
    if not step.ok:
        results.print(f"  FAIL  {step.name}\n        {step.text}", style="red")
        for further in step.diagnostics[1:_MOST_SHOWN]:
            results.print(f"        {further}", style="red")
        return
    results.print(f"  ok    {step.name}" + f": {step.text}" * bool(step.text))
    for warning in step.diagnostics:
        results.print(f"  warn  {warning}", style="yellow")
