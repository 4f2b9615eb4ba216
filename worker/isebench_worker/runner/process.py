"""The one way to start a process: within limits, with its output capped, and ended as a tree.

One that starts in a folder with a user's files, or names one, is sandboxed. See quarantine.py.
"""

import os
import re
import selectors
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import IO, TYPE_CHECKING

from isebench_worker.runner.errors import Cancelled, MachineError, ProgramFailed, RunError
from isebench_worker.runner.limits import Limits, current_cancellation, current_limits
from isebench_worker.runner.quarantine import needs_sandbox

if TYPE_CHECKING:
    from isebench_worker.runner.sandbox.cell import Cell

MAX_OUTPUT_BYTES = 64 * 2**20
"""Many times the report of a simulation, which is the longest that a sound program prints."""

_POLL_SECONDS = 0.1
# In the environment of a process, and so of its descendants, even those that it has disowned.
_TREE = "ISEBENCH_PROCESS_TREE"
# These come from outside. A crash, such as SIGSEGV, would only come again.
_STOP_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
_MACHINE_FAULT = r"No space left on device|Disk quota exceeded|Input/output error|Killed signal"


@dataclass(frozen=True)
class Finished:
    status: int
    output: bytes
    errors: bytes
    """Empty if they were merged into `output`."""


def run_process(
    command: Sequence[str],
    what: str,
    *,
    cwd: Path | None = None,
    stdin: bytes = b"",
    merge_errors: bool = False,
    cancelled: Event | None = None,
    may_fork: bool = False,
) -> Finished:
    """Run a program to its end, under the thread's limits. `what` names it in messages.

    In the sandbox, it can start a process or a thread only if it `may_fork`.
    Raises if it meets a limit, is cancelled, or fails by a fault of the machine.
    """
    limits, tree, cell = current_limits(), os.urandom(8).hex(), None
    if needs_sandbox(command, cwd):
        cell = _cell(command, cwd, limits, may_fork)
        command, environment, limits = cell.command, cell.environment, cell.limits
    else:
        command, environment = (
            limits.wrap(command) if limits else command,
            {**os.environ, _TREE: tree},
        )
    # A file, so that nothing has to feed a pipe while the program runs.
    with tempfile.TemporaryFile() as source:
        source.write(stdin)
        source.seek(0)
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=environment,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merge_errors else subprocess.PIPE,
            start_new_session=cell is not None,
        )
    end = partial(cell.end, process.pid) if cell else partial(_kill_tree, process, tree)
    with process:
        try:
            cancelled = cancelled or current_cancellation()
            output, errors = _collect(process, what, end, cancelled, limits, cell)
        except BaseException:
            end()
            raise
    if cell:
        end()
        cell.check_files(what)
    if process.returncode != 0:
        printed = (output if merge_errors else errors).decode(errors="replace")
        check_machine(what, process.returncode, "" if cell and not cell.disk_is_full() else printed)
        if limits:
            limits.check_memory(what, printed)
    return Finished(process.returncode, output, errors)


def _cell(
    command: Sequence[str], cwd: Path | None, limits: Limits | None, may_fork: bool
) -> "Cell":
    # Imported here, since a built-in run needs none of it, and the launcher is built with `call`.
    from isebench_worker.runner.sandbox.cell import Cell
    from isebench_worker.runner.sandbox.launcher import launcher

    return Cell(launcher(), command, cwd, limits, may_fork)


def call(command: Sequence[str], cwd: Path | None = None, failure: str = "", what: str = "") -> str:
    """Run a tool and return all that it printed. Raises `ProgramFailed` unless it succeeds."""
    what = what or Path(command[0]).name
    done = run_process(command, what, cwd=cwd, merge_errors=True, may_fork=True)
    return fail_unless_ok(command, done.status, done.output, failure)


