"""The least that the workload can cost on any chip whose extensions lie within a set.

Sets are bit masks here, since the search asks for thousands.
"""

import math
from collections.abc import Iterable
from operator import itemgetter

from isebench.figures.advice.measured import Measured
from isebench.figures.advice.search.chips import ChipShop

# Rounding must never lift a floor above the cost that it bounds.
_MARGIN = 1 - 1e-9
_FLASH_PRICES = (1 / 64, 1 / 16, 1 / 4, 1, 4, 16)
"""Of all the flash, as multiples of the workload's least cost."""


class _Table:
    """The sum over the items of the least value among the programs that a set allows."""

    def __init__(self, items: Iterable[Iterable[tuple[int, float]]]) -> None:
        self._items: list[tuple[int, list[tuple[int, float]], dict[int, float]]] = []
        for programs in items:
            lowest_first, used = sorted(programs, key=itemgetter(1)), 0
            for needs, _ in lowest_first:
                used |= needs
            self._items.append((used, lowest_first, {}))

    def least(self, within: int) -> float:
        total = 0.0
        for used, programs, known in self._items:
            if (value := known.get(key := within & used)) is None:
                fitting = (each for needs, each in programs if not needs & ~key)
                value = known[key] = next(fitting, math.inf)
            total += value
        return total


class Floors:
    def __init__(self, shop: ChipShop) -> None:
        self._shop = shop
        self.bits = {name: 1 << place for place, name in enumerate(shop.extensions)}
        self.everything = self.mask(shop.extensions)
        flash, ram = shop.room
        self._runs = [
            [
                (self.mask(program.extensions), run)
                for program, run in each.items()
                if shop.allows(run)
                and run.flash_bytes <= flash
                and run.static_ram_bytes + run.stack_bytes <= ram
            ]
            for each in shop.measured
        ]
        self._costs = self._table(0)
        self._priced: list[tuple[_Table, float]] = []
        self._flash: _Table | None = None
        if math.isfinite(flash) and math.isfinite(least := self._costs.least(self.everything)):
            # A choice that fits costs no less than it would with a price on each byte that it
            # takes, and a refund for each that it may take.
            prices = (least * multiple / max(flash, 1) for multiple in _FLASH_PRICES)
            self._priced = [(self._table(price), price * flash) for price in prices]
            self._flash = self._table(1, with_cost=False)
        self.idle = {name: self._idle(name) for name in shop.extensions}
        """What an extension costs the items that have no use for it."""

    def mask(self, extensions: Iterable[str]) -> int:
        return sum(self.bits[name] for name in extensions)

    def cost(self, within: int) -> float:
        if self._flash and self._flash.least(within) > self._shop.room.flash_bytes:
            return math.inf
        least = self._costs.least(within) * _MARGIN
        for table, refund in self._priced:
            least = max(least, table.least(within) * _MARGIN - refund)
        return least

    def needs_of_users(self, extension: str) -> list[int]:
        """The sets that the programs need which use an extension."""
        bit = self.bits[extension]
        return sorted({needs for each in self._runs for needs, _ in each if needs & bit})

    def _table(self, flash_price: float, with_cost: bool = True) -> _Table:
        items: list[list[tuple[int, float]]] = []
        seen: set[str] = set()
        for job, runs in zip(self._shop.jobs, self._runs, strict=True):
            images = {run.image for _, run in runs}
            # An item that may run an earlier item's program may need no flash of its own.
            price = flash_price if seen.isdisjoint(images) else 0
            seen |= images
            count = job.count * with_cost
            items.append([(n, count * self._per_call(r) + price * r.flash_bytes) for n, r in runs])
        return _Table(items)

    def _per_call(self, run: Measured) -> float:
        if (energies := self._shop.by_energy) is None:
            return run.cycles
        return energies.without_units(run) + sum(energies.least_for(run, e) for e in run.key[1])

    def _idle(self, extension: str) -> float:
        if (energies := self._shop.by_energy) is None:
            return 0
        bit = self.bits[extension]
        return _MARGIN * sum(
            job.count * min(energies.least_for(run, extension) for _, run in runs)
            for job, runs in zip(self._shop.jobs, self._runs, strict=True)
            if runs and not any(needs & bit for needs, _ in runs)
        )
