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
_PATH_IN_ARGUMENT = re.compile(r"(?:-[A-Za-z]+|[\w-]+=)?(/.*)", re.DOTALL)


def program_of(command: Sequence[str]) -> str:
    return shutil.which(command[0]) or command[0]


def readable(command: Sequence[str], cwd: Path | None) -> list[Path]:
    """The toolchain, and each cached build that the command names or starts in."""
    program = program_of(command)
    named = _named([program, *command[1:]], cwd)
    builds = [folder for path in named for folder in (path, path.parent) if is_entry(folder)]
    if program == sys.executable:
        return [*_system(), *_python(), *builds]
    is_tool = "/" not in command[0]
    return [*_system(), *(_installed_with(program) if is_tool else ()), *builds]


def writable(command: Sequence[str], cwd: Path | None) -> list[Path]:
    """Each temporary folder that was made for it, and that the command names or starts in."""
    folders = (
        folder
        for path in _named(command, cwd)
        for folder in (path, *path.parents)
        if folder.name.startswith((WORK_PREFIX, OUTPUT_PREFIX)) and folder.is_dir()
    )
    return list(dict.fromkeys(folders))


def environment(command: Sequence[str], temporary: Path | None) -> dict[str, str]:
    """Nothing of the worker's but where its tools are."""
    folders = dict.fromkeys([str(Path(program_of(command)).parent), "/usr/bin", "/bin"])
    own = {"PATH": ":".join(folders), "LC_ALL": "C", "OPENBLAS_NUM_THREADS": "1"}
    if root := os.environ.get("VERILATOR_ROOT"):
        own["VERILATOR_ROOT"] = root
    return own | ({"TMPDIR": str(temporary)} if temporary else {})


def _named(command: Sequence[str], cwd: Path | None) -> list[Path]:
    found = (_PATH_IN_ARGUMENT.fullmatch(each) for each in command)
    paths = [*([cwd.absolute()] if cwd else []), *(each[1] for each in found if each)]
    return [Path(os.path.normpath(path)) for path in paths]


@cache
def _system() -> list[Path]:
    """The host compiler also reads Verilator's headers, wherever that is installed."""
    verilator = _installed_with(shutil.which("verilator") or "/usr/bin/verilator")
    root = [Path(root)] if (root := os.environ.get("VERILATOR_ROOT")) else []
    return list(dict.fromkeys([*map(Path, _SYSTEM), *_in_prefix(Path("/usr")), *verilator, *root]))


@cache
def _installed_with(program: str) -> list[Path]:
    prefix = Path(program).resolve().parent.parent
    return [] if prefix == Path("/usr") else _in_prefix(prefix)


def _in_prefix(prefix: Path) -> list[Path]:
    return [path for pattern in _OF_A_PREFIX for path in prefix.glob(pattern)]


@cache
def python_path() -> list[str]:
    """Where a child Python finds its library, the installed packages and ours."""
    names = ("stdlib", "platstdlib", "purelib", "platlib")
    ours = (str(Path(package.__path__[0]).parent) for package in (isebench, isebench_worker))
    packages = (each for each in sys.path if each.endswith(("site-packages", "dist-packages")))
    return list(dict.fromkeys([*map(sysconfig.get_path, names), *ours, *packages]))


@cache
def _python() -> list[Path]:
    itself = [Path(sys.executable), Path(sys.prefix, "pyvenv.cfg"), Path(sys.base_prefix, "lib")]
    return [*itself, *map(Path, python_path())]
