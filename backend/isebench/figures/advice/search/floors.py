"""The least that the workload can cost on any chip between two sets of extensions.

A program is ruled out if it needs an extension outside the larger set. It is also ruled out if the
smaller set, with all that the program needs, selects other code: more extensions never bring it
back. Sets are bit masks here, since the search asks about thousands.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from isebench.figures.advice.measured import Measured
from isebench.figures.advice.menus import Menu, Program
from isebench.figures.advice.search.chips import ChipShop

# Rounding must never lift a floor above the cost that it bounds.
_MARGIN = 1 - 1e-9
_FLASH_PRICES = (1 / 64, 1 / 16, 1 / 4, 1, 4, 16)
"""Of all the flash, as multiples of the workload's least cost."""


class _Entry(NamedTuple):
    program: Program
    needs: int
    cost: float
    flash_bytes: int


class _Item:
    def __init__(self, menu: Menu, bits: Mapping[str, int], entries: list[_Entry]) -> None:
        self.entries, self._menu = entries, menu
        self._bits = {name: bit for name, bit in bits.items() if name in menu.extensions}
        self.relevant = sum(self._bits.values())
        self.known: dict[tuple[int, int], tuple[int, tuple[float, ...]]] = {}
        self._selected: dict[int, tuple[Program, ...]] = {}

    def weigh(
        self, fitted: int, allowed: int, prices: Sequence[float]
    ) -> tuple[int, tuple[float, ...]]:
        """What the possible programs use. Then their least flash, and least cost at each price."""
        used, possible = 0, []
        for entry in self.entries:
            if not entry.needs & ~allowed and entry.program in self._selects(fitted | entry.needs):
                used |= entry.needs
                possible.append(entry)
        flash = min((entry.flash_bytes for entry in possible), default=math.inf)
        costs = (
            min((entry.cost + price * entry.flash_bytes for entry in possible), default=math.inf)
            for price in prices
        )
        return used, (flash, *costs)

    def _selects(self, chip: int) -> tuple[Program, ...]:
        if chip not in self._selected:
            names = [name for name, bit in self._bits.items() if bit & chip]
            self._selected[chip] = self._menu.selected_by(names)
        return self._selected[chip]


def _ram(run: Measured) -> int:
    return run.static_ram_bytes + run.stack_bytes


class Floors:
    def __init__(self, shop: ChipShop) -> None:
        self._shop = shop
        self.bits = {name: 1 << place for place, name in enumerate(shop.extensions)}
        self.everything = self.mask(shop.extensions)
        self._room = shop.most_room(())
        usable = [{p: run for p, run in each.items() if self._fits(run)} for each in shop.measured]
        self._items = []
        images: set[str] = set()
        for job, runs in zip(shop.jobs, usable, strict=True):
            # An item that may run an earlier item's program may need no flash of its own.
            pays = images.isdisjoint(run.image for run in runs.values())
            images.update(run.image for run in runs.values())
            entries = [
                _Entry(
                    p, self.mask(p.extensions), job.count * self._per_call(r), pays * r.flash_bytes
                )
                for p, r in runs.items()
            ]
            self._items.append(_Item(job.menu, self.bits, entries))
        self._least_ram = max(min(map(_ram, runs.values()), default=0) for runs in usable)
        self._prices = [0.0]
        self._rooms: dict[int, tuple[float, list[float]]] = {}
        if math.isfinite(flash := self._room.flash_beside(self._least_ram)):
            # A choice that fits costs no less than it would with a price on each byte that it
            # takes, and a refund for each that it may take.
            least = sum(min((e.cost for e in item.entries), default=0) for item in self._items)
            self._prices += (least * multiple / max(flash, 1) for multiple in _FLASH_PRICES)
        self.idle = {name: self._idle(name, usable) for name in shop.extensions}
        """What an extension costs the items that have no use for it."""

    def mask(self, extensions: Iterable[str]) -> int:
        return sum(self.bits[name] for name in extensions)

    def cost(self, fitted: int, allowed: int) -> float:
        """Of the chips that use all of `fitted`, and have nothing outside `allowed`."""
        used, figures = 0, []
        for item in self._items:
            key = fitted & item.relevant, allowed & item.relevant
            if (weighed := item.known.get(key)) is None:
                weighed = item.known[key] = item.weigh(*key, self._prices)
            used |= weighed[0]
            figures.append(weighed[1])
        if fitted & ~used:
            return math.inf
        flash, *costs = map(sum, zip(*figures, strict=True))
        room, refunds = self._flash_room(fitted if math.isfinite(self._room.um2) else 0)
        if flash > room:
            return math.inf
        return max(c * _MARGIN - refund for c, refund in zip(costs, refunds, strict=True))

    def _flash_room(self, fitted: int) -> tuple[float, list[float]]:
        """The most flash beside these units, and what it is worth at each price."""
        if fitted not in self._rooms:
            names = [name for name, bit in self.bits.items() if bit & fitted]
            flash = self._shop.most_room(names).flash_beside(self._least_ram)
            self._rooms[fitted] = flash, [price and price * flash for price in self._prices]
        return self._rooms[fitted]

    def _fits(self, run: Measured) -> bool:
        return self._room.holds(run.flash_bytes, _ram(run)) and self._shop.allows(run)

    def _per_call(self, run: Measured) -> float:
        if (energies := self._shop.by_energy) is None:
            return run.cycles
        return energies.without_units(run) + sum(energies.least_for(run, e) for e in run.key[1])

    def _idle(self, extension: str, usable: Sequence[Mapping[Program, Measured]]) -> float:
        if (energies := self._shop.by_energy) is None:
            return 0
        return _MARGIN * sum(
            job.count * min(energies.least_for(run, extension) for run in runs.values())
            for job, runs in zip(self._shop.jobs, usable, strict=True)
            if runs and not any(extension in program.extensions for program in runs)
        )
