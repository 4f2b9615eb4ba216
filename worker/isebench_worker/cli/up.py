"""`isebench up`: Redis, the workers, the API and the dashboard on one machine."""

import http.client
import ipaddress
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from isebench.domain.errors import SetupError
from isebench.settings import Settings
from isebench_worker.cli.console import build_simulators, messages, step
from isebench_worker.cli.network import address_of, listen
from isebench_worker.cli.services import Host, Port, Workers, prepare_store
from isebench_worker.cli.supervisor import Supervisor
from isebench_worker.pipeline.bench import Bench
from isebench_worker.pipeline.tools import require_tools

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_START_SECONDS = 90


def up(
    port: Port = 8000,
    host: Host = "127.0.0.1",
    data: Annotated[
        Path | None, typer.Option(file_okay=False, help="The folder that keeps the results.")
    ] = None,
    workers: Workers = None,
) -> None:
    """Start the dashboard, the API, Redis and the workers. Ctrl-C stops them all."""
    require_tools("run", "up")
    settings = Settings(data_dir=data.resolve()) if data else Settings()
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)

    # The port is taken first, so that a clash shows before the slow steps.
    with listen(host, port) as listener, tempfile.TemporaryDirectory(prefix="isebench-") as private:
        prepare_store(settings)
        build_simulators(Bench.create(settings))
        # A socket in a private folder needs no port and no password. Redis keeps nothing on disk,
        # because the database knows what is queued.
        redis_socket = Path(private, "redis.sock")
        supervisor = Supervisor(
            {
                "ISEBENCH_DATA_DIR": str(settings.data_dir),
                "ISEBENCH_REDIS_URL": f"unix://{redis_socket}",
                # Celery warns root of pickled messages, and ours are JSON.
                "PYTHONWARNINGS": "ignore:You're running the worker with superuser",
            }
        )
        url, descriptor = address_of(listener), listener.fileno()
        try:
            with step("Starting Redis, the workers and the API"):
                redis = ["redis-server", "--port", "0", "--unixsocket", str(redis_socket)]
                quiet = ["--save", "", "--dir", private, "--logfile", os.devnull]
                supervisor.start("Redis", [*redis, *quiet])
                _await(redis_socket.exists, supervisor)
                count = [f"--workers={workers}"] if workers else []
                supervisor.start("The worker", _command("worker", *count))
                supervisor.start("The API", _command("api", f"--fd={descriptor}"), [descriptor])
                _await(lambda: _is_ready(url), supervisor)
                supervisor.start("The synthesis worker", _command("synthesis-worker"))
            _announce(url, listener.getsockname()[0], settings)
            supervisor.watch()
        except KeyboardInterrupt:
            messages.print("\nStopping.")
        finally:
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            supervisor.stop()


def _command(*arguments: str) -> list[str]:
    # -P keeps the working directory off the module path.
    return [sys.executable, "-P", "-m", "isebench_worker", *arguments, "--log-level=warning"]


def _await(ready: Callable[[], bool], supervisor: Supervisor) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while not ready():
        supervisor.check()
        if time.monotonic() > deadline:
            raise SetupError(f"The services did not become ready in {_START_SECONDS} s.")
        time.sleep(0.05)


def _is_ready(url: str) -> bool:
    """Not through urllib, which would send the request to a proxy if one is set."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=2)
    with suppress(OSError, http.client.HTTPException), closing(connection):
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    return False


def _announce(url: str, bound_to: str, settings: Settings) -> None:
    print(f"ISEbench is ready at {url}", flush=True)
    store = "the database of ISEBENCH_DATABASE_URL" if settings.database_url else settings.data_dir
    messages.print(f"The API reference is at {url}/docs\nResults are kept in {store}")
    if not ipaddress.ip_address(bound_to).is_loopback:
        messages.print("Anyone who can reach this port can read and submit runs.", style="yellow")
    messages.print("Press Ctrl-C to stop.")
