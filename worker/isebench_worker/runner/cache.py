"""Builds that are kept under a digest of all that they depend on, and checked before each use."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import NamedTuple

from isebench_worker.runner.errors import Cancelled, MachineError
from isebench_worker.runner.quarantine import (
    QUARANTINE,
    cache_for,
    is_quarantined,
    is_untrusted,
    work_folder,
)

# The digest of each file of an entry. Its own time is that of the entry's last use.
_SEAL = ".seal.json"
# An entry that was used this lately is never evicted, since a run may be about to read it.
_IN_USE_SECONDS = 600
_TRIM_SECONDS = 60

# A file's inode, size and time of change. No write leaves them as they were.
_Identity = tuple[int, int, int]
_relied_on: ContextVar[dict[Path, _Identity] | None] = ContextVar("relied_on", default=None)
# Whether this process has added to the cache since it last trimmed it.
_grown = Event()


class Entry(NamedTuple):
    used_at: float
    size: int
    folder: Path


def cached_build(
    entry: Path,
    sources: Mapping[str, bytes],
    build: Callable[[Path], None],
    cancelled: Event | None = None,
) -> Path:
    """Return the folder `entry`, building it first if it is missing or damaged.

    `build` gets a folder that holds `sources` and an empty `out/`, which becomes `entry` by an
    atomic rename. Of several processes that want one entry, one builds and the others wait,
    unless they are `cancelled`.

    With a user's file among `sources`, the entry lies in the users' cache instead. An entry there
    is built in the sandbox.
    """
    entry = cache_for(entry.parent.parent, sources) / entry.parent.name / entry.name
    if is_intact(entry):
        with suppress(OSError):  # The cache may be read-only.
            os.utime(entry / _SEAL)
        return entry
    entry.parent.mkdir(parents=True, exist_ok=True)
    with _locked(entry, cancelled):
        if not is_intact(entry):
            # Not in the cache itself: Verilator's makefile refuses a path with a space in it.
            with work_folder(is_quarantined(entry)) as work:
                write_tree(work, sources)
                (work / "out").mkdir()
                build(work)
                _seal(work / "out")
                _publish(work / "out", entry)
                _grown.set()
            if not is_intact(entry):
                raise MachineError(f"{entry} was damaged as it was written.")
    return entry


def write_tree(root: Path, files: Mapping[str, bytes]) -> None:
    if is_untrusted(files) and not is_quarantined(root):
        raise RuntimeError(f"A user's files would lie in {root}, where no sandbox holds.")
    root.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if name.startswith("/") or ".." in name.split("/"):
            raise RuntimeError(f"{name} would lie outside {root}.")
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def is_entry(folder: str) -> bool:
    return os.path.isfile(f"{folder}/{_SEAL}")  # noqa: PTH113


def is_intact(entry: Path) -> bool:
    """Whether the entry is there, with each file as it was built. An unsealed folder is not."""
    try:
        digests = json.loads((entry / _SEAL).read_bytes())
        files = {entry / name: _identity(entry / name) for name in digests}
        if not files or [_fingerprint(*file) for file in files.items()] != list(digests.values()):
            return False
    except (OSError, ValueError, TypeError, AttributeError):
        return False
    if (relied_on := _relied_on.get()) is not None:
        relied_on.update(files | relied_on)
    return True


@contextmanager
def undisturbed() -> Iterator[None]:
    """Raises at its end if a build that this thread was given has changed since its check."""
    relied_on: dict[Path, _Identity] = {}
    token = _relied_on.set(relied_on)
    try:
        yield
    finally:
        _relied_on.reset(token)
        for path, identity in relied_on.items():
            if _identity(path) != identity:
                raise MachineError(f"{path} changed while it was in use.")


def entries(cache_dir: Path) -> Iterator[Entry]:
    """Only sealed folders count, so nothing else that is kept under `cache_dir` is at risk."""
    for folder in (*cache_dir.glob("*/*"), *cache_dir.glob(f"{QUARANTINE}/*/*")):
        if folder.suffix != ".lock":
            with suppress(OSError):
                yield Entry((folder / _SEAL).stat().st_mtime, _size(folder), folder)


def trim(cache_dir: Path, max_bytes: int) -> None:
    """Evict the entries that have gone unused for longest, until the rest fit. Users' go first."""
    found = sorted(entries(cache_dir), key=lambda entry: (not is_quarantined(entry.folder), entry))
    excess = sum(entry.size for entry in found) - max_bytes
    (impatient := Event()).set()
    for _, size, folder in found:
        if excess <= 0:
            break
        with suppress(OSError, Cancelled), _locked(folder, impatient):
            if time.time() - (folder / _SEAL).stat().st_mtime > _IN_USE_SECONDS:
                _remove(folder)
                folder.with_suffix(".lock").unlink(missing_ok=True)
                excess -= size


def trim_if_due(cache_dir: Path, max_mb: int) -> None:
    """After a new build, and at most once a minute among all who share the cache. Never fails."""
    if not _grown.is_set():
        return
    stamp = cache_dir / ".trimmed"
    with suppress(OSError):
        if not stamp.exists() or time.time() - stamp.stat().st_mtime > _TRIM_SECONDS:
            with suppress(OSError):  # A full disk is no reason not to.
                stamp.touch()
            _grown.clear()
            trim(cache_dir, max_mb << 20)


def _size(folder: Path | os.DirEntry[str]) -> int:
    """With `scandir`, which is several times quicker than `rglob` over thousands of entries."""
    with os.scandir(folder) as items:
        return sum(
            _size(item) if item.is_dir(follow_symlinks=False) else item.stat().st_size
            for item in items
        )


@contextmanager
def _locked(entry: Path, cancelled: Event | None = None) -> Iterator[None]:
    """Raises `Cancelled` rather than wait for another holder once `cancelled` is set."""
    from filelock import FileLock, Timeout  # Here, since a run from the cache takes no lock.

    try:
        held = FileLock(entry.with_suffix(".lock")).acquire(
            cancel_check=cancelled.is_set if cancelled else None
        )
    except Timeout:
        raise Cancelled from None
    with held:
        yield


def _seal(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file() and _SEAL not in path.name)
    digests = {
        path.relative_to(folder).as_posix(): _fingerprint(path, _identity(path)) for path in files
    }
    draft = folder / f"{_SEAL}.{os.urandom(8).hex()}"
    draft.write_text(json.dumps(digests))
    draft.rename(folder / _SEAL)


def _publish(built: Path, entry: Path) -> None:
    staged = entry.with_suffix(".new")
    try:
        _remove(entry)
        shutil.move(built, staged)
        staged.rename(entry)
    except shutil.Error as error:
        # It lists a failure for each file.
        raise OSError(f"Cannot write to {entry.parent}: {error.args[0][0][2]}") from None
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def _remove(entry: Path) -> None:
    """By way of a rename, so that nobody sees half an entry."""
    staged = entry.with_suffix(".new")
    shutil.rmtree(staged, ignore_errors=True)
    with suppress(FileNotFoundError):
        entry.rename(staged)
        shutil.rmtree(staged)


def _identity(path: Path) -> _Identity:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_ctime_ns


@lru_cache(maxsize=4096)
def _fingerprint(path: Path, _as_of: _Identity) -> str:
    """Its content, and whether it can be run. A file is read again only once it has changed."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return digest + ("x" if path.stat().st_mode & 0o100 else "")
