"""What the manifests must agree on among themselves."""

import itertools
from collections.abc import Collection, Iterable, Mapping

from isebench.domain.errors import ManifestError
from isebench.domain.manifest_files import Manifests
from isebench.domain.manifests import Extension


def check_manifests(found: Manifests, files: Collection[str]) -> None:
    for extensions in found.extensions.values():
        _check_extensions(extensions, files)
        _check_encodings(extensions.values())
    known = {name for extensions in found.extensions.values() for name in extensions}
    for variant in (variant for part in found.parts.values() for variant in part):
        _require(variant.folder, "source", variant.paths(variant.sources), files)
        _require(variant.folder, "extension", variant.requires, known)
    for algorithm in found.algorithms.values():
        for operation in algorithm.operations:
            parts = algorithm.parts_for(operation)
            _require(algorithm.folder, "part", parts, found.parts)
            bare = [{s for v in found.parts[p] if not v.requires for s in v.styles} for p in parts]
            if not bare or not set.intersection(*bare):
                raise ManifestError(f"{algorithm.folder}: {algorithm.id} has no software baseline.")


def _require(folder: str, noun: str, names: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(name for name in names if name not in known):
        name = unknown[0].removeprefix(f"{folder}/")
        problem = (
            f"the source {name} is missing" if noun == "source" else f"there is no {noun} {name}"
        )
        raise ManifestError(f"{folder}: {problem}.")


def _check_extensions(extensions: Mapping[str, Extension], files: Collection[str]) -> None:
    for extension in extensions.values():
        for hardware in (extension, *extension.shared):
            _require(extension.folder, "source", extension.paths(hardware), files)
        named = [name for shared in extension.shared for name in shared.together_with]
        named += [*extension.conflicts, extension.alternative_to or extension.id]
        _require(extension.folder, "extension", named, extensions)


def _check_encodings(extensions: Iterable[Extension]) -> None:
    listed = [(e, name, i) for e in extensions for name, i in e.instructions.items()]
    for (one, name, a), (other, rival, b) in itertools.combinations(listed, 2):
        overlap = (a.match ^ b.match) & a.mask & b.mask == 0
        # Where both are enabled, the unit that they share executes it.
        common = (name, a) == (rival, b) and _share_a_unit(one, other)
        if overlap and not common and (one is other or not _are_exclusive(one, other)):
            raise ManifestError(f"{one.folder}: {name} overlaps {rival} of {other.folder}.")


def _share_a_unit(one: Extension, other: Extension) -> bool:
    pairs = ((one, other), (other, one))
    return any(shared.together_with == [b.id] for a, b in pairs for shared in a.shared)


def _are_exclusive(one: Extension, other: Extension) -> bool:
    a, b = one.alternative_to or one.id, other.alternative_to or other.id
    return a == b or a in other.conflicts or b in one.conflicts