def fail_unless_ok(command: Sequence[str], status: int, output: bytes, failure: str = "") -> str:
    """`output` as text. Raises `ProgramFailed` for a status other than 0."""
    printed = output.decode(errors="replace")
    if status != 0:
        lines = printed.strip().splitlines() or [f"exit status {status}"]
        cause = next((x for x in lines if re.search(r"(?i)error|undefined|%warn", x)), lines[-1])
        log = f"$ {shlex.join(command)}\n{printed}"
        raise ProgramFailed(failure or f"{command[0]} failed", cause, lines, log)
    return printed


def run_harness(command: list[str], job: bytes, cancelled: Event | None = None) -> bytes:
    """Run a simulator on a job's memory, and return its report."""
    done = run_process(command, what := "The simulator", stdin=job, cancelled=cancelled)
    if done.status != 0:
        cause = (done.errors or done.output).decode(errors="replace").strip()[:500]
        raise RunError(f"{what} stopped with status {done.status}. {cause}".strip())
    return done.output


def check_machine(what: str, status: int, printed: str) -> None:
    """Raise if a program failed through no fault of its input."""
    if -status in _STOP_SIGNALS:
        raise MachineError(f"{what} was stopped by {signal.Signals(-status).name}.")
    for line in printed.splitlines():
        if re.search(_MACHINE_FAULT, line):
            raise MachineError(f"{what} failed: {line}")


def _collect(
    process: "subprocess.Popen[bytes]",
    what: str,
    end: Callable[[], None],
    cancelled: Event | None,
    limits: Limits | None,
    cell: "Cell | None",
) -> tuple[bytes, bytes]:
    """All that the process prints on its two streams, once it has ended."""
    start = watched = time.monotonic()
    most = min(MAX_OUTPUT_BYTES, cell.most_output) if cell else MAX_OUTPUT_BYTES
    printed: dict[IO[bytes] | None, bytearray] = {}
    with selectors.DefaultSelector() as open_pipes:
        for pipe in filter(None, (process.stdout, process.stderr)):
            open_pipes.register(pipe, selectors.EVENT_READ, printed.setdefault(pipe, bytearray()))
        while open_pipes.get_map() or process.returncode is None:
            if not open_pipes.get_map():
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
            elif not _read_some(open_pipes) and process.poll() is not None:
                end()  # What it left behind holds the pipes open.
            if sum(map(len, printed.values())) > most:
                raise RunError(f"{what} printed over {most >> 20} MiB, the limit.")
            if cell and time.monotonic() - watched > _POLL_SECONDS:
                cell.watch(process.pid, what)
                watched = time.monotonic()
            if cancelled and cancelled.is_set():
                raise Cancelled
            if limits and time.monotonic() - start > limits.seconds:
                raise limits.too_slow(what)
    return bytes(printed[process.stdout]), bytes(printed.get(process.stderr, b""))


def _read_some(open_pipes: selectors.BaseSelector) -> bool:
    """False if nothing came for a while."""
    ready = open_pipes.select(_POLL_SECONDS)
    for key, _ in ready:
        if chunk := os.read(key.fd, 2**16):
            key.data.extend(chunk)
        else:
            open_pipes.unregister(key.fileobj)
    return bool(ready)


def _kill_tree(process: "subprocess.Popen[bytes]", tree: str) -> None:
    """Not by a process group of its own, which Ctrl-C and a worker's supervisor would miss."""
    import psutil  # Here, since few runs ever need it.

    doomed = set() if process.poll() is not None else {psutil.Process(process.pid)}
    seen: set[psutil.Process] = set()
    # Each is stopped before its children are listed, so that none forks out of sight.
    while True:
        everyone = list(psutil.process_iter(["environ", "ppid"]))
        parents = {each.pid for each in seen}
        doomed |= {
            each
            for each in everyone
            if each.info["ppid"] in parents or (each.info["environ"] or {}).get(_TREE) == tree
        }
        if doomed == seen:
            break
        for each in doomed - seen:
            with suppress(psutil.Error):
                each.suspend()
        seen |= doomed
    for each in doomed:
        with suppress(psutil.Error):
            each.kill()
