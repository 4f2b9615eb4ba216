"""The API and the workers as commands of their own, for containers and for `up`.

Each imports what it needs when it starts, because the API's image has none of a worker's packages.
"""

import gc
import os
import socket
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from isebench import logs
from isebench.domain.errors import SetupError
from isebench.domain.plugins import current_catalog
from isebench.settings import Settings
from isebench.store import workers as worker_store
from isebench.store.database import connect, explained, migrate
from isebench.store.lanes import RUNS, SLOW_RUNS, SYNTHESES, Lane
from isebench_worker.cli.network import address_of, listen

if TYPE_CHECKING:
    from celery import Celery

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Runs at once. By default, one for each CPU, up to 8.")
]
AllowAnonymous = Annotated[
    bool, typer.Option("--allow-anonymous", help="Serve other machines without ISEBENCH_TOKEN.")
]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error", "critical"],
    typer.Option(case_sensitive=False, help="`info` adds a line for each request and job."),
]

# What is slow anyway gives way to ordinary runs where the two share a processor.
_BACKGROUND_NICENESS = 15


def prepare_store(settings: Settings) -> None:
    engine = connect(settings)
    migrate(engine)
    engine.dispose()


def api(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    allow_anonymous: AllowAnonymous = False,
    log_level: LogLevel = "info",
    descriptor: Annotated[int | None, typer.Option("--fd", hidden=True)] = None,
) -> None:
    """Migrate the database, then serve the API and the dashboard."""
    import uvicorn

    from isebench.api.app import create_app

    settings = _start(log_level)
    if descriptor is None:
        listener = listen(host, port, settings, allow_anonymous)
        prepare_store(settings)
        print(f"The API is listening at {address_of(listener)}", flush=True)
    else:
        listener = socket.socket(fileno=descriptor)
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=1,
    )
    gc.freeze()  # The collector's pauses then no longer grow with all that was imported.
    uvicorn.Server(config).run([listener])


def worker(
    workers: Workers = None,
    slow: Annotated[
        bool, typer.Option("--slow", help="Take only slow cores and waveforms, one at a time.")
    ] = False,
    log_level: LogLevel = "info",
) -> None:
    """Take runs from the queue and measure them."""
    from isebench_worker.cli.console import build_simulators
    from isebench_worker.pipeline.bench import Bench
    from isebench_worker.tasks import create_worker

    settings = _start(log_level)
    bench = Bench.create(settings)

    def current_bench() -> Bench:
        nonlocal bench
        return (bench := bench.refreshed())

    if slow:
        os.nice(_BACKGROUND_NICENESS)
        _consume(create_worker(current_bench, SLOW_RUNS), SLOW_RUNS, workers or 1)
    else:
        build_simulators(current_bench(), with_units=True)
        _consume(
            create_worker(current_bench), RUNS, workers or min(len(os.sched_getaffinity(0)), 8)
        )


def synthesis_worker(log_level: LogLevel = "info") -> None:
    """Take requests for exact areas from their own queue, one at a time and at low priority."""
    os.nice(_BACKGROUND_NICENESS)
    from isebench_worker.synthesis_tasks import create_worker

    settings = _start(log_level)
    _consume(create_worker(lambda: current_catalog(settings.plugins), settings), SYNTHESES, 1)


def worker_health() -> None:
    """Exit with 1 unless a worker on this host is connected to Redis and the database."""
    engine = connect(Settings())
    with explained(engine), engine.connect() as connection:
        alive = worker_store.live(connection)
    if not any(each.name.endswith(f"@{socket.gethostname()}") for each in alive):
        raise SetupError("No worker on this host has reported lately.")


def build() -> None:
    """Build the simulators now, instead of on first use."""
    from isebench_worker.cli.console import build_simulators
    from isebench_worker.pipeline.bench import Bench

    build_simulators(Bench.create(), with_units=True)


def _start(log_level: str) -> Settings:
    settings = Settings()
    logs.configure(log_level, settings.log_format == "json")
    return settings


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
