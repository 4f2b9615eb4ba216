"""The different programs that one operation can be, over all styles and sets of extensions."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.requests.sizes import resolve_sizes
from isebench.catalog.variants import VariantChooser
from isebench.schema.spec import RunSpec
from isebench.schema.styles import base_style


class Program(NamedTuple):
    """Firmware with the units that it runs on. It takes the same cycles on every chip."""

    style: str
    """The first of the styles that give this code."""
    extensions: tuple[str, ...]
    """It uses each. Two units for the same instructions make two programs: latencies differ."""


class Menu:
    def __init__(
        self,
        chooser: VariantChooser,
        algorithm: Algorithm,
        operation: str,
        sizes: Mapping[str, int],
        levels: Mapping[str, str],
    ) -> None:
        """`levels` has each style on offer, with its optimisation level."""
        self._chooser, self._algorithm, self._operation = chooser, algorithm, operation
        self._sizes, self._levels = sizes, levels
        self._by_code: dict[object, Program] = {}
        self._selected: dict[frozenset[str], tuple[Program, ...]] = {}
        for style in levels:
            for extensions in self._sets_that_differ(style):
                self._program(style, extensions)
        self.programs = list(self._by_code.values())
        self.extensions = frozenset(name for each in self.programs for name in each.extensions)

    def selected_by(self, chip: Collection[str]) -> tuple[Program, ...]:
        """What a run with exactly these extensions executes, in each style."""
        key = self.extensions.intersection(chip)
        if key not in self._selected:
            found = (self._program(style, key) for style in self._levels)
            self._selected[key] = tuple(dict.fromkeys(found))
        return self._selected[key]

    def _program(self, style: str, chip: Collection[str]) -> Program:
        asked = (self._algorithm, style, chip, self._operation)
        used = tuple(self._chooser.used(*asked))
        variants = self._chooser.variants(*asked, self._sizes)
        code = (tuple(map(id, variants)), used, self._levels[style])
        return self._by_code.setdefault(code, Program(style, used))

    def _sets_that_differ(self, style: str) -> list[list[str]]:
        """A set matters only through the variants that it enables, one for each part."""
        hardware, styles = self._chooser.hardware, {style, base_style(style)}
        unions: set[frozenset[str]] = {frozenset()}
        for part in self._algorithm.parts_for(self._operation):
            variants = (v for v in self._chooser.parts[part] if styles.intersection(v.styles))
            needs = {frozenset(variant.requires) for variant in variants}
            unions = {union | need for union in unions for need in needs}
        found = (
            sorted(fitted)
            for union in unions
            for fitted in itertools.product(*map(hardware.providers, union))
        )
        return sorted((s for s in found if not hardware.conflict(s)), key=lambda s: (len(s), s))


_menus: WeakKeyDictionary[PlatformCatalog, dict[object, Menu]] = WeakKeyDictionary()


def menu_of(catalog: PlatformCatalog, software: Sequence[RunSpec]) -> Menu:
    """`software` is one item in each of its styles. Kept for as long as the catalog is."""
    first = software[0]
    algorithm = catalog.algorithms[first.algorithm]
    operation = algorithm.operations[first.operation]
    sizes = resolve_sizes(algorithm, operation, first.payload, first.inputs)
    levels = {spec.implementation: spec.optimization for spec in software}
    key = (algorithm.id, operation.id, *algorithm.parts_for(operation.id, sizes), *levels.items())
    known = _menus.setdefault(catalog, {})
    if key not in known:
        known[key] = Menu(catalog.firmware, algorithm, operation.id, sizes, levels)
    return known[key]
