"""The workers as commands of their own, for containers and for `up`.

Each imports what it needs when it starts, so that a probe of their health stays quick.
"""

import gc
import os
import signal
import socket
from typing import TYPE_CHECKING, Annotated

import typer

from isebench.cli.api import LogLevel, start_service
from isebench.loader import current_catalog
from isebench.schema.errors import SetupError
from isebench.settings import Settings
from isebench.store.database import connect, explained
from isebench.store.work import workers as worker_store
from isebench.store.work.lanes import RUNS, SLOW_RUNS, SYNTHESES, Lane

if TYPE_CHECKING:
    from celery import Celery

Workers = Annotated[
    int | None, typer.Option(min=1, help="Runs at once. By default, one for each CPU, up to 8.")
]

# What is slow anyway gives way to ordinary runs where the two share a processor.
_BACKGROUND_NICENESS = 15


def worker(
    workers: Workers = None,
    slow: Annotated[
        bool, typer.Option("--slow", help="Take only slow cores and waveforms, one at a time.")
    ] = False,
    log_level: LogLevel = "info",
) -> None:
    """Take runs from the queue and measure them."""
    settings = _start(log_level, in_background=slow)
    from isebench.queue import Queue
    from isebench_worker.bench import Bench
    from isebench_worker.build.progress import watch_builds
    from isebench_worker.commands.background import build_beside_worker
    from isebench_worker.service.tasks import create_worker

    bench = Bench.create(settings, quick_start=True)
    watch_builds(Queue(settings.redis_url).report_build)

    def current_bench() -> Bench:
        nonlocal bench
        return (bench := bench.refreshed())

    if slow:
        _consume(create_worker(current_bench, SLOW_RUNS), SLOW_RUNS, workers or 1)
    else:
        build_beside_worker(bench)
        _consume(
            create_worker(current_bench), RUNS, workers or min(len(os.sched_getaffinity(0)), 8)
        )


def synthesis_worker(log_level: LogLevel = "info") -> None:
    """Take requests for exact areas from their own queue, one at a time and at low priority."""
    settings = _start(log_level, in_background=True)
    from isebench_worker.service.synthesis_tasks import create_worker

    _consume(create_worker(lambda: current_catalog(settings.plugins), settings), SYNTHESES, 1)


def worker_health() -> None:
    """Exit with 1 unless a worker on this host is connected to Redis and the database."""
    engine = connect(Settings())
    with explained(engine), engine.connect() as connection:
        alive = worker_store.live(connection)
    if not any(each.name.endswith(f"@{socket.gethostname()}") for each in alive):
        raise SetupError("No worker on this host has reported lately.")


def build(
    core: Annotated[
        list[str] | None, typer.Option(help="Once for each core. By default ibex alone.")
    ] = None,
) -> None:
    """Build a core's simulator and units now, instead of on first use."""
    from isebench.catalog.requests.resolve import pick_core
    from isebench_worker.bench import Bench
    from isebench_worker.commands.progress import build_simulators

    bench = Bench.create()
    cores = [pick_core(name, bench.catalog, "--core").id for name in core or []]
    build_simulators(bench, with_units=True, cores=cores)


def _start(log_level: str, in_background: bool) -> Settings:
    """Comes before any thread is started, since niceness and blocked signals are a thread's own."""
    if in_background:
        os.nice(_BACKGROUND_NICENESS)
    if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
        # As under nohup. Celery would put a handler in its place, which restarts the worker.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    return start_service(log_level)


def _consume(celery: "Celery", lane: Lane, slots: int) -> None:
    gc.freeze()  # The forked processes then keep sharing the pages of all that was imported.
    celery.worker_main(
        [
            *("--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"),
            f"--hostname={lane.name}-{os.getpid()}@%h",
            f"--queues={lane.name}",
            f"--concurrency={slots}",
        ]
    )
