"""A plug-in's files on their way to a server and back: as JSON, as a zip file or as a folder.

However they come, and whichever editor saved them, the same sources give the same digest.
"""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from isebench.catalog.plugin import HOMES
from isebench.schema.errors import SpecError
from isebench.schema.playground import MAX_FILES, MAX_PATH_LENGTH, MAX_SOURCE_BYTES
from isebench.schema.values.digest import digest_of
from isebench.schema.values.names import quote
from isebench.schema.values.text import decode

SUFFIXES = (".c", ".h", ".s", ".inc", ".sv", ".svh", ".v", ".vh", ".py", ".toml", ".md", ".txt")
"""Of the files that are kept, in any case. No build reads the last two."""
BARE_NAMES = ("copying", "license", "notice", "readme")
"""Kept too, so that a library's terms travel with it."""
MAX_DEPTH = 8
_MAX_ARCHIVE_ENTRIES = 20 * MAX_FILES
_STEP = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.+-]*")
_FIELD = "files"


@dataclass(frozen=True)
class Cleaned:
    files: dict[str, bytes]
    """UTF-8 with Unix line ends, by their paths below the manifests."""
    notices: list[str]

    @property
    def digest(self) -> str:
        return digest_of(self.files)

    @property
    def texts(self) -> dict[str, str]:
        return {path: data.decode() for path, data in self.files.items()}


class _Entry(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]
    """Called only once all paths and sizes have passed."""


def from_texts(texts: Mapping[str, str]) -> Cleaned:
    # Half of a surrogate pair is refused later, as not UTF-8.
    encoded = {path: text.encode(errors="surrogatepass") for path, text in texts.items()}
    return _folder([_Entry(path, len(b), partial(bytes, b)) for path, b in encoded.items()])


def from_zip(data: bytes) -> Cleaned:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(members := archive.infolist()) > _MAX_ARCHIVE_ENTRIES:
                raise _refusal(f"The archive has over {_MAX_ARCHIVE_ENTRIES:,} entries.")
            files = (each for each in members if not each.filename.endswith(("/", "\\")))
            return _folder([_Entry(m.filename, m.file_size, _reader(archive, m)) for m in files])
    except SpecError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise _refusal(f"This is not a zip file, or is a damaged one: {error}.") from None


