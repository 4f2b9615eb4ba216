"""Chooses the firmware for an algorithm, a style and a set of extensions."""

import itertools
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.library import Library, library_part
from isebench.catalog.units import UnitChooser
from isebench.schema.styles import base_style, style_order, usual_level


@dataclass(frozen=True)
class VariantChooser:
    parts: Mapping[str, list[Variant]]
    """The variants of each part that the platform can run."""
    hardware: UnitChooser

    def styles(self, algorithm: Algorithm, operation: str | None = None) -> list[str]:
        """The styles that a part names, and in which every part has a variant for the bare core."""
        parts = tuple(algorithm.parts_for(operation))
        if parts not in self._styles:
            named = {style for part in parts for v in self.parts[part] for style in v.styles}
            whole = (s for s in named if all(self.usable(part, s, ()) for part in parts))
            self._styles[parts] = sorted(whole, key=style_order)
        own = (each.style for each in self._libraries(algorithm, operation) if not each.requires)
        return [*self._styles[parts], *dict.fromkeys(own)]

    def library(
        self, algorithm: Algorithm, style: str, operation: str | None = None
    ) -> Library | None:
        """The library that has this style, if one has. It is then the operation's only part."""
        return next((e for e in self._libraries(algorithm, operation) if e.style == style), None)

    def level(self, algorithm: Algorithm, style: str, operation: str | None = None) -> str:
        """The optimisation level of a run that names none."""
        library = self.library(algorithm, style, operation)
        return library.optimization if library else usual_level(style)

    def _libraries(self, algorithm: Algorithm, operation: str | None) -> list[Library]:
        part = library_part(algorithm.id, operation or next(iter(algorithm.operations)))
        return [each for each in self.parts.get(part, ()) if isinstance(each, Library)]

    def parts_of(
        self,
        algorithm: Algorithm,
        style: str,
        operation: str | None,
        sizes: Mapping[str, int] | None = None,
    ) -> list[str]:
        if self.library(algorithm, style, operation):
            return [library_part(algorithm.id, operation or next(iter(algorithm.operations)))]
        return algorithm.parts_for(operation, sizes)

    @cached_property
    def _styles(self) -> dict[tuple[str, ...], list[str]]:
        """By the parts that they are for. Each row of a matrix asks."""
        return {}

    def variants(
        self,
        algorithm: Algorithm,
        style: str,
        enabled: Collection[str],
        operation: str | None = None,
        sizes: Mapping[str, int] | None = None,
    ) -> list[Variant]:
        """For each part, the first of the highest rank that uses most of the enabled extensions."""
        instruction_sets = set(map(self.hardware.instruction_set, enabled))
        if algorithm.uses is not None and not self.library(algorithm, style, operation):
            instruction_sets.intersection_update(algorithm.uses)
        return [
            max(self.usable(part, style, instruction_sets), key=_preference)
            for part in self.parts_of(algorithm, style, operation, sizes)
        ]

    def used(
        self,
        algorithm: Algorithm,
        style: str,
        enabled: Collection[str],
        operation: str | None = None,
    ) -> list[str]:
        """The enabled extensions that the algorithm's firmware is written for."""
        chosen = self.variants(algorithm, style, enabled, operation)
        wanted = {name for variant in chosen for name in variant.requires}
        return sorted(name for name in enabled if self.hardware.instruction_set(name) in wanted)

    def useful_sets(
        self, algorithm: Algorithm, style: str, operation: str | None = None
    ) -> list[list[str]]:
        """Every set of extensions of which the algorithm uses each one, smallest first.

        For a style such as `fast-karatsuba`, only those that give other code than `fast`.
        """
        hardware = self.hardware
        unions: set[frozenset[str]] = {frozenset()}
        for part in self.parts_of(algorithm, style, operation):
            usable = self.usable(part, style, hardware.extensions)
            options = {frozenset(variant.requires) for variant in usable}
            unions = {union | option for union in unions for option in options}
        found: list[list[str]] = []
        for union in unions - {frozenset()}:
            variants = self.variants(algorithm, style, union, operation)
            is_used = {e for v in variants for e in v.requires} == union
            if is_used and any(style in v.styles for v in variants):
                found += map(sorted, itertools.product(*map(hardware.providers, union)))
        return sorted((s for s in found if not hardware.conflict(s)), key=lambda s: (len(s), s))

    def usable(self, part: str, style: str, instruction_sets: Collection[str]) -> list[Variant]:
        """Variants in exactly this style come first, then those in the style that it refines."""
        return [
            variant
            for wanted in dict.fromkeys((style, base_style(style)))
            for variant in self.parts[part]
            if wanted in variant.styles and all(e in instruction_sets for e in variant.requires)
        ]


def _preference(variant: Variant) -> tuple[int, int]:
    return variant.rank, len(variant.requires)
