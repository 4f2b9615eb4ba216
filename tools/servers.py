"""Real servers on this machine, for the tests and the benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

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


def family(process_id: int) -> list[psutil.Process]:
    """A process, then all its descendants."""
    process = psutil.Process(process_id)
    return [process, *process.children(recursive=True)]


def kill(processes: Sequence[psutil.Process]) -> None:
    """With SIGKILL. Some may have ended already."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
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
    **popen: Any,
) -> Iterator[Stack]:
    """`isebench up` on a free port."""
    data.mkdir(parents=True, exist_ok=True)
    with _serving(
        [*command, "up", f"--data={data}", *options], environment, data, **popen
    ) as started:
        yield started


@contextmanager
def api(
    environment: Mapping[str, str], *options: str, command: Sequence[str] = ISEBENCH, **popen: Any
) -> Iterator[Stack]:
    """`isebench api` on a free port."""
    with _serving([*command, "api", *options], environment, None, **popen) as started:
        yield started


@contextmanager
def _serving(
    command: Sequence[str | Path],
    environment: Mapping[str, str] | None,
    cwd: Path | None,
    **popen: Any,
) -> Iterator[Stack]:
    popen |= {"stdout": subprocess.PIPE, "env": {**os.environ, **(environment or {})}, "cwd": cwd}
    with running([*command, "--port=0"], **popen) as process:
        line = process.stdout.readline() if process.stdout else ""
        if " at http" not in line:
            raise RuntimeError("ISEbench did not start; its messages are above")
        yield Stack(line.split()[-1], process)


@dataclass
class Server:
    """A server that can be stopped, and started again at the same address."""

    command: Sequence[str | Path]
    is_ready: Callable[[], object]
    options: Mapping[str, Any]
    _running: ExitStack = field(default_factory=ExitStack)

    def start(self) -> None:
        self.process = self._running.enter_context(running(self.command, **self.options))
        wait_until(self.is_ready, str(self.command[0]))

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        self.process.send_signal(how)
        self._running.close()

    @contextmanager
    def started(self) -> Iterator["Server"]:
        with self._running:
            self.start()
            yield self


def accepts(address: Path | tuple[str, int]) -> bool:
    unix = isinstance(address, Path)
    with socket.socket(socket.AF_UNIX if unix else socket.AF_INET) as probe:
        return probe.connect_ex(str(address) if isinstance(address, Path) else address) == 0


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def redis(*options: str, prefix: Sequence[str] = ()) -> Iterator[str]:
    """Yields its URL. `prefix` is a command to run it under."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "redis.sock")
        command = [*prefix, "redis-server", "--port", "0", "--unixsocket", str(path), "--save", ""]
        quiet = {"cwd": folder, "stdout": subprocess.DEVNULL}
        with Server([*command, *options], lambda: accepts(path), quiet).started():
            yield f"unix://{path}"


@dataclass
class PostgreSQL:
    server: Server
    programs: Path
    folder: str

    def __call__(self, name: str) -> str:
        """Create a database, and return its URL."""
        createdb = self.programs / "createdb"
        subprocess.run([createdb, "-h", self.folder, "-U", "isebench", name], check=True)
        return f"postgresql://isebench@/{name}?host={self.folder}"


@contextmanager
def postgresql(
    *options: str, prefix: Sequence[str] = (), within: Path | None = None
) -> Iterator[PostgreSQL]:
    """It trusts every client that reaches it, which without `options` is by a private socket."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
    with tempfile.TemporaryDirectory(dir=within) as folder:
        quiet: dict[str, Any] = {"cwd": folder, "stdout": subprocess.DEVNULL}
        user = []
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
        initdb = ["-D", "data", "-U", "isebench", "-A", "trust", "-E", "UTF8", "--locale=C", "-N"]
        subprocess.run([*user, programs / "initdb", *initdb], check=True, **quiet)
        Path(folder, "data/pg_hba.conf").write_text(
            "local all all trust\nhost all all samenet trust\n"
        )

        settings = ["-D", "data", "-k", folder, "-h", "", "-F", "-c", "timezone=Asia/Tokyo"]
        ping: list[str | Path] = [programs / "pg_isready", "-q", "-h", folder, "-U", "isebench"]
        server = Server(
            [*prefix, *user, programs / "postgres", *settings, *options],
            lambda: subprocess.run(ping).returncode == 0,
            quiet | {"stderr": subprocess.DEVNULL},
        )
        with server.started():
            yield PostgreSQL(server, programs, folder)
