"""The outside programs: whether they are there, their versions, and running them."""

import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from isebench_worker.pipeline.errors import MachineError, RunError, ToolError
from isebench_worker.pipeline.limits import current_limits

CROSS = "riscv64-unknown-elf-"
GCC = f"{CROSS}gcc"

# These come from outside. A crash, such as SIGSEGV, would only come again.
_STOP_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
_MACHINE_FAULT = r"No space left on device|Disk quota exceeded|Input/output error|Killed signal"


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    verilator: str
    host_compiler: str


def is_installed(need: str) -> bool:
    """Whether there is a program of this name on PATH, or a file that matches this full path."""
    if need.startswith("/"):
        return any(Path("/").glob(need[1:]))
    return shutil.which(need) is not None


def require_tools(*purposes: str) -> None:
    """Check for the programs that system-tools.txt lists for these purposes."""
    table = files("isebench_worker").joinpath("system-tools.txt").read_text().splitlines()
    missing = {
        program: package
        for program, package, purpose in (row.split() for row in table if not row.startswith("#"))
        if purpose in purposes and not is_installed(program)
    }
    if missing:
        raise ToolError(
            f"ISEbench needs {', '.join(missing)}, not found on PATH. On Debian or Ubuntu: "
            f"sudo apt-get install {' '.join(missing.values())}"
        )


@cache
def toolchain() -> Toolchain:
    require_tools("run")
    found = Toolchain(*(call([p, "--version"]).splitlines()[0] for p in (GCC, "verilator", "g++")))
    if re.match(r"Verilator [0-4]\.", found.verilator):
        raise ToolError(
            f"ISEbench needs Verilator 5, and found {found.verilator}. "
            "Debian 12 and Ubuntu 24.04 have it; on older systems, use docker compose."
        )
    return found


def check_machine(what: str, status: int, printed: str) -> None:
    """Raise if a program failed through no fault of its input."""
    if -status in _STOP_SIGNALS:
        raise MachineError(f"{what} was stopped by {signal.Signals(-status).name}.")
    if fault := re.search(f"(?m)^.*({_MACHINE_FAULT}).*", printed):
        raise MachineError(f"{what} failed: {fault[0]}")


def call(command: Sequence[str], cwd: Path | None = None, failure: str = "") -> str:
    """Run a program and return all that it printed."""
    # A simulator's build serves every later run, so no one run's limits apply to it.
    limits = current_limits() if command[0] == GCC else None
    try:
        done = subprocess.run(
            limits.wrap(command) if limits else command,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=limits.seconds if limits else None,
        )
    except subprocess.TimeoutExpired:
        assert limits
        raise limits.too_slow("The compiler") from None
    if done.returncode != 0:
        check_machine(command[0], done.returncode, done.stdout)
        if limits:
            limits.check_memory("The compiler", done.stdout)
        lines = done.stdout.strip().splitlines() or [f"exit status {done.returncode}"]
        cause = next((x for x in lines if re.search(r"(?i)error|undefined|%warn", x)), lines[-1])
        raise RunError(
            f"{failure or command[0] + ' failed'}: {cause}",
            log=f"$ {shlex.join(command)}\n{done.stdout}",
        )
    return done.stdout
