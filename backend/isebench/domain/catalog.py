"""The cores, extensions and algorithms, all read from the manifests in their folders."""

import itertools
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import ValidationError

from isebench import resources
from isebench.domain.digest import digest_of
from isebench.domain.errors import ManifestError, explain
from isebench.domain.manifests import Algorithm, Core, Extension, Instruction, Manifest, Variant

M = TypeVar("M", bound=Manifest)
Entry = TypeVar("Entry", Core, Extension, Algorithm)


@dataclass(frozen=True)
class Catalog:
    """A snapshot. Builds take their sources from `files`, so the digest covers them."""

    files: Mapping[str, bytes]
    cores: Mapping[str, Core]
    extensions: Mapping[str, Extension]
    algorithms: Mapping[str, Algorithm]
    parts: Mapping[str, list[Variant]]

    @cached_property
    def digest(self) -> str:
        return digest_of(self.files)

    @cached_property
    def style_ids(self) -> list[str]:
        return list(dict.fromkeys(s for a in self.algorithms.values() for s in self.styles(a)))

    @cached_property
    def operation_ids(self) -> list[str]:
        return list(dict.fromkeys(o for a in self.algorithms.values() for o in a.operations))

    def files_in(self, *folders: str) -> dict[str, bytes]:
        prefixes = tuple(f"{folder}/" for folder in folders)
        return {path: data for path, data in self.files.items() if path.startswith(prefixes)}

    def styles(self, algorithm: Algorithm) -> list[str]:
        """The styles in which every part has a variant for the bare core."""
        per_part = [
            {style for v in self.parts[part] if not v.requires for style in v.styles}
            for part in algorithm.parts
        ]
        return sorted(set.intersection(*per_part), key=lambda style: (style != "compact", style))

    def variants(self, algorithm: Algorithm, style: str, enabled: Collection[str]) -> list[Variant]:
        """For each part, the first of the variants that use most of the enabled extensions."""
        return [
            max(
                (v for v in self.parts[part] if style in v.styles and {*v.requires} <= {*enabled}),
                key=lambda variant: len(variant.requires),
            )
            for part in algorithm.parts
        ]

    def used(self, algorithm: Algorithm, style: str, enabled: Collection[str]) -> list[str]:
        """The enabled extensions that the algorithm's firmware is written for."""
        return sorted({e for v in self.variants(algorithm, style, enabled) for e in v.requires})

    def useful_sets(self, algorithm: Algorithm, style: str) -> list[list[str]]:
        """Every set of extensions of which the algorithm uses each one, smallest first."""
        wanted = sorted({e for p in algorithm.parts for v in self.parts[p] for e in v.requires})
        return [
            list(subset)
            for count in range(1, len(wanted) + 1)
            for subset in itertools.combinations(wanted, count)
            if self.used(algorithm, style, subset) == list(subset)
        ]

    def set_name(self, extensions: Collection[str]) -> str:
        """`Zkne+Zknh`, or `Software` for the empty set."""
        names = (self.extensions[e].name if e in self.extensions else e for e in extensions)
        return "+".join(names) or "Software"

    def instructions(self) -> Iterator[tuple[Extension, str, Instruction]]:
        for extension in self.extensions.values():
            for mnemonic, instruction in extension.instructions.items():
                yield extension, mnemonic, instruction

    def decode(self, word: int) -> tuple[Extension, str] | None:
        """The extension and mnemonic of an instruction word."""
        for mask, by_match in self._decoder.items():
            if found := by_match.get(word & mask):
                return found
        return None

    @cached_property
    def _decoder(self) -> dict[int, dict[int, tuple[Extension, str]]]:
        decoder: dict[int, dict[int, tuple[Extension, str]]] = {}
        for extension, mnemonic, instruction in self.instructions():
            decoder.setdefault(instruction.mask, {})[instruction.match] = (extension, mnemonic)
        return decoder


@cache
def default_catalog() -> Catalog:
    return load_catalog(read_sources(resources.ROOT))


def read_sources(root: Path) -> dict[str, bytes]:
    """The files under rtl/ and firmware/, less tests and what tools leave behind."""
    files = {}
    for path in sorted([*root.glob("rtl/**/*"), *root.glob("firmware/**/*")]):
        relative = path.relative_to(root)
        skipped = any(part == "tests" or part.startswith((".", "__")) for part in relative.parts)
        if path.is_file() and not skipped:
            files[relative.as_posix()] = path.read_bytes()
    return files


def load_catalog(files: Mapping[str, bytes]) -> Catalog:
    cores = [_parse(Core, *found) for found in _tables(files, "rtl/cores/*/core.toml")]
    extensions = [
        _parse(Extension, *found) for found in _tables(files, "rtl/extensions/*/extension.toml")
    ]
    algorithms = []
    parts: dict[str, list[Variant]] = {}
    for path, table in _tables(files, "firmware/algorithms/*/algorithm.toml"):
        if stray := sorted(table.keys() - {"shared", "algorithms", "parts"}):
            raise ManifestError(f"{path}: {stray[0]} is none of shared, algorithms and parts.")
        for entry in table.get("algorithms", []):
            algorithms.append(_parse(Algorithm, path, _merge(table.get("shared", {}), entry)))
        for part, variants in table.get("parts", {}).items():
            parts.setdefault(part, []).extend(_parse(Variant, path, v) for v in variants)
    catalog = Catalog(files, _by_id(cores), _by_id(extensions), _by_id(algorithms), parts)
    _check_references(catalog)
    _check_encodings(catalog)
    return catalog


def _tables(files: Mapping[str, bytes], pattern: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for path in sorted(path for path in files if PurePosixPath(path).match(pattern)):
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


def _check_references(catalog: Catalog) -> None:
    variants = [variant for part in catalog.parts.values() for variant in part]
    owners: list[Extension | Variant] = [*catalog.extensions.values(), *variants]
    for owner in owners:
        for source in owner.sources:
            if f"{owner.folder}/{source}" not in catalog.files:
                raise ManifestError(f"{owner.folder}: the source {source} is missing.")
    for variant in variants:
        if unknown := sorted(set(variant.requires) - catalog.extensions.keys()):
            raise ManifestError(f"{variant.folder}: there is no extension {unknown[0]}.")
    for algorithm in catalog.algorithms.values():
        if unknown := sorted(set(algorithm.parts) - catalog.parts.keys()):
            raise ManifestError(f"{algorithm.folder}: there is no part {unknown[0]}.")
        if not catalog.styles(algorithm):
            raise ManifestError(f"{algorithm.folder}: {algorithm.id} has no software baseline.")


def _check_encodings(catalog: Catalog) -> None:
    for (one, name, a), (other, rival, b) in itertools.combinations(catalog.instructions(), 2):
        if (a.match ^ b.match) & a.mask & b.mask == 0:
            raise ManifestError(f"{one.folder}: {name} overlaps {rival} of {other.folder}.")
