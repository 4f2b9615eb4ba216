"""The cores, extensions and algorithms, all read from the manifests in their folders."""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from isebench import resources
from isebench.domain.digest import digest_of
from isebench.domain.manifest_checks import check_manifests
from isebench.domain.manifest_files import read_manifests, read_tree
from isebench.domain.manifests import (
    Algorithm,
    Core,
    Extension,
    Hardware,
    Instruction,
    Unit,
    Variant,
)
from isebench.domain.plugin import Plugin


@dataclass(frozen=True)
class Catalog:
    """A snapshot. Builds take their sources from `files`, so the digest covers them.

    `extensions` and `parts` are those of one register width: 32 bits, unless it came from `on`.
    """

    files: Mapping[str, bytes]
    cores: Mapping[str, Core]
    extensions: Mapping[str, Extension]
    algorithms: Mapping[str, Algorithm]
    parts: Mapping[str, list[Variant]]
    by_xlen: Mapping[int, "Catalog"] = field(default_factory=dict, repr=False, compare=False)
    plugins: Sequence[Plugin] = ()

    def on(self, core: str) -> "Catalog":
        """With the extensions and variants that this core can run."""
        return self.by_xlen[self.cores[core].xlen]

    @cached_property
    def every_extension(self) -> dict[str, Extension]:
        """Of any width. Where there are two of one id, the 32-bit one."""
        widest_first = sorted(self.by_xlen.items(), reverse=True)
        return dict(
            sorted({k: e for _, c in widest_first for k, e in c.extensions.items()}.items())
        )

    @cached_property
    def digest(self) -> str:
        return digest_of(self.files)

    @cached_property
    def style_ids(self) -> list[str]:
        parts = (part for view in self.by_xlen.values() for part in view.parts.values())
        return sorted({s for part in parts for v in part for s in v.styles}, key=_style_order)

    @cached_property
    def operation_ids(self) -> list[str]:
        return list(dict.fromkeys(o for a in self.algorithms.values() for o in a.operations))

    def files_in(self, *folders: str) -> dict[str, bytes]:
        paths = (path for folder in folders for path in self._paths_in.get(folder, ()))
        return {path: self.files[path] for path in sorted(paths)}

    @cached_property
    def _paths_in(self) -> dict[str, list[str]]:
        """By each folder that they lie in, at any depth."""
        found: dict[str, list[str]] = {}
        for path in self.files:
            folder = path
            while folder := folder.rpartition("/")[0]:
                found.setdefault(folder, []).append(path)
        return found

    def plugin_of(self, folder: str) -> Plugin | None:
        """The one that a folder of `files` came from."""
        home = "/".join(folder.split("/")[:3])
        return next((p for p in self.plugins if not p.problem and home in p.homes), None)

    def as_typed(self, message: str) -> str:
        """With the paths in plug-ins as their authors know them."""
        for plugin in self.plugins:
            message = plugin.as_typed(message)
        return message

    def styles(self, algorithm: Algorithm, operation: str | None = None) -> list[str]:
        """The styles that a part names, and in which every part has a variant for the bare core."""
        parts = algorithm.parts_for(operation)
        named = {style for part in parts for v in self.parts[part] for style in v.styles}
        whole = (s for s in named if all(self._usable(part, s, ()) for part in parts))
        return sorted(whole, key=_style_order)

    def variants(
        self,
        algorithm: Algorithm,
        style: str,
        enabled: Collection[str],
        operation: str | None = None,
    ) -> list[Variant]:
        """For each part, the first of the highest rank that uses most of the enabled extensions."""
        instruction_sets = {self.instruction_set(name) for name in enabled}
        if algorithm.uses is not None:
            instruction_sets.intersection_update(algorithm.uses)
        return [
            max(self._usable(part, style, instruction_sets), key=_preference)
            for part in algorithm.parts_for(operation)
        ]

    def used(
        self,
        algorithm: Algorithm,
        style: str,
        enabled: Collection[str],
        operation: str | None = None,
    ) -> list[str]:
        """The enabled extensions that the algorithm's firmware is written for."""
        wanted = {
            e for v in self.variants(algorithm, style, enabled, operation) for e in v.requires
        }
        return sorted(name for name in enabled if self.instruction_set(name) in wanted)

    def useful_sets(
        self, algorithm: Algorithm, style: str, operation: str | None = None
    ) -> list[list[str]]:
        """Every set of extensions of which the algorithm uses each one, smallest first.

        For a style such as `fast-karatsuba`, only those that give other code than `fast`.
        """
        unions: set[frozenset[str]] = {frozenset()}
        for part in algorithm.parts_for(operation):
            options = {frozenset(v.requires) for v in self._usable(part, style, self.extensions)}
            unions = {union | option for union in unions for option in options}
        found: list[list[str]] = []
        for union in unions - {frozenset()}:
            variants = self.variants(algorithm, style, union, operation)
            is_used = {e for v in variants for e in v.requires} == union
            if is_used and any(style in v.styles for v in variants):
                found += map(sorted, itertools.product(*map(self._providers, union)))
        return sorted((s for s in found if not self.conflict(s)), key=lambda s: (len(s), s))

    def instruction_set(self, extension: str) -> str:
        """The id that firmware requires it by: `xaesv1` for `xaesv1-small`."""
        found = self.extensions.get(extension)
        return (found and found.alternative_to) or extension

    def conflict(self, extensions: Collection[str]) -> str | None:
        """Why these cannot be on one chip, if so."""
        for one, other in itertools.permutations(sorted(extensions), 2):
            a, b = self.extensions[one], self.extensions[other]
            if self.instruction_set(one) == self.instruction_set(other):
                return f"{a.name} and {b.name} are two units for the same instructions. Pick one."
            if reason := a.conflicts.get(self.instruction_set(other)):
                return f"{a.name} conflicts with {b.name}: {reason}"
        return None

    @cached_property
    def every_unit(self) -> dict[str, Unit]:
        """Each extension's own, then the shared ones."""
        extensions = self.extensions.values()
        units = [self._unit(e, e, []) for e in extensions]
        units += [self._unit(e, s, s.together_with) for e in extensions for s in e.shared]
        return {unit.id: unit for unit in units}

    def units(self, extensions: Collection[str]) -> list[Unit]:
        """The hardware for a set. Where units can be shared, the one that serves most is."""
        left, chosen = set(extensions), []
        for unit in sorted(self.every_unit.values(), key=lambda unit: -len(unit.extensions)):
            if left.issuperset(unit.extensions):
                left.difference_update(unit.extensions)
                chosen.append(unit)
        return sorted(chosen, key=lambda unit: unit.id)

    def unit_files(self, unit: Unit) -> dict[str, bytes]:
        """Its sources, and the headers beside them."""
        nearby = self.files_in(*{path.rpartition("/")[0] for path in unit.sources}).items()
        return {p: data for p, data in nearby if p in unit.sources or p.endswith(".svh")}

    def set_name(self, extensions: Collection[str]) -> str:
        """`Zkne+Zknh`, or `Software` for the empty set."""
        known = self.every_extension
        return "+".join(known[e].name if e in known else e for e in extensions) or "Software"

    def instructions(self) -> Iterator[tuple[Extension, str, Instruction]]:
        for extension in self.extensions.values():
            for mnemonic, instruction in extension.instructions.items():
                yield extension, mnemonic, instruction

    def decode(self, word: int, enabled: Collection[str] = ()) -> tuple[Extension, str] | None:
        """The extension and mnemonic of an instruction word. Of several, an enabled one."""
        found = [
            x for mask, by_match in self._decoder.items() for x in by_match.get(word & mask, ())
        ]
        return max(found, key=lambda entry: entry[0].id in enabled, default=None)

    @cached_property
    def encodings_digest(self) -> str:
        return digest_of([(name, each.encoding) for _, name, each in self.instructions()])

    @cached_property
    def _decoder(self) -> dict[int, dict[int, list[tuple[Extension, str]]]]:
        decoder: dict[int, dict[int, list[tuple[Extension, str]]]] = {}
        for extension, mnemonic, instruction in self.instructions():
            by_match = decoder.setdefault(instruction.mask, {})
            by_match.setdefault(instruction.match, []).append((extension, mnemonic))
        return decoder

    def _usable(self, part: str, style: str, instruction_sets: Collection[str]) -> list[Variant]:
        """Those in the very style come first, then those in the style that it is a form of."""
        return [
            variant
            for wanted in dict.fromkeys((style, base_style(style)))
            for variant in self.parts[part]
            if wanted in variant.styles and all(e in instruction_sets for e in variant.requires)
        ]

    def _providers(self, instruction_set: str) -> list[str]:
        return [name for name in self.extensions if self.instruction_set(name) == instruction_set]

    def _unit(self, owner: Extension, hardware: Hardware, others: list[str]) -> Unit:
        members = sorted([owner.id, *others])
        return Unit(
            id="+".join(members),
            name=self.set_name(members),
            extensions=members,
            module=hardware.module,
            sources=owner.paths(hardware),
            parameters=hardware.parameters,
        )


def base_style(style: str) -> str:
    """`fast` for `fast-karatsuba`."""
    return style.partition("-")[0]


def _preference(variant: Variant) -> tuple[int, int]:
    return variant.rank, len(variant.requires)


def _style_order(style: str) -> tuple[bool, str]:
    return style != "compact", style


@cache
def default_catalog() -> Catalog:
    return load_catalog(read_sources(resources.ROOT))


def read_sources(root: Path) -> dict[str, bytes]:
    """The files under rtl/ and firmware/, less tests and what tools leave behind."""
    return read_tree(root / "firmware", "firmware") | read_tree(root / "rtl", "rtl")


def load_catalog(files: Mapping[str, bytes], plugins: Sequence[Plugin] = ()) -> Catalog:
    found = read_manifests(files)
    check_manifests(found, files)
    by_xlen: dict[int, Catalog] = {}
    for xlen, extensions in found.extensions.items():
        parts = {
            part: [v for v in variants if xlen in v.xlens and extensions.keys() >= {*v.requires}]
            for part, variants in found.parts.items()
        }
        by_xlen[xlen] = Catalog(
            files, found.cores, extensions, found.algorithms, parts, by_xlen, plugins
        )
    return by_xlen[32]
