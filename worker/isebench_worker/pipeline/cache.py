"""Builds that are kept under a digest of all that they depend on."""

import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock


def cached_build(entry: Path, sources: Mapping[str, bytes], build: Callable[[Path], None]) -> Path:
    """Return the folder `entry`, building it first if it is not there.

    `build` gets a folder that holds `sources` and an empty `out/`, which becomes `entry` by an
    atomic rename. Of several processes that want one entry, one builds and the others wait.
    """
    if entry.is_dir():
        return entry
    entry.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(entry.with_suffix(".lock")):
        if not entry.is_dir():
            # Not in the cache itself: Verilator's makefile refuses a path with a space in it.
            with tempfile.TemporaryDirectory(prefix="isebench-build-") as folder:
                work = Path(folder)
                write_tree(work, sources)
                (work / "out").mkdir()
                build(work)
                staged = entry.with_suffix(".new")
                shutil.rmtree(staged, ignore_errors=True)
                shutil.move(work / "out", staged)
            staged.rename(entry)
    return entry


def write_tree(root: Path, files: Mapping[str, bytes]) -> None:
    root.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
