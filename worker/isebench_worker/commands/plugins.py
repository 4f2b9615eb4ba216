"""`isebench new` and `isebench check`: a plug-in of your own."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from isebench import resources
from isebench.catalog.authoring.scaffolds import UNITS
from isebench.catalog.plugin import HOMES, Plugin
from isebench.catalog.plugin_folder import is_plugin_folder
from isebench.cli.console import fail, results
from isebench.loader import current_catalog
from isebench.schema.errors import SpecError
from isebench.schema.values.names import pick
from isebench.settings import Settings
from isebench_worker.bench import Bench
from isebench_worker.commands.progress import build_simulators
from isebench_worker.plugins.check import checks
from isebench_worker.plugins.scaffold import KINDS, scaffold
from isebench_worker.runner.errors import RunError

_DEFAULT_FOLDER = "isebench-plugins"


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

    run = identifier if kind not in UNITS else f"chacha20 --ise {identifier}"
    command = "./isebench" if (resources.ROOT / "isebench").is_file() else "isebench"
    results.print(f"Wrote {folder}: {', '.join(sorted(path.name for path in folder.iterdir()))}")
    results.print(f"\n  {command} check {shlex.quote(str(folder))}")
    for rest in (f"run {run}", "up"):
        results.print(f"  {command} {rest} --plugins {shlex.quote(str(parent))}")


def check(
    folder: Annotated[
        Path,
        typer.Argument(
            exists=True, file_okay=False, metavar="DIR", help="A plug-in, or a folder of them."
        ),
    ],
) -> None:
    """Lint a plug-in, and test it on the core. Exits with 1 if anything is wrong."""
    folder = folder.resolve()
    # Beside its neighbours, which it may need or clash with.
    catalog = current_catalog(folder.parent if _has_neighbours(folder) else folder)
    chosen = [p for p in catalog.plugins if folder in (p.folder, p.folder.parent)]
    if not any(plugin.homes or plugin.files for plugin in chosen) and not is_plugin_folder(folder):
        raise SpecError("DIR", f"{folder} has no plug-in: no {' or '.join(HOMES)} in or below it.")
    bench = Bench.create(catalog=catalog, quick_start=True)
    if failures := sum(_check_one(plugin, bench) for plugin in chosen):
        fail(f"{failures} check{'s' * (failures > 1)} failed.")
    results.print("All checks passed.")


def _has_neighbours(folder: Path) -> bool:
    return is_plugin_folder(folder) and not is_plugin_folder(folder.parent)


def _check_one(plugin: Plugin, bench: Bench) -> int:
    """The number of checks that failed."""
    results.print(plugin.folder.name, style="bold")
    if plugin.problem:
        results.print(f"  FAIL  manifests\n        {plugin.problem}", style="red")
        return 1
    results.print("  ok    manifests")
    build_simulators(bench)
    faults: list[str] = []
    for group in checks(plugin, bench):
        for name, run in group:
            try:
                results.print(f"  ok    {name}: {run()}")
            except RunError as error:
                fault = bench.catalog.as_typed(str(error))
                shown = "As above." if fault in faults else fault
                results.print(f"  FAIL  {name}\n        {shown}", style="red")
                faults.append(fault)
                break
    return len(faults)
