"""Branch and bound over the sets of extensions, smallest first.

A set is passed over, with all that grow from it, once two chips are known that are no larger and
no worse than any of them could be. So for every budget the best chip and the runner-up are kept.
"""

import bisect
import heapq
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from isebench.figures.advice.search.chips import Chip, ChipShop
from isebench.figures.advice.search.floors import Floors
from isebench.schema.errors import SpecError

FEW_SETS = 64
"""Up to so many sets, every chip is kept, since a reader can still take them all in."""
_MOST_VISITS = 500_000


class _Standings:
    """The chips so far, and for each area the cost that a new chip must beat."""

    def __init__(self, keeps_all: bool) -> None:
        self._keeps_all = keeps_all
        self._chips: dict[object, Chip] = {}
        self._sorted: list[tuple[float, float]] = []
        self._areas: list[float] = []
        self._bars: list[float] = []

    def bar(self, area: float) -> float:
        """The second lowest cost among the chips that are no larger."""
        place = bisect.bisect_right(self._areas, area)
        return self._bars[place - 1] if place else math.inf

    def add(self, chip: Chip | None) -> None:
        if chip is None or not chip.uses_every_unit or chip.identity in self._chips:
            return
        self._chips[chip.identity] = chip
        if self._keeps_all:
            return
        bisect.insort(self._sorted, (chip.added_ge, chip.cost))
        self._areas, self._bars, lowest = [], [], [math.inf, math.inf]
        for area, cost in self._sorted:
            if cost < lowest[1]:
                lowest = sorted([lowest[0], cost])
                self._areas.append(area)
                self._bars.append(lowest[1])

    def chips(self) -> list[Chip]:
        kept, lowest = [], [math.inf, math.inf]
        for chip in sorted(self._chips.values(), key=lambda c: (c.added_ge, c.cost, c.identity)):
            if self._keeps_all or chip.cost < lowest[1] or not chip.extensions:
                kept.append(chip)
            lowest = sorted([*lowest, chip.cost])[:2]
        return kept


class _Branch(NamedTuple):
    """A set, and all that add only extensions from `start` on in the platform's order."""

    least_ge: float
    platform: int
    fitted: int
    start: int
    allowed: int
    """`fitted`, and what may still be added."""
    idle: float
    names: frozenset[str]


class _Tree:
    def __init__(self, shop: ChipShop) -> None:
        self.shop, self.floors = shop, Floors(shop)
        bits, cost = self.floors.bits, self.floors.cost
        # What helps most is decided first, so that the floors soon rise.
        self._order = sorted(bits, key=lambda name: cost(0, bits[name]))
        self._rivals = {
            name: self.floors.mask(other for other in bits if shop.hardware.conflict({name, other}))
            for name in bits
        }

    def root(self) -> _Branch:
        shop = self.shop
        return _Branch(shop.base_ge, shop.index, 0, 0, self.floors.everything, 0, frozenset())

    def children(self, branch: _Branch, bar: float) -> Iterable[_Branch]:
        floors, remaining = self.floors, branch.allowed
        for place in range(branch.start, len(self._order)):
            name = self._order[place]
            if not remaining & (bit := floors.bits[name]):
                continue
            if floors.cost(branch.fitted, remaining) + branch.idle >= bar:
                return
            names = branch.names | {name}
            if math.isfinite(least_ge := self.shop.base_ge + self.shop.areas.floor(names)):
                sets = branch.fitted | bit, place + 1, remaining & ~self._rivals[name]
                yield _Branch(
                    least_ge, self.shop.index, *sets, branch.idle + floors.idle[name], names
                )
            remaining &= ~bit


def search(shops: Sequence[ChipShop], also: Iterable[Sequence[str]] = ()) -> list[Chip]:
    """Smallest first. Floors do not hold for the sets in `also`, which were run as they are."""
    standings = _Standings(sum(2 ** len(shop.extensions) for shop in shops) <= FEW_SETS)
    trees = {shop.index: _Tree(shop) for shop in shops}
    also = list(also)
    for shop in shops:
        standings.add(shop.chip(()))
        for extensions in (*shop.synthesized, *also):
            if set(extensions).issubset(shop.extensions) and not shop.hardware.conflict(extensions):
                standings.add(shop.chip(extensions))
    waiting = sorted(tree.root() for tree in trees.values())
    for _ in range(_MOST_VISITS):
        if not waiting:
            return standings.chips()
        branch = heapq.heappop(waiting)
        tree, bar = trees[branch.platform], standings.bar(branch.least_ge)
        if tree.floors.cost(branch.fitted, branch.allowed) + branch.idle >= bar:
            continue
        if tree.floors.cost(branch.fitted, branch.fitted) + branch.idle < bar:
            standings.add(tree.shop.chip(branch.names, bar))
        for child in tree.children(branch, bar):
            heapq.heappush(waiting, child)
    raise SpecError(
        "extensions",
        f"The search has not ended after {_MOST_VISITS:,} sets. Name the extensions to consider.",
    )


def pareto_front(smallest_first: Iterable[Chip]) -> list[Chip]:
    front: list[Chip] = []
    for chip in smallest_first:
        if not front or chip.cost < front[-1].cost:
            front.append(chip)
    return front
