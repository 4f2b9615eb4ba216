"""Finds the manifests among a tree's files, and parses them."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import ValidationError

from isebench.domain.errors import ManifestError, explain
from isebench.domain.manifests import Algorithm, Core, Extension, Manifest, Variant

M = TypeVar("M", bound=Manifest)
Entry = TypeVar("Entry", Core, Extension, Algorithm)

# What rv64/extension.toml takes from the manifest above it, unless it says otherwise.
_INHERITED = ("id", "name", "summary", "standard", "ratified", "groups")


@dataclass(frozen=True)
class Manifests:
    cores: dict[str, Core]
    extensions: dict[int, dict[str, Extension]]
    """By register width."""
    algorithms: dict[str, Algorithm]
    parts: dict[str, list[Variant]]


def read_tree(folder: Path, prefix: str) -> dict[str, bytes]:
    """The files under a folder, less tests and what tools leave behind."""
    files = {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        skipped = any(part == "tests" or part.startswith((".", "__")) for part in relative.parts)
        if path.is_file() and not skipped:
            files[f"{prefix}/{relative.as_posix()}"] = path.read_bytes()
    return files


def read_manifests(files: Mapping[str, bytes]) -> Manifests:
    cores = [_parse(Core, *found) for found in _tables(files, "rtl/cores/*/core.toml")]
    extensions = list(_extensions(files))
    algorithms = []
    parts: dict[str, list[Variant]] = {}
    for path, table in _tables(files, "firmware/algorithms/*/algorithm.toml"):
        if stray := sorted(table.keys() - {"shared", "algorithms", "parts"}):
            raise ManifestError(f"{path}: {stray[0]} is none of shared, algorithms and parts.")
        for entry in table.get("algorithms", []):
            algorithms.append(_parse(Algorithm, path, _merge(table.get("shared", {}), entry)))
        for part, variants in table.get("parts", {}).items():
            parts.setdefault(part, []).extend(_parse(Variant, path, v) for v in variants)
    by_xlen = {xlen: _by_id([e for e in extensions if e.xlen == xlen]) for xlen in (32, 64)}
    return Manifests(_by_id(cores), by_xlen, _by_id(algorithms), parts)


def _extensions(files: Mapping[str, bytes]) -> Iterator[Extension]:
    for path, table in _tables(files, "rtl/extensions/*/extension.toml"):
        yield _parse(Extension, path, table)
        inherited = {key: table[key] for key in _INHERITED if key in table}
        for wide, own in _tables(files, path.replace("/extension.toml", "/rv64/extension.toml")):
            yield _parse(Extension, wide, inherited | own | {"xlen": 64})


def _tables(files: Mapping[str, bytes], pattern: str) -> Iterator[tuple[str, dict[str, Any]]]:
    manifests = (PurePosixPath(path) for path in files if path.endswith(".toml"))
    for path in map(str, sorted(path for path in manifests if path.match(pattern))):
        try:
            yield path, tomllib.loads(files[path].decode("utf-8-sig"))
        except ValueError as error:
            raise ManifestError(f"{path}: {error}") from error


def _merge(shared: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    tables = {key for key in shared.keys() & own.keys() if isinstance(own[key], dict)}
    return shared | own | {key: shared[key] | own[key] for key in tables}


def _parse(model: type[M], path: str, table: dict[str, Any]) -> M:
    try:
        return model.model_validate(table | {"folder": str(PurePosixPath(path).parent)})
    except ValidationError as error:
        raise ManifestError(f"{path}: {explain(error.errors())[0]}") from error


def _by_id(entries: list[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        if (first := found.setdefault(entry.id, entry)) is not entry:
            raise ManifestError(f"{entry.folder}: the id {entry.id} is taken by {first.folder}.")
    return found
