"""Measures many runs, on this machine or on a server, with a progress bar."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import UTC, datetime
from threading import Event

from isebench.cli.console import fail, messages, progress_bar
from isebench.cli.options import print_notices
from isebench.schema.matrix import Comparison, Matrix
from isebench.schema.run import Run, unstored_run
from isebench.schema.spec import DEFAULT_CORE, RunSpec
from isebench_worker.bench import Bench
from isebench_worker.commands.background import optimising
from isebench_worker.commands.progress import build_simulators


def run_here(bench: Bench, specs: Sequence[RunSpec]) -> list[Run]:
    """Threads suffice, because the compiler and the simulator are processes of their own."""
    cores = dict.fromkeys(spec.core for spec in specs)
    # A slow core is built by its first run, while the others' runs go on.
    if quick := [core for core in cores if not bench.models[core].core.slow]:
        build_simulators(bench, cores=quick)
    cancelled = Event()

    def measure(spec: RunSpec) -> Run:
        created_at = datetime.now(UTC)
        return unstored_run(spec, bench.run(spec, cancelled=cancelled), created_at)

    runs = []
    with (
        optimising(bench) if DEFAULT_CORE in cores else nullcontext(),
        progress_bar(len(specs)) as show,
        ThreadPoolExecutor((os.cpu_count() or 1) + 1) as pool,
    ):
        try:
            for run in pool.map(measure, specs):
                runs.append(run)
                show(len(runs))
        finally:
            cancelled.set()
    return runs


def run_on_server(server: str, matrix: Matrix) -> Comparison:
    # Imported here, because a run on this machine needs no HTTP.
    from isebench.cli.remote import client_of

    with client_of(server) as client:
        submitted = client.submit_comparison(matrix)
        print_notices(submitted.notices)
        messages.print(submitted.url)
        with progress_bar(len(submitted.runs)) as show:
            return client.wait(submitted, progress=lambda finished, _: show(finished))


def exit_if_any_failed(runs: Sequence[Run]) -> None:
    if lost := [run for run in runs if run.result is None]:
        cause = lost[0].error or f"It is {lost[0].status}."
        fail(f"{len(lost)} of {len(runs)} runs have no result. {lost[0].spec.algorithm}: {cause}")
