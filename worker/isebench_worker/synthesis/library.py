"""Finds the cell library: a user's Liberty file, or the default one from Debian."""

import codecs
import hashlib
import json
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from isebench.figures.energy_model import Macro
from isebench.schema.values.digest import digest_of
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.errors import ProgramFailed, RunError
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.runner.process import call
from isebench_worker.synthesis.cells import Library

_PACKAGE = "qflow-tech-osu018"
_IN_POOL = f"pool/main/q/qflow/{_PACKAGE}_1.3.17+dfsg.1-3_all.deb"
_PACKAGE_DIGEST = "64fae4bebbbd6a849c8c87c8e86d5fe137df44a1ea7715dcd59d11c720019428"
_FILE = "usr/share/qflow/tech/osu018/osu018_stdcells.lib"
DEFAULT_DIGEST = "86f79b2000f1ac46715a9f6dfd5f5a596906418e9ee8a8611077bbaaad3de4e9"
_ADVICE = (
    f"Run `sudo apt-get update` and try again, install Debian's {_PACKAGE}, "
    "or name a Liberty file with --liberty."
)


def load_library(cache_dir: Path, liberty: Path | None = None) -> Library:
    text, found = _read(cache_dir, liberty or default_liberty(cache_dir), "reader")
    return Library.model_validate_json(found).model_copy(update={"text": text})


def load_macros(cache_dir: Path, paths: Iterable[Path]) -> list[Macro]:
    """The SRAMs in these Liberty files, the smallest first."""
    found = (json.loads(_read(cache_dir, path, "macros")[1]) for path in paths)
    macros = {macro["name"]: Macro.model_validate(macro) for each in found for macro in each}
    return sorted(macros.values(), key=lambda macro: macro.bytes)


def _read(cache_dir: Path, path: Path, program: str) -> tuple[bytes, bytes]:
    """The file, and the JSON that a program in liberty/ makes of it."""
    try:
        text = path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    except OSError as error:
        raise RunError(f"Cannot read the Liberty file {path}: {error.strerror}.") from error

    @limited(TOOL_LIMITS)
    def build(work: Path) -> None:
        files = [str(work / "cells.lib"), str(work / "out/cells.json")]
        try:
            call([sys.executable, "-m", f"{__package__}.liberty.{program}", *files])
        except ProgramFailed as error:
            raise RunError(f"{path} {error.cause}.") from error

    code = (f"liberty/{program}.py", "liberty/syntax.py", "cells.py")
    key = digest_of(text, *((Path(__file__).parent / name).read_bytes() for name in code))
    entry = cached_build(cache_dir / "libraries" / key[:24], {"cells.lib": text}, build)
    return text, (entry / "cells.json").read_bytes()


def default_liberty(cache_dir: Path) -> Path:
    """OSU's 180 nm cells. Unpacking the package alone needs no root, and none of qflow."""
    if _is_default(installed := Path("/") / _FILE):
        return installed

    @limited(TOOL_LIMITS)
    def fetch(work: Path) -> None:
        failure = f"Cannot fetch the default cell library, {_PACKAGE}"
        if not (shutil.which("apt-get") and shutil.which("dpkg")):
            raise RunError(
                f"{failure}: this system has no apt-get. Take {installed.name} from that Debian "
                "package, and name it with --liberty."
            )
        try:
            _download(work, failure)
            for archive in work.glob("*.deb"):
                call(["dpkg", "-x", archive.name, "unpacked"], work, failure)
        except RunError as error:
            raise RunError(f"{str(error).rstrip('.')}. {_ADVICE}", error.log) from error
        if not _is_default(work / "unpacked" / _FILE):
            raise RunError(
                f"{failure}: its {installed.name} is not the one that the shipped figures are "
                "for. To use it all the same, name it with --liberty."
            )
        shutil.copy(work / "unpacked" / _FILE, work / "out")

    return cached_build(cache_dir / "libraries" / DEFAULT_DIGEST[:24], {}, fetch) / installed.name


def _download(work: Path, failure: str) -> None:
    """Debian 13 has dropped the package, but its mirrors still hold Debian 12's."""
    try:
        call(["apt-get", "download", _PACKAGE], work, failure)
    except RunError:
        sources = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
        for mirror in sorted(set(call(sources, work, failure).split())):
            fetch = ["download-file", mirror + _IN_POOL, "cells.deb", f"SHA256:{_PACKAGE_DIGEST}"]
            with suppress(RunError):
                call(["/usr/lib/apt/apt-helper", *fetch], work, failure)
                return
        raise


def _is_default(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == DEFAULT_DIGEST
