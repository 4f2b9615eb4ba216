"""The terminal. Results go to standard output, and messages and progress to standard error."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NoReturn

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    SpinnerColumn,
    TextColumn,
    TimeElapsedColumn,
)
from rich.table import Table

from isebench.domain.manifest_files import is_plugin
from isebench_worker.pipeline.bench import Bench
from isebench_worker.pipeline.units import UnitLibrary

# Without markup, so that a user's text stays text.
messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
results = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_table(table: Table) -> None:
    """At its natural width: Rich would cut figures short to fit a narrow terminal."""
    Console(markup=False, emoji=False, highlight=False, width=400).print(table)


def fail(message: str, status: int = 1) -> NoReturn:
    messages.print(f"Error: {message}", style="red")
    sys.exit(status)


@contextmanager
def step(description: str) -> Iterator[None]:
    """Show a slow step: with a running clock on a terminal, and as plain lines in a log."""
    start = time.monotonic()
    if not messages.is_terminal:
        messages.print(f"{description} ...")
    columns = (SpinnerColumn(), TextColumn(description, markup=False), TimeElapsedColumn())
    with _live(*columns) as bar:
        bar.add_task("")
        yield
    messages.print(f"{description}: done in {time.monotonic() - start:.1f} s")


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of finished runs."""
    columns = (BarColumn(), MofNCompleteColumn(), TextColumn("runs"), TimeElapsedColumn())
    with _live(*columns) as bar:
        task = bar.add_task("", total=total)
        yield lambda finished: bar.update(task, completed=finished)


def _live(*columns: ProgressColumn) -> Progress:
    return Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal)


def build_simulators(bench: Bench, with_units: bool = False) -> None:
    """A slow core's waits for its first run, and so may the units, which take seconds each."""
    for model in (model for model in bench.models.values() if not model.core.slow):
        if not model.is_built():
            with step(f"Building the {model.core.name} simulator (only once)"):
                model.executable()
        # A plug-in's unit is built by its first run, which is also where a fault belongs.
        units = model.catalog.every_unit.values() if with_units else ()
        shipped = (model.every_library[u.id] for u in units if not any(map(is_plugin, u.sources)))
        if missing := [unit for unit in shipped if not unit.is_built()]:
            with (
                step(f"Building {len(missing)} units (only once)"),
                ThreadPoolExecutor(os.cpu_count()) as pool,
            ):
                list(pool.map(UnitLibrary.path, missing))
