"""Builds the program that confines a process, and finds out whether this machine lets it."""

import platform
from functools import cache
from pathlib import Path
from typing import NamedTuple

from isebench.schema.values.digest import digest_of
from isebench.settings import Settings
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.errors import RunError, ToolError
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.runner.process import call, run_process
from isebench_worker.runner.sandbox import cell, syscalls

_SOURCE = "confine.c"
_COMPILE = ("g++", "-x", "c", "-D_GNU_SOURCE", "-O1", "-Wall", "-Wextra", _SOURCE)
_ADVICE = {
    "Landlock: Operation not supported": "Add landlock to the kernel's lsm= parameter.",
    "Landlock": "It needs Linux 5.13 or later with Landlock, and of Docker, 23 or later.",
    "seccomp": "It needs a kernel with seccomp filters.",
}


class Probe(NamedTuple):
    abi: int | None
    """The version of Landlock that is used."""
    fault: str | None


def launcher() -> Path:
    """The folder that a `Cell` needs. Raises `ToolError` where the sandbox does not work."""
    require_sandbox()
    return _built()


def require_sandbox() -> None:
    if fault := sandbox_fault():
        raise ToolError(fault)


def sandbox_fault() -> str | None:
    """Why this machine must refuse a user's sources, if so. Only the first call takes time."""
    return probe().fault


@cache
@limited(TOOL_LIMITS)
def probe() -> Probe:
    try:
        trial = cell.Cell(_built(), [], None, None, may_fork=False)
        done = run_process(trial.command, "The sandbox", merge_errors=True)
    except RunError as error:
        cause = str(error)
    else:
        if done.status == 0:
            return Probe(int(done.output), None)
        printed = done.output.decode(errors="replace").strip()
        advice = next((text for start, text in _ADVICE.items() if printed.startswith(start)), "")
        cause = f"{printed}. {advice}"
    return Probe(None, f"This machine cannot sandbox a user's sources. {cause}".strip())


@cache
def _recipe() -> tuple[Path, dict[str, bytes]]:
    source = {_SOURCE: Path(__file__).with_name(_SOURCE).read_bytes()}
    machine = platform.machine(), platform.libc_ver()
    key = digest_of(source, _COMPILE, Path(syscalls.__file__).read_bytes(), machine)
    return Settings().cache_dir / "sandbox" / key[:24], source


def _built() -> Path:
    @limited(TOOL_LIMITS)
    def build(work: Path) -> None:
        call([*_COMPILE, "-o", f"out/{cell.PROGRAM}"], work, "Its launcher did not build")
        try:
            for may_fork, name in cell.FILTERS.items():
                syscalls.write_filter(work / "out" / name, may_fork)
        except RuntimeError as error:
            raise ToolError(f"{error}. On Debian or Ubuntu, install libseccomp2.") from error

    return cached_build(*_recipe(), build)
