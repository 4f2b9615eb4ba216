"""Finds Clang: the system's, or else Debian's packages, unpacked into the cache without root."""

import re
import shutil
from functools import cache
from pathlib import Path

from isebench_worker.build.progress import building
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.runner.process import call

CLANG = "clang-19"
"""The program and its package. Debian 12 and 13 and Ubuntu 24.04 all have this version."""

_FAILURE = f"Cannot fetch {CLANG}"
_ADVICE = f"On the worker's machine, run: sudo apt-get update && sudo apt-get install {CLANG}"
_HOME = "usr/lib/llvm-19"
# Its libraries, so that they need no place on the loader's path.
_LAUNCHER = """#!/bin/sh
home=${0%/*}
LD_LIBRARY_PATH=$home/lib exec "$home/bin/clang" "$@"
"""


def clang_program(cache_dir: Path) -> str:
    if found := shutil.which(CLANG):
        return found
    return str(cached_build(cache_dir / "tools" / CLANG, {}, _fetch) / CLANG)


def clang_version(cache_dir: Path) -> str:
    return _version(clang_program(cache_dir))


def clang_flags(xlen: int) -> list[str]:
    """GNU ld 2.40 knows neither the relocations of Clang's DWARF 5 nor its table of addresses."""
    return [f"--target=riscv{xlen}-unknown-elf", "-fdebug-default-version=4", "-fno-addrsig"]


@cache
@limited(TOOL_LIMITS)
def _version(program: str) -> str:
    return call([program, "--version"]).splitlines()[0]


@limited(TOOL_LIMITS)
def _fetch(work: Path) -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg")):
        raise RunError(f"{_FAILURE}: this system has no apt-get. Put {CLANG} on PATH.")
    with building("Installing Clang", ["Downloading its packages", "Unpacking them"]) as next_step:
        try:
            asked = ["apt-get", "--simulate", "--no-install-recommends", "install", CLANG]
            lacking = re.findall(r"^Inst (\S+)", call(asked, work, _FAILURE), re.MULTILINE)
            call(["apt-get", "download", *lacking], work, _FAILURE)
            next_step()
            for archive in work.glob("*.deb"):
                call(["dpkg", "-x", archive.name, "unpacked"], work, _FAILURE)
            _keep_the_compiler(work / "unpacked", work / "out")
            call([str(work / "out" / CLANG), "--version"], work, _FAILURE)
        except (RunError, OSError) as error:
            log = error.log if isinstance(error, RunError) else ""
            raise RunError(f"{str(error).rstrip('.')}. {_ADVICE}", log) from error


def _keep_the_compiler(unpacked: Path, out: Path) -> None:
    """The program, its own headers and the shared libraries that the system lacks."""
    roots = (unpacked, Path("/"))
    for part in ("bin/clang", "lib/clang/19/include"):
        source = next((path for root in roots if (path := root / _HOME / part).exists()), None)
        if source is None:
            raise RunError(f"{_FAILURE}: its packages have no {_HOME}/{part}")
        (out / part).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, out / part)
    # Under the names that the loader asks for, and of each only one copy.
    libraries = [*unpacked.glob(f"{_HOME}/lib/*.so.*"), *unpacked.glob("usr/lib/*-gnu*/*.so.*")]
    for library in libraries:
        if library.exists() and not (kept := out / "lib" / library.name).exists():
            kept.hardlink_to(library.resolve())
    (out / CLANG).write_text(_LAUNCHER)
    (out / CLANG).chmod(0o755)
