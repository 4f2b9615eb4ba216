"""Reads a folder of plug-ins into the catalog, and again when it changes."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from isebench.catalog.catalog import Catalog, default_catalog, load_catalog
from isebench.catalog.plugin import HOMES, Plugin
from isebench.schema.errors import ManifestError
from isebench.schema.values.text import decode

MAX_PLUGIN_BYTES = 8 * 2**20
# What a build can read. Waveforms, images and objects beside them are passed over.
_SUFFIXES = {".toml", ".py", ".sv", ".svh", ".v", ".vh", ".c", ".h", ".s", ".inc"}
_UP = re.compile(rb"""["'] *(?:\.\.[/\\]+)+([^/\\"'\n]+)""")

_Files = tuple[tuple[Path, int, int, int], ...]
_State = tuple[tuple[Path, _Files | str], ...]
"""Each plug-in's folder, with its files or with why they cannot be listed."""


def load_plugins(folder: Path, check: Callable[[Catalog], None]) -> Catalog:
    """The same object for as long as nothing in the folder changes.

    A plug-in is left out if `check` raises `ManifestError` for the catalog with it.
    """
    return _load(_state(folder.resolve()), check)


def is_plugin_folder(folder: Path) -> bool:
    """False for one that cannot be read, which `load_plugins` reports."""
    try:
        return any(path.name.lower() in HOMES for path in _entries(folder))
    except OSError:
        return False


def _entries(folder: Path) -> list[Path]:
    # A volume of its own has a lost+found that only root may read.
    hidden = (".", "__", "lost+found")
    return sorted(path for path in folder.iterdir() if not path.name.startswith(hidden))


def _sources(folder: Path, depth: int = 8) -> Iterator[tuple[Path, int, int, int]]:
    for path in _entries(folder):
        # An editor may be replacing the file just now.
        with suppress(FileNotFoundError):
            if path.is_dir() and depth:
                yield from _sources(path, depth - 1)
            elif path.suffix.lower() in _SUFFIXES and path.is_file():
                status = path.stat()
                yield path, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _state(folder: Path) -> _State:
    try:
        members = [folder] if is_plugin_folder(folder) else [*filter(Path.is_dir, _entries(folder))]
    except OSError as error:
        return ((folder, _unreadable(folder, error)),)
    return tuple((member, _files_of(member)) for member in members)


def _files_of(folder: Path) -> _Files | str:
    try:
        return tuple(_sources(folder))
    except OSError as error:
        return _unreadable(folder, error)


def _unreadable(folder: Path, error: OSError) -> str:
    """Named from the folder down, since anyone may read the catalog."""
    name = Path(error.filename or folder).relative_to(folder.parent)
    return f"{name.as_posix()} cannot be read: {error.strerror}."


def _read(folder: Path, sources: _Files | str) -> Plugin:
    if isinstance(sources, str):
        return Plugin(folder, {}, sources)
    if sum(size for _, size, *_ in sources) > MAX_PLUGIN_BYTES:
        return Plugin(
            folder, {}, f"{folder.name} has over {MAX_PLUGIN_BYTES >> 20} MiB of sources."
        )
    files = {}
    for path, *_ in sources:
        name = path.relative_to(folder)
        name = name.with_name(name.name.lower()) if name.name.lower() in HOMES else name
        try:
            data = path.read_bytes()
        except OSError as error:
            return Plugin(folder, {}, f"{folder.name}/{name}: {error.strerror}.")
        # Verilator and the assembler stumble over a byte-order mark, and all of them over UTF-16.
        with suppress(UnicodeDecodeError):
            data = decode(data).encode()
        files[name.as_posix()] = data
    plugin = Plugin(folder, files)
    if not plugin.homes:
        return replace(plugin, problem=f"{folder.name} has none of {', '.join(HOMES)}.")
    return plugin


def _with_siblings(found: Mapping[Path, Plugin]) -> dict[Path, Plugin]:
    """Each with the sources of the folders that it names. One that only lends is no plug-in."""
    lenders = {
        folder.name: {path: data for path, data in each.files.items() if not path.endswith(".toml")}
        for folder, each in found.items()
    }
    named = {folder: _folders_named(plugin) & lenders.keys() for folder, plugin in found.items()}
    lent = set().union(*named.values())
    return {
        folder: replace(plugin, borrowed={name: lenders[name] for name in sorted(named[folder])})
        for folder, plugin in found.items()
        if plugin.homes or not (folder.name in lent and plugin.files)
    }


def _folders_named(plugin: Plugin) -> set[str]:
    """The NAME of each path `../NAME` in its manifests."""
    manifests = (data for path, data in plugin.files.items() if path.rpartition("/")[2] in HOMES)
    return {name.decode(errors="replace") for data in manifests for name in _UP.findall(data)}


@lru_cache(maxsize=4)
def _load(state: _State, check: Callable[[Catalog], None]) -> Catalog:
    """Each plug-in is tried on top of those that loaded, so a broken one takes no other down."""
    found = _with_siblings({folder: _read(folder, sources) for folder, sources in state})
    first_named = {plugin.name: folder for folder, plugin in reversed(found.items())}
    for folder, plugin in found.items():
        if (first := first_named[plugin.name]) != folder:
            found[folder] = replace(plugin, problem=f"{folder.name} is named like {first.name}.")

    files, waiting = default_catalog().sources, [p for p in found.values() if not p.problem]
    # One may need another, so go round until none is added.
    while waiting:
        failed = []
        for plugin in waiting:
            try:
                check(trial := load_catalog(plugin.mounted(files)))
                files, found[plugin.folder] = trial.sources, plugin
            except ManifestError as error:
                failed.append(plugin)
                found[plugin.folder] = replace(plugin, problem=str(error))
        waiting = failed if len(failed) < len(waiting) else []

    plugins = list(found.values())
    for each in found.values():
        plugins = [replace(p, problem=p.problem and each.as_typed(p.problem)) for p in plugins]
    return load_catalog(files, plugins)
