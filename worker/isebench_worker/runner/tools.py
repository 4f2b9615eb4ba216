"""The outside programs: whether they are there, and their versions."""

import os
import re
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from isebench_worker.runner.errors import ToolError
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.runner.process import call

CROSS = "riscv64-unknown-elf-"
GCC = f"{CROSS}gcc"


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
    table = Path(__file__).parent.with_name("system-tools.txt").read_text().splitlines()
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
@limited(TOOL_LIMITS)
def toolchain() -> Toolchain:
    require_tools("run")
    programs = GCC, verilator_itself(), "g++"
    found = Toolchain(*(call([program, "--version"]).splitlines()[0] for program in programs))
    if re.match(r"Verilator [0-4]\.", found.verilator):
        raise ToolError(
            f"ISEbench needs Verilator 5, and found {found.verilator}. "
            "Debian 12 and Ubuntu 24.04 have it; on older systems, use docker compose."
        )
    return found


@cache
def verilator_itself() -> str:
    """`verilator` is a Perl script, which takes 50 ms to start the program beside it."""
    program = Path(shutil.which("verilator") or "verilator").resolve().with_name("verilator_bin")
    is_redirected = os.environ.keys() & {"VERILATOR_ROOT", "VERILATOR_BIN"}
    return str(program) if program.is_file() and not is_redirected else "verilator"
