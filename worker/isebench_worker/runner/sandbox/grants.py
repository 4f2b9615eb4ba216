"""What a sandboxed process may read and write: the toolchain, and what its command names."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import isebench
import isebench_worker
from isebench_worker.runner.cache import is_entry
from isebench_worker.runner.quarantine import OUTPUT_PREFIX, WORK_PREFIX

_SYSTEM = ("/bin", "/lib", "/lib64", "/etc/ld.so.cache")
# Within the prefix that a tool is installed in. A cross-compiler has a folder for its target.
_OF_A_PREFIX = (
    *("bin", "lib", "lib64", "libexec", "include", "*-*-elf", "*-linux-gnu"),
    *("share/verilator", "share/perl*"),
)
# Not a macro's value or another flag of the compiler's, in which a manifest has a say.
_PATH_IN_ARGUMENT = re.compile(r"(?:[a-z_]+=|--[a-z-]+=)?(/.*)", re.DOTALL)
_TEMPORARY = re.compile(rf".*?/(?:{WORK_PREFIX}|{OUTPUT_PREFIX})[^/]+", re.DOTALL)


def program_of(command: Sequence[str]) -> str:
    return command[0] if "/" in command[0] else shutil.which(command[0]) or command[0]


def readable(command: Sequence[str], cwd: Path | None) -> list[str]:
    """The toolchain, and each cached build that the command names or starts in."""
    program = program_of(command)
    named = _named([program, *command[1:]], cwd)
    builds = [each for path in named for each in (path, path.rpartition("/")[0]) if is_entry(each)]
    if program == sys.executable:
        return [*_system(), *_python(), *builds]
    return [*_system(), *(() if "/" in command[0] else _installed_with(program)), *builds]


def writable(command: Sequence[str], cwd: Path | None) -> list[str]:
    """Each temporary folder that was made for it, and that the command names or starts in."""
    found = map(_TEMPORARY.match, _named(command, cwd))
    return list(dict.fromkeys(each[0] for each in found if each))


def environment(command: Sequence[str], temporary: str | None) -> dict[str, str]:
    """Nothing of the worker's but where its tools are."""
    folders = dict.fromkeys(
        [program_of(command).rpartition("/")[0] or "/usr/bin", "/usr/bin", "/bin"]
    )
    own = {"PATH": ":".join(folders), "LC_ALL": "C", "OPENBLAS_NUM_THREADS": "1"}
    if root := os.environ.get("VERILATOR_ROOT"):
        own["VERILATOR_ROOT"] = root
    return own | ({"TMPDIR": temporary} if temporary else {})


def _named(command: Sequence[str], cwd: Path | None) -> list[str]:
    found = map(_PATH_IN_ARGUMENT.fullmatch, command)
    paths = [*([cwd.absolute()] if cwd else []), *(each[1] for each in found if each)]
    return [os.path.normpath(path) for path in paths]


@cache
def _system() -> list[str]:
    """The host compiler also reads Verilator's headers, wherever that is installed."""
    verilator = _installed_with(shutil.which("verilator") or "/usr/bin/verilator")
    root = filter(None, [os.environ.get("VERILATOR_ROOT")])
    return list(dict.fromkeys([*_SYSTEM, *_in_prefix(Path("/usr")), *verilator, *root]))


@cache
def _installed_with(program: str) -> list[str]:
    prefix = Path(program).resolve().parent.parent
    return _in_prefix(prefix) if Path(program).is_absolute() and prefix != Path("/usr") else []


def _in_prefix(prefix: Path) -> list[str]:
    return [str(path) for pattern in _OF_A_PREFIX for path in prefix.glob(pattern)]


@cache
def python_path() -> list[str]:
    """Where a child Python finds its library, the installed packages and ours."""
    names = ("stdlib", "platstdlib", "purelib", "platlib")
    ours = (str(Path(package.__path__[0]).parent) for package in (isebench, isebench_worker))
    packages = (each for each in sys.path if each.endswith(("site-packages", "dist-packages")))
    return list(dict.fromkeys([*map(sysconfig.get_path, names), *ours, *packages]))


@cache
def _python() -> list[str]:
    return [sys.executable, f"{sys.prefix}/pyvenv.cfg", f"{sys.base_prefix}/lib", *python_path()]
