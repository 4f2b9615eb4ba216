"""Finds the manifests among a tree's files, and parses them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, TypeVar

from pydantic import Field

from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.base import Manifest
from isebench.catalog.manifests.core import Core, Preset
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.manifests.library import Library, library_part
from isebench.catalog.manifests.precedence import Displaced, Precedence
from isebench.catalog.manifests.presets import configured, from_preset
from isebench.catalog.manifests.user_toml import locate, read_toml, validate
from isebench.catalog.sources import Origin, Sources
from isebench.schema.errors import ManifestError, SpecError
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.names import pick

M = TypeVar("M", bound=Manifest)
Table = dict[str, Any]
Entry = TypeVar("Entry", Core, Extension, Algorithm)

# What rv64/extension.toml takes from the manifest above it, unless it says otherwise.
_INHERITED = {"id", "name", "summary", "standard", "ratified", "groups"}


@dataclass(frozen=True)
class Manifests:
    cores: dict[str, Core]
    extensions: dict[int, dict[str, Extension]]
    """By register width."""
    algorithms: dict[str, Algorithm]
    parts: dict[str, list[Variant]]
    libraries: list[Library] = field(default_factory=list)
    """Each is also among `parts`, under `library_part`."""
    displaced: list[Displaced] = field(default_factory=list)


def read_manifests(files: Mapping[str, bytes]) -> Manifests:
    files = Sources.of(files)
    cores = _cores(files)
    extensions = list(_extensions(files))
    algorithms: list[Algorithm] = []
    parts: dict[str, list[Variant]] = {}
    libraries: list[Library] = []
    for file in _find(files, "firmware/algorithms/*/algorithm.toml"):
        own_libraries, own_algorithms, own_parts = _algorithm_file(
            file.path, file.data, file.origin
        )
        libraries += own_libraries
        algorithms += own_algorithms
        for part, variants in own_parts:
            parts.setdefault(part, []).extend(variants)
    (settled := Precedence(extensions, algorithms, parts)).settle()
    extensions, algorithms = settled.extensions, settled.algorithms
    for variants in parts.values():
        # Where the enabled set leaves a choice, a plug-in's variant is the one that was asked for.
        variants.sort(key=lambda variant: not (variant.is_plugin and variant.requires))
    by_xlen = {xlen: _by_id([e for e in extensions if e.xlen == xlen], files) for xlen in (32, 64)}
    known = _by_id(algorithms, files)
    libraries = [_placed(library, known, files) for library in libraries]
    for library in libraries:
        for operation in library.operations:
            parts.setdefault(library_part(library.algorithm, operation), []).append(library)
    return Manifests(_by_id(cores, files), by_xlen, known, parts, libraries, settled.displaced)


@lru_cache(maxsize=128)
def _algorithm_file(
    path: str, data: bytes, origin: Origin
) -> tuple[list[Library], list[Algorithm], list[tuple[str, list[Variant]]]]:
    """Someone waits for the catalog after each edit, which leaves the other files as they were."""
    file = _File(path, data, _read(path, data), origin)
    shared, entries, parts, libraries = file.sections()
    return (
        [file.parse(Library, table, "libraries", i) for i, table in enumerate(libraries)],
        [file.parse(Algorithm, _merge(shared, e), "algorithms", i) for i, e in enumerate(entries)],
        [
            (
                part.strip().lower(),
                [file.parse(Variant, t, "parts", part, i) for i, t in enumerate(of)],
            )
            for part, of in parts.items()
        ],
    )


def _placed(library: Library, algorithms: Mapping[str, Algorithm], files: Sources) -> Library:
    try:
        name = pick(library.algorithm, algorithms, "algorithm", "an algorithm")
    except SpecError as error:
        raise fault_in(library, files, error.message, library.algorithm) from None
    return library.of(algorithms[name], files)


def fault_in(
    owner: Core | Extension | Algorithm | Variant,
    files: Mapping[str, bytes],
    problem: str,
    *steps: str,
) -> ManifestError:
    """`steps` are names that lead to the line."""
    name = {Core: "core", Extension: "extension"}.get(type(owner), "algorithm")
    path = f"{_home(owner)}/{name}.toml"
    return ManifestError(f"{locate(path, files[path], *steps)}: {problem}")


def _home(owner: Core | Extension | Algorithm | Variant) -> str:
    return owner.home if isinstance(owner, Core) else owner.folder


@dataclass(frozen=True)
class _File:
    path: str
    data: bytes
    table: dict[str, Any]
    origin: Origin

    def parse(self, model: type[M], table: dict[str, Any], *within: object) -> M:
        place = {"folder": str(PurePosixPath(self.path).parent), "origin": self.origin}
        return validate(model, self.path, self.data, table | place, within)

    def fault(self, problem: str, *steps: str) -> ManifestError:
        return ManifestError(f"{locate(self.path, self.data, *steps)}: {problem}")

    def sections(self) -> tuple[Table, list[Table], dict[str, list[Table]], list[Table]]:
        sections = validate(_Sections, self.path, self.data, self.table)
        return sections.shared, sections.algorithms, sections.parts, sections.libraries


class _Sections(Manifest):
    """The kinds of table in algorithm.toml."""

    shared: Table = Field({})
    algorithms: list[Table] = Field([])
    parts: dict[str, list[Table]] = Field({})
    libraries: list[Table] = Field([])


def _cores(files: Sources) -> list[Core]:
    """The default leads, and its presets follow it. Plug-ins come last."""
    found = list(_find(files, "rtl/cores/*/core.toml"))
    whole = [f for f in found if f.origin == Origin.BUILT_IN and "preset_of" not in f.table]
    bases = [file.parse(Core, file.table) for file in whole]
    cores = [configured(core, {}, file.fault) for core, file in zip(bases, whole, strict=True)]
    for file in (file for file in found if file not in whole):
        if file.origin == Origin.USER:
            raise file.fault("only the operator's plug-ins can add a core.")
        if "model" in file.table:
            raise file.fault("a preset has only `preset_of` and `[parameters]`, no RTL.", "model")
        preset = file.parse(Preset, file.table)
        known = {core.id: core for core in cores if core.choices and not core.is_plugin}
        if (named := known.get(preset.preset_of)) is None:
            problem = f"{preset.preset_of} is no core with parameters. Name {' or '.join(known)}."
            raise file.fault(problem, "preset_of")
        base = next(base for base in bases if base.id == (named.preset_of or named.id))
        cores.append(from_preset(preset, base, named.parameters, file.fault))

    def order(core: Core) -> tuple[object, ...]:
        return core.is_plugin, core.xlen, (core.preset_of or core.id) != DEFAULT_CORE

    return sorted(cores, key=order)


def _extensions(files: Sources) -> Iterator[Extension]:
    for file in _find(files, "rtl/extensions/*/extension.toml"):
        yield (narrow := file.parse(Extension, file.table))
        for wide in _find(files, f"{narrow.folder}/rv64/extension.toml"):
            inherited = narrow.model_dump(include=_INHERITED - {key.lower() for key in wide.table})
            yield wide.parse(Extension, inherited | wide.table | {"xlen": 64})


def _find(files: Sources, pattern: str) -> Iterator[_File]:
    """Plug-ins come last, so that they take the place of nothing."""
    name, expression = pattern.rpartition("/")[2], re.escape(pattern).replace(r"\*", "[^/]+")
    paths = (path for path in files if path.endswith(name) and re.fullmatch(expression, path))
    found = [_File(p, files[p], _read(p, files[p]), files.origin_of(p)) for p in paths]
    yield from sorted(found, key=lambda f: (f.origin != Origin.BUILT_IN, f.path.split("/")))


# A plug-in's edit loads the catalog again, with all other manifests as they were.
_read = lru_cache(maxsize=512)(read_toml)


def _merge(shared: Table, own: Table) -> Table:
    shared, own = ({key.strip().lower(): value for key, value in t.items()} for t in (shared, own))
    tables = {
        key
        for key in shared.keys() & own.keys()
        if isinstance(own[key], dict) and isinstance(shared[key], dict)
    }
    return shared | own | {key: shared[key] | own[key] for key in tables}


def _by_id(entries: list[Entry], files: Mapping[str, bytes]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        if (first := found.setdefault(entry.id, entry)) is not entry:
            problem = f"the id {entry.id} is taken by {_home(first)}."
            raise fault_in(entry, files, problem, "id", entry.id)
    return found
