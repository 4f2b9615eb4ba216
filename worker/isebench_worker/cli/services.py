"""The API and the worker as commands of their own, for containers and for `up`."""

import os
import socket
from typing import Annotated

import typer

from isebench.domain.catalog import default_catalog
from isebench.settings import Settings
from isebench_worker.cli.console import build_simulators, fail
from isebench_worker.cli.network import address_of, listen
from isebench_worker.pipeline.bench import Bench

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
Workers = Annotated[
    int | None, typer.Option(min=1, help="Runs at once. By default, one for each CPU, up to 8.")
]
LogLevel = Annotated[str, typer.Option(help="info, warning or error.")]


def prepare_store(settings: Settings) -> None:
    from isebench.store.database import connect, migrate

    engine = connect(settings)
    migrate(engine)
    engine.dispose()


def api(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    log_level: LogLevel = "info",
    descriptor: Annotated[int | None, typer.Option("--fd", hidden=True)] = None,
) -> None:
    """Migrate the database, then serve the API and the dashboard."""
    import uvicorn

    from isebench.api.app import create_app

    settings = Settings()
    listener = listen(host, port) if descriptor is None else socket.socket(fileno=descriptor)
    prepare_store(settings)
    if descriptor is None:
        print(f"The API is listening at {address_of(listener)}", flush=True)
    config = uvicorn.Config(create_app(settings), log_level=log_level, timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def worker(workers: Workers = None, log_level: LogLevel = "info") -> None:
    """Take runs from the queue and measure them."""
    from isebench_worker.tasks import create_worker

    bench = Bench.create()
    build_simulators(bench)
    concurrency = f"--concurrency={workers or min(os.cpu_count() or 1, 8)}"
    create_worker(bench).worker_main([*_celery_arguments("worker", log_level), concurrency])


def synthesis_worker(log_level: LogLevel = "info") -> None:
    """Take requests for exact areas from their own queue, one at a time and at low priority."""
    from isebench.queue import SYNTHESES
    from isebench_worker.synthesis_tasks import create_worker

    os.nice(15)
    arguments = [*_celery_arguments("synthesis", log_level), "--pool=solo", "-Q", SYNTHESES.queue]
    create_worker(default_catalog(), Settings()).worker_main(arguments)


def _celery_arguments(name: str, log_level: str) -> list[str]:
    return [
        *("--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"),
        f"--hostname={name}-{os.getpid()}@%h",
        f"--loglevel={log_level}",
    ]


def worker_health() -> None:
    """Exit with 1 unless a worker on this host is connected to Redis and the database."""
    from sqlalchemy.exc import DBAPIError

    from isebench.store import workers
    from isebench.store.database import connect

    try:
        with connect(Settings()).connect() as connection:
            names = workers.live(connection)
    except DBAPIError as error:
        fail(f"The database does not answer: {error.orig}")
    if not any(name.endswith(f"@{socket.gethostname()}") for name in names):
        fail("No worker on this host has reported lately.")


def build() -> None:
    """Build the simulators now, instead of on first use."""
    build_simulators(Bench.create())
