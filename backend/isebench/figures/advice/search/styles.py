"""Chooses one program for each item of a chip, so that the whole is cheapest and fits in memory."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isebench.figures.advice.measured import Measured
from isebench.figures.advice.menus import Program


class Choice(NamedTuple):
    cost: float
    """The item's count times its cycles, or its energy."""
    program: Program
    run: Measured


class Footprint(NamedTuple):
    flash_bytes: float
    ram_bytes: float


@dataclass(frozen=True)
class Room:
    flash_bytes: float = math.inf
    ram_bytes: float = math.inf
    um2: float = math.inf
    """For the two together."""
    prices: tuple[float, float] = (0, 0)
    """The area of a byte of each."""

    def holds(self, flash_bytes: float, ram_bytes: float) -> bool:
        return ram_bytes <= self.ram_bytes and flash_bytes <= self.flash_beside(ram_bytes)

    def flash_beside(self, ram_bytes: float) -> float:
        if math.isinf(self.um2):
            return self.flash_bytes
        return min(self.flash_bytes, (self.um2 - self.prices[1] * ram_bytes) / self.prices[0])


_UNLIMITED = Room()


class _Partial(NamedTuple):
    """The choices for some of the items."""

    cost: float
    flash: int
    static_ram: int
    stack: int
    images: frozenset[str]
    """Those that are counted already, and that a later item may use too."""
    chosen: tuple[Choice, ...]


def footprint(runs: Sequence[Measured]) -> Footprint:
    """A program that several items run counts once, and only one stack is in use at a time."""
    images = {run.image: run for run in runs}.values()
    static = sum(run.static_ram_bytes for run in images)
    return Footprint(
        sum(run.flash_bytes for run in images), static + max(r.stack_bytes for r in runs)
    )


def choose(
    options: Sequence[Sequence[Choice]], room: Room, below: float = math.inf
) -> list[Choice] | None:
    """None if no choice both fits and costs less than `below`."""
    if not all(options):
        return None
    best = [min(each, key=lambda choice: (choice.cost, choice.run.flash_bytes)) for each in options]
    if sum(choice.cost for choice in best) >= below:
        return None
    if room == _UNLIMITED or room.holds(*footprint([choice.run for choice in best])):
        return best
    return _knapsack(options, room, below)


def _knapsack(options: Sequence[Sequence[Choice]], room: Room, below: float) -> list[Choice] | None:
    """Item by item, keeping each partial choice that no other beats in cost and every size."""
    images = [{choice.run.image for choice in each} for each in options]
    # Items that may run the same program come together, so that few images are open at a time.
    order = sorted(range(len(options)), key=lambda index: min(images[index]))
    partials = [_Partial(0, 0, 0, 0, frozenset(), ())]
    for position, index in enumerate(order):
        later = order[position + 1 :]
        still_open = set().union(*(images[each] for each in later))
        least_cost = sum(min(choice.cost for choice in options[each]) for each in later)
        grown = (_with(partial, c, still_open) for partial in partials for c in options[index])
        viable = (
            p
            for p in grown
            if p.cost + least_cost < below and room.holds(p.flash, p.static_ram + p.stack)
        )
        partials = _unbeaten(sorted(viable, key=lambda partial: partial[:4]), room)
    if not partials:
        return None
    by_item = dict(zip(order, partials[0].chosen, strict=True))
    return [by_item[index] for index in range(len(options))]


def _with(partial: _Partial, choice: Choice, still_open: set[str]) -> _Partial:
    run = choice.run
    is_new = run.image not in partial.images
    return _Partial(
        partial.cost + choice.cost,
        partial.flash + is_new * run.flash_bytes,
        partial.static_ram + is_new * run.static_ram_bytes,
        max(partial.stack, run.stack_bytes),
        (partial.images | {run.image}) & still_open,
        (*partial.chosen, choice),
    )


def _unbeaten(cheapest_first: Sequence[_Partial], room: Room) -> list[_Partial]:
    """A size without a limit does not count."""
    counts_flash, counts_ram = (
        math.isfinite(min(limit, room.um2)) for limit in (room.flash_bytes, room.ram_bytes)
    )
    least_flash: dict[frozenset[str], dict[tuple[int, int], int]] = {}
    kept = []
    for partial in cheapest_first:
        flash = partial.flash * counts_flash
        static, stack = partial.static_ram * counts_ram, partial.stack * counts_ram
        rivals = least_flash.setdefault(partial.images, {})
        if not any(f <= flash and a <= static and b <= stack for (a, b), f in rivals.items()):
            rivals[static, stack] = flash
            kept.append(partial)
    return kept
