"""What the manifests must agree on among themselves."""

import difflib
import itertools
from collections.abc import Collection, Iterable, Mapping

from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.manifests.files import Manifests, fault_in
from isebench.catalog.manifests.library import Library

Files = Mapping[str, bytes]


def check_manifests(found: Manifests, files: Files) -> None:
    for extensions in found.extensions.values():
        _check_extensions(extensions, files)
        _check_encodings(extensions.values(), files)
    known = {name for extensions in found.extensions.values() for name in extensions}
    for variant in (variant for part in found.parts.values() for variant in part):
        _require_sources(variant, variant.paths(variant.sources), files)
        _require(variant, files, "extension", variant.requires, known)
    wanted = set()
    for algorithm in found.algorithms.values():
        _require(algorithm, files, "extension", algorithm.uses or [], known)
        for operation in algorithm.operations:
            parts = algorithm.parts_for(operation)
            parts += [
                p for s in algorithm.substitutes for p in algorithm.parts_for(operation, s.when)
            ]
            wanted.update(parts)
            _require(algorithm, files, "part", parts, found.parts)
            bare = [{s for v in found.parts[p] if not v.requires for s in v.styles} for p in parts]
            if not set.intersection(*bare):
                problem = f"{algorithm.id} has no software baseline: a variant without `requires`."
                raise fault_in(algorithm, files, problem, "id", algorithm.id)
    for part, variants in found.parts.items():
        # Or a misspelt part would quietly never run.
        if all(variant.is_plugin and not isinstance(variant, Library) for variant in variants):
            _require(variants[0], files, "algorithm with the part", [part], wanted)
    for library in found.libraries:
        _check_library(library, found, files)


def _check_library(library: Library, found: Manifests, files: Files) -> None:
    algorithm, style = found.algorithms[library.algorithm], library.style
    _require(
        library, files, f"{algorithm.name} operation", library.operations, algorithm.operations
    )
    parts = {part for operation in algorithm.operations for part in algorithm.parts_for(operation)}
    alike = [e for e in found.libraries if (e.algorithm, e.style) == (algorithm.id, style)]
    is_taken = any(style in variant.styles for part in parts for variant in found.parts[part])
    if is_taken or alike[0].folder != library.folder:
        problem = f"{algorithm.name} has a style {style} already. Choose another name."
        raise fault_in(library, files, problem, "libraries", style)
    in_software = {operation for e in alike if not e.requires for operation in e.operations}
    if not in_software.issuperset(library.operations):
        problem = f"{style} has no software baseline: a library of that style without `requires`."
        raise fault_in(library, files, problem, "libraries", style)


def _require(
    owner: Extension | Algorithm | Variant,
    files: Files,
    noun: str,
    names: Iterable[str],
    known: Collection[str],
) -> None:
    for name in (name for name in names if name not in known):
        raise fault_in(owner, files, f"there is no {noun} {name}.{_suggest(name, known)}", name)


def _require_sources(owner: Extension | Variant, paths: list[str], files: Files) -> None:
    for path in (path for path in paths if path not in files):
        folder, _, name = path.rpartition("/")
        beside = [p.rpartition("/")[2] for p in files if p.rpartition("/")[0] == folder]
        shown = path.removeprefix(f"{owner.folder}/")
        raise fault_in(
            owner, files, f"the source {shown} is missing.{_suggest(name, beside)}", name
        )


def _suggest(name: str, known: Iterable[str]) -> str:
    by_lower = {each.lower(): each for each in known}
    near = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.8)
    return f" Did you mean {by_lower[near[0]]}?" if near else ""


def _check_extensions(extensions: Mapping[str, Extension], files: Files) -> None:
    for extension in extensions.values():
        for hardware in (extension, *extension.shared):
            _require_sources(extension, extension.paths(hardware), files)
        named = [name for shared in extension.shared for name in shared.together_with]
        named += [*extension.conflicts, extension.alternative_to or extension.id]
        _require(extension, files, "extension", named, extensions)


def _check_encodings(extensions: Iterable[Extension], files: Files) -> None:
    listed = [(e, n, i.match, i.mask) for e in extensions for n, i in e.instructions.items()]
    # The later of two is at fault, so a plug-in rather than what it clashes with.
    for (other, rival, b, b_mask), (one, name, a, a_mask) in itertools.combinations(listed, 2):
        if (a ^ b) & a_mask & b_mask and name != rival:
            continue
        # Where both are enabled, the unit that they share executes it. Under another name it may
        # be a special case, as `zext.h` is of `pack`.
        is_special_case = a_mask != b_mask and a_mask & b_mask in (a_mask, b_mask)
        fits = (a, a_mask) == (b, b_mask) if name == rival else is_special_case
        common = fits and _share_a_unit(one, other)
        if one is other or not (common or _are_exclusive(one, other)):
            clash = "has the name of" if (a ^ b) & a_mask & b_mask else "overlaps"
            problem = f"{name} {clash} {rival} of {other.name}."
            raise fault_in(one, files, problem, "instructions", name)


def _share_a_unit(one: Extension, other: Extension) -> bool:
    pairs = ((one, other), (other, one))
    return any(shared.together_with == [b.id] for a, b in pairs for shared in a.shared)


def _are_exclusive(one: Extension, other: Extension) -> bool:
    a, b = one.alternative_to or one.id, other.alternative_to or other.id
    return a == b or a in other.conflicts or b in one.conflicts
