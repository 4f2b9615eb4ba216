"""The folders that may hold a user's files, and what is made from them.

`write_tree` puts such files nowhere else, and `run_process` sandboxes every process that starts in
one of these folders or names one. So no caller has to ask for the sandbox, and none can forget to.
"""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from isebench.catalog.sources import Untrusted

QUARANTINE = "isebench-untrusted"
"""The name of the users' part of the cache. That of a temporary folder starts with it."""
WORK_PREFIX = f"{QUARANTINE}-"
OUTPUT_PREFIX = "isebench-output-"


def is_untrusted(files: Mapping[str, bytes]) -> bool:
    return any(isinstance(data, Untrusted) for data in files.values())


def is_quarantined(path: Path | str) -> bool:
    return f"/{QUARANTINE}" in f"/{path}"


def needs_sandbox(command: Sequence[str], cwd: Path | None) -> bool:
    return any(map(is_quarantined, (cwd or "", *command)))


def cache_for(cache_dir: Path, files: Mapping[str, bytes]) -> Path:
    """The cache of builds from these files. No built-in run looks in that of the users."""
    return users_cache(cache_dir) if is_untrusted(files) else cache_dir


def users_cache(cache_dir: Path) -> Path:
    return cache_dir if is_quarantined(cache_dir) else cache_dir / QUARANTINE


@contextmanager
def work_folder(untrusted: bool) -> Iterator[Path]:
    """An empty folder. If `untrusted`, a process that starts in it or names it is sandboxed."""
    with tempfile.TemporaryDirectory(prefix=WORK_PREFIX if untrusted else "isebench-build-") as it:
        yield Path(it)


@contextmanager
def output_folder() -> Iterator[Path]:
    """An empty folder, in which a process that names it may write, sandboxed or not."""
    with tempfile.TemporaryDirectory(prefix=OUTPUT_PREFIX) as folder:
        yield Path(folder)
