"""Messages and progress. They go to standard error, which leaves standard output to results."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from isebench_worker.pipeline.bench import Bench

# Without markup, so that a user's text stays text.
messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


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
    with Progress(
        *columns, console=messages, transient=True, disable=not messages.is_terminal
    ) as bar:
        bar.add_task("")
        yield
    messages.print(f"{description}: done in {time.monotonic() - start:.1f} s")


def build_simulators(bench: Bench) -> None:
    for model in bench.models.values():
        if not model.is_built():
            with step(f"Building the {model.core.name} simulator (only once)"):
                model.executable()
