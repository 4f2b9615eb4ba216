"""What a user's manifests must keep to, beyond what the operator's must.

The API reads them in its own process, and their names end up in commands and Makefiles.
"""

import re
from collections.abc import Iterator, Mapping

from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.manifests.files import Manifests, fault_in
from isebench.catalog.manifests.user_toml import locate, read_toml
from isebench.catalog.sources import Origin
from isebench.schema.errors import ManifestError

MAX_MANIFEST_BYTES = 64 * 2**10
MAX_SIZE = 2**17
"""Of any buffer, in bytes."""
MAX_SETS = 1024
"""Of extensions, that the variants of one operation can combine to."""
_MOST_ENTRIES = {
    **{"algorithms": 32, "instructions": 128, "operations": 16, "parts": 32, "shared": 32},
    **{"sizes": 16, "styles": 16, "substitutes": 16},
}
_MOST_OF_OTHERS = 256

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*"), "a name of letters, digits and underscores"
_PATH = re.compile(r"[A-Za-z0-9_./+-]+"), "a path of letters, digits and _ . / + -"
_MNEMONIC = re.compile(r"[a-z_][a-z0-9_.]*"), "a mnemonic of letters, digits, dots and underscores"
_Owner = Extension | Algorithm | Variant


def check_amounts(files: Mapping[str, bytes]) -> None:
    """Before a user's folder is loaded. Raises `ManifestError`."""
    for path in files.keys() & {"extension.toml", "rv64/extension.toml", "algorithm.toml"}:
        if len(data := files[path]) > MAX_MANIFEST_BYTES:
            raise ManifestError(f"{path}: It has over {MAX_MANIFEST_BYTES >> 10} KiB, the limit.")
        for steps, problem in _excesses(read_toml(path, data), ()):
            raise ManifestError(f"{locate(path, data, *steps)}: {problem}")


def _excesses(value: object, steps: tuple[object, ...]) -> Iterator[tuple[tuple[object, ...], str]]:
    names = [step.strip().lower() for step in steps if isinstance(step, str)]
    if isinstance(value, int) and "sizes" in names and abs(value) > MAX_SIZE:
        yield steps, f"A size may be up to {MAX_SIZE:,} bytes."
    if isinstance(value, dict | list):
        most = _MOST_ENTRIES.get(names[-1] if names else "", _MOST_OF_OTHERS)
        if len(value) > most and not (steps and isinstance(steps[-1], int)):
            yield steps, f"It has {len(value):,} entries, and the limit is {most}."
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _excesses(inner, (*steps, key))


def check_loaded(manifests: Manifests, files: Mapping[str, bytes]) -> None:
    """Of a catalog with a user's folder. Raises `ManifestError`."""
    counters = {name for core in manifests.cores.values() for name in core.counters}
    for owner in _owners(manifests):
        for (pattern, noun), names in _words(owner):
            for name in (name for name in names if not pattern.fullmatch(name)):
                raise fault_in(owner, files, f"{name!r} is not {noun}.", name)
        for name, each in owner.instructions.items() if isinstance(owner, Extension) else ():
            if name in counters:
                problem = f"{name} is the name of one of the core's counters. Choose another."
                raise fault_in(owner, files, problem, "instructions", name)
            if (each.immediates or 0) > 2 ** each.bits("i").bit_count():
                problem = f"{name} has more `immediates` than its encoding has room for."
                raise fault_in(owner, files, problem, "instructions", name)
    _check_combinations(manifests, files)


def _owners(manifests: Manifests) -> list[_Owner]:
    everyone: list[_Owner] = [*manifests.algorithms.values()]
    everyone += (each for by_id in manifests.extensions.values() for each in by_id.values())
    everyone += (variant for variants in manifests.parts.values() for variant in variants)
    return [owner for owner in everyone if owner.origin == Origin.USER]


def _words(owner: _Owner) -> Iterator[tuple[tuple[re.Pattern[str], str], list[str]]]:
    if isinstance(owner, Extension):
        yield _MNEMONIC, list(owner.instructions)
        for hardware in (owner, *owner.shared):
            yield _NAME, [hardware.module, *hardware.parameters]
            yield _PATH, hardware.sources
        return
    yield _NAME, list(owner.defines)
    if isinstance(owner, Variant):
        yield _PATH, [*owner.sources, *owner.includes]
        return
    for operation in owner.operations.values():
        yield _NAME, [operation.function]
        yield _PATH, [operation.id, operation.driver, *operation.runtime_sources]


def _check_combinations(manifests: Manifests, files: Mapping[str, bytes]) -> None:
    """The sets that the catalog offers grow as the product of the parts' variants."""
    lists = {
        tuple(algorithm.parts_for(operation)): algorithm
        for algorithm in manifests.algorithms.values()
        for operation in algorithm.operations
    }
    for parts, algorithm in lists.items():
        owners: list[_Owner] = [algorithm, *(v for part in parts for v in manifests.parts[part])]
        if owner := next((each for each in owners if each.origin == Origin.USER), None):
            unions: set[frozenset[str]] = {frozenset()}
            for part in parts:
                options = {frozenset(variant.requires) for variant in manifests.parts[part]}
                unions = {union | option for union in unions for option in options}
                if len(unions) > MAX_SETS:
                    problem = f"The variants of {algorithm.id} combine to over {MAX_SETS:,} sets."
                    raise fault_in(owner, files, problem, part)
