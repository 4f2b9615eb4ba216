"""Real servers on this machine, for the tests and the benchmarks."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ISEBENCH = (sys.executable, "-P", "-m", "isebench_worker")


def wait_until(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.02)


@contextmanager
def running(command: Sequence[str | Path], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """A process that gets Ctrl-C on the way out."""
    with subprocess.Popen(command, text=True, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(30)
            finally:
                process.kill()


@dataclass
class Stack:
    url: str
    process: "subprocess.Popen[str]"


@contextmanager
def stack(
    data: Path,
    *options: str,
    environment: Mapping[str, str] | None = None,
    command: Sequence[str | Path] = ISEBENCH,
) -> Iterator[Stack]:
    """`isebench up` on a free port."""
    data.mkdir(parents=True, exist_ok=True)
    up: list[str | Path] = [*command, "up", "--port=0", f"--data={data}", *options]
    variables = {**os.environ, **(environment or {})}
    with running(up, stdout=subprocess.PIPE, env=variables, cwd=data) as process:
        line = process.stdout.readline() if process.stdout else ""
        if "ready at" not in line:
            raise RuntimeError("`isebench up` did not start; its messages are above")
        yield Stack(line.split()[-1], process)


@contextmanager
def redis() -> Iterator[str]:
    """Yields its URL."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "redis.sock")
        command = ["redis-server", "--port", "0", "--unixsocket", str(socket), "--save", ""]
        with running(command, cwd=folder, stdout=subprocess.DEVNULL):
            wait_until(socket.exists, "Redis")
            yield f"unix://{socket}"


@contextmanager
def postgresql() -> Iterator[Callable[[str], str]]:
    """Yields a function that creates a database of the given name and returns its URL."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
    with tempfile.TemporaryDirectory() as folder:
        options: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        initdb = ["-D", "data", "-U", "isebench", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run([programs / "initdb", *initdb], check=True, **options)
        client = ["-h", folder, "-U", "isebench"]

        def create(name: str) -> str:
            subprocess.run([programs / "createdb", *client, name], check=True)
            return f"postgresql://isebench@/{name}?host={folder}"

        server = ["-D", "data", "-k", folder, "-h", "", "-F", "-c", "timezone=Asia/Tokyo"]
        with running([programs / "postgres", *server], stderr=subprocess.DEVNULL, **options):
            ping: list[str | Path] = [programs / "pg_isready", "-q", *client]
            wait_until(lambda: subprocess.run(ping).returncode == 0, "PostgreSQL")
            yield create
