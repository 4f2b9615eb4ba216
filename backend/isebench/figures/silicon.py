"""Total silicon: the core, its units, and the memory that the firmware needs."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

from isebench.catalog.units import choose_units
from isebench.figures.area import AreaData, area_of
from isebench.figures.speed import SpeedData, Sram, speed_of
from isebench.schema.memory import MemorySystem
from isebench.schema.result import Memory, Silicon

FLASH_SHARE = 0.25
"""Assumed: the area of a byte of flash over that of a byte of SRAM. No flash macro is open."""


def sram_bytes(flash_bytes: int, ram_bytes: int, memory: MemorySystem | None) -> int:
    """On ideal memory, the code and its constants lie in SRAM too."""
    return ram_bytes + (memory.cache_bytes if memory else flash_bytes)


def memory_method(sram: Sram) -> str:
    return (
        f"SRAM counts {sram.area_um2 / sram.bytes:.1f} µm² a byte, its share of a "
        f"{sram.bytes:,}-byte macro of {sram.area_um2:,.0f} µm². It holds the variables, the stack "
        "and any cache, and on ideal memory the code and constants too. Flash has no open macro, "
        f"and is assumed to take {FLASH_SHARE:.0%} of that for each byte."
    )


class Added(NamedTuple):
    """What a set of extensions adds to the core."""

    um2: float
    max_clock_mhz: float | None
    lowers_clock: bool | None
    estimated: bool
    scaled: bool


@dataclass(frozen=True)
class Floorplan:
    """One core in one process."""

    speed: SpeedData
    area: AreaData | None
    """Its gate equivalents size a unit that `speed` lacks."""

    def per_byte(self, memory: MemorySystem | None) -> tuple[float, float] | None:
        """The area of one of a run's `flash_bytes`, and of one of its `ram_bytes`."""
        if (sram := self.speed.sram) is None:
            return None
        each = sram.area_um2 / sram.bytes
        return each * (FLASH_SHARE if memory else 1), each

    @cached_property
    def um2_per_ge(self) -> float:
        """The median, over the units that have both, of their area here over their GE."""
        counted = self.area.units if self.area else {}
        ratios = [u.um2 / counted[n].ge for n, u in self.speed.units.items() if n in counted]
        return median(ratios or [self.speed.nand2_um2])

    def added(self, extensions: Collection[str], added_ge: float | None) -> Added | None:
        """`added_ge` is the whole set's. None if a unit has neither kind of figure."""
        if figure := speed_of(self.speed, extensions):
            clock = figure.max_clock_mhz, figure.lowers_clock
            return Added(figure.added_um2, *clock, figure.estimated, scaled=False)
        rest = set(extensions) - choose_units(self.speed.units, extensions)[1]
        known, counted = speed_of(self.speed, rest), self.area and area_of(self.area, rest)
        if added_ge is None or not (known and counted):
            return None
        um2 = known.added_um2 + max(added_ge - counted.added_ge, 0) * self.um2_per_ge
        return Added(round(um2), None, None, estimated=True, scaled=True)

    def of_run(
        self,
        extensions: Collection[str],
        added_ge: float | None,
        footprint: Memory,
        memory: MemorySystem | None,
        cycles: int,
    ) -> Silicon | None:
        if (added := self.added(extensions, added_ge)) is None:
            return None
        sram = flash = total = None
        in_flash, in_ram = footprint.flash_bytes, footprint.ram_bytes
        if (prices := self.per_byte(memory)) and in_flash is not None and in_ram is not None:
            sram = round(prices[1] * sram_bytes(in_flash, in_ram, memory))
            flash = round(prices[0] * in_flash) if memory else 0
            total = self.speed.core_um2 + added.um2 + sram + flash
        return Silicon(
            process=self.speed.process,
            core_um2=self.speed.core_um2,
            added_um2=added.um2,
            sram_um2=sram,
            flash_um2=flash,
            total_um2=total,
            core_clock_mhz=self.speed.max_clock_mhz,
            max_clock_mhz=added.max_clock_mhz,
            lowers_clock=added.lowers_clock,
            shortest_time_us=added.max_clock_mhz and round(cycles / added.max_clock_mhz, 4),
            estimated=added.estimated,
            scaled=added.scaled,
        )