def read_folder(folder: Path) -> Cleaned:
    """A plug-in's folder, or a zip file of one."""
    if folder.is_file():
        return from_zip(folder.read_bytes())
    entries, waiting = [], [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            name = path.relative_to(folder)
            if _is_hidden(path.name):
                continue
            if path.is_dir():
                if len(name.parts) > MAX_DEPTH + 1:
                    raise _refusal(f"{name.as_posix()} is over {MAX_DEPTH} folders deep.")
                waiting.append(path)
            elif path.is_file():
                entries.append(_Entry(name.as_posix(), path.stat().st_size, path.read_bytes))
        if len(entries) + len(waiting) > _MAX_ARCHIVE_ENTRIES:
            raise _refusal(f"{folder} has over {_MAX_ARCHIVE_ENTRIES:,} files.")
    return _folder(entries)


def to_zip(name: str, files: Mapping[str, bytes]) -> bytes:
    """It unpacks to the folder `name`. The same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            member = zipfile.ZipInfo(f"{name}/{path}")
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _reader(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Callable[[], bytes]:
    def read() -> bytes:
        name = quote(member.filename)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _refusal(f"{name} is a symbolic link. Put the file itself in the archive.")
        if member.flag_bits & 1:
            raise _refusal(f"{name} is encrypted. Make the archive without a password.")
        # Python unpacks the other methods without a bound on their size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _refusal(f"{name} is not compressed with Deflate, zip's usual method.")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)

    return read


def _folder(entries: list[_Entry]) -> Cleaned:
    by_steps = [(_steps(entry.path), entry) for entry in entries]
    visible = [(steps, entry) for steps, entry in by_steps if not any(map(_is_hidden, steps))]
    root = _root([steps for steps, _ in visible])
    kept: dict[str, _Entry] = {}
    others, outside = [], []
    for steps, entry in by_steps:
        inner = steps[len(root) :]
        if any(map(_is_hidden, steps)) or not _is_kept(steps[-1]):
            others.append(steps)
        elif steps[: len(root)] != root:
            outside.append("/".join(steps))
        elif kept.setdefault(path := _checked(inner), entry) is not entry:
            raise _refusal(f"{path} is given twice.")
    if len(kept) > MAX_FILES:
        raise _refusal(f"It has {len(kept):,} source files, and the limit is {MAX_FILES:,}.")
    if (size := sum(entry.size for entry in kept.values())) > MAX_SOURCE_BYTES:
        raise _refusal(f"It has {size:,} bytes of sources, and the limit is {MAX_SOURCE_BYTES:,}.")
    _check_distinct(kept)
    notices = [
        *_left_out([_shown(steps, root) for steps in others], "not a source file"),
        *_left_out(outside, "outside the plug-in's folder"),
    ]
    return Cleaned({path: _text(path, kept[path].read()) for path in sorted(kept)}, notices)


def _steps(path: str) -> tuple[str, ...]:
    slashed = path.strip().replace("\\", "/")
    steps = tuple(step for step in slashed.split("/") if step not in ("", "."))
    if not steps or ".." in steps or re.match(r"/|[A-Za-z]:", slashed):
        raise _refusal(f"{quote(path)} is not a path within the plug-in's folder.")
    return steps


def _is_hidden(name: str) -> bool:
    """Such as .git, __pycache__ and __MACOSX."""
    return name.startswith((".", "__"))


def _is_kept(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in SUFFIXES or name.lower() in BARE_NAMES


def _root(paths: Collection[tuple[str, ...]]) -> tuple[str, ...]:
    """The folder with the manifests. An archive usually has it inside a folder of its name."""
    homes = {steps[:-1] for steps in paths if steps[-1].lower() in HOMES}
    if not homes:
        near = [s[-1] for s in paths if s[-1].lower().removesuffix(".txt") in HOMES]
        hint = f" {near[0]} has a .txt too many, as Notepad adds." if near else ""
        raise _refusal(f"It has no manifest: none of {', '.join(HOMES)}.{hint}")
    root = min(homes, key=len)
    if other := [home for home in homes if home[: len(root)] != root]:
        names = " and ".join(quote("/".join(each)) for each in sorted([root, min(other)]))
        raise _refusal(f"It holds several plug-ins, such as {names}. Send one of them.")
    return root


def _checked(steps: tuple[str, ...]) -> str:
    """The path as it is stored. It goes into compilers' commands, Makefiles and archives."""
    *folders, name = steps
    path = "/".join([*folders, name.lower() if name.lower() in HOMES else name])
    if len(path) > MAX_PATH_LENGTH or len(folders) > MAX_DEPTH:
        limits = f"{MAX_PATH_LENGTH} characters and {MAX_DEPTH} folders"
        raise _refusal(f"{quote(path)} is too long. A path may have {limits}.")
    if not all(map(_STEP.fullmatch, steps)):
        rule = "ASCII letters, digits and _ . + -, and start with a letter, a digit or _"
        raise _refusal(f"{quote(path)} needs another name. A name may have {rule}.")
    return path


def _check_distinct(paths: Collection[str]) -> None:
    """So that the folder can be unpacked anywhere, also where case means nothing."""
    seen: dict[str, str] = {}
    for path in paths:
        if (first := seen.setdefault(path.lower(), path)) != path:
            raise _refusal(f"{first} and {path} differ only in case. Rename one.")
    for path in paths:
        for parent in PurePosixPath(path.lower()).parents:
            if file := seen.get(str(parent)):
                raise _refusal(f"{file} is a file, and also the folder of {path}.")


def _text(path: str, data: bytes) -> bytes:
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _refusal(f"{path}:{line}: This is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        cause = "It has a NUL, as a binary file has, or UTF-16 without a byte-order mark"
        raise _refusal(f"{path}: {cause}. Save the file as UTF-8.")
    return text.encode()


def _shown(steps: tuple[str, ...], root: tuple[str, ...]) -> str:
    """A hidden folder stands for all that is in it."""
    inner = steps[len(root) :] if steps[: len(root)] == root else steps
    hidden = next((index for index, step in enumerate(inner) if _is_hidden(step)), len(inner))
    return "/".join(inner[: hidden + 1])


def _left_out(paths: list[str], why: str) -> list[str]:
    names = sorted(set(paths))
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return [f"Left out as {why}: {', '.join(map(quote, names[:5]))}{more}."] if names else []


def _refusal(message: str) -> SpecError:
    return SpecError(_FIELD, message)
