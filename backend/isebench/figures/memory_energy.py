"""What a run's fetches, loads and stores cost. docs/energy.md has the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from isebench.figures.silicon import sram_bytes
from isebench.schema.memory import MemorySystem
from isebench.schema.result import Accesses, Result
from isebench.schema.technology import MacroCosts, Technology

WORD_BITS = 32


class MemoryEnergy(NamedTuple):
    """In pJ. `flash` and `cache` are parts of the other two."""

    fetch: float
    data: float
    flash: float | None = None
    cache: float | None = None


class _RamBits(NamedTuple):
    fetched: int
    """If the code is in RAM."""
    loaded: int
    stored: int


def memory_energy(
    counters: Mapping[str, int], memory: MemorySystem | None, technology: Technology
) -> MemoryEnergy:
    """By the bits that the retired instructions have, load and store."""
    loaded, stored = (
        sum(width * counters.get(f"{access}_{width}", 0) for width in (8, 16, 32, 64))
        for access in ("loads", "stores")
    )
    loaded -= 8 * counters.get("flash_loaded_bytes", 0)
    fetched = 32 * counters["instructions"] - 16 * counters["compressed_instructions"]
    return _priced(_RamBits(fetched, loaded, stored), counters, memory, technology)


def access_energy(
    accesses: Accesses,
    counters: Mapping[str, int],
    memory: MemorySystem | None,
    technology: Technology,
) -> MemoryEnergy:
    """By the accesses that were made. A macro reads or writes a whole word in each."""
    words = accesses.fetches, accesses.loads - accesses.flash_loads, accesses.stores
    return _priced(_RamBits(*(WORD_BITS * each for each in words)), counters, memory, technology)


def fewest_accesses(counters: Mapping[str, int]) -> Accesses:
    """What the retired instructions need, for a run whose accesses were not counted."""
    return Accesses(
        fetches=counters["instructions"] - counters["compressed_instructions"] // 2,
        loads=counters["loads"],
        stores=counters["stores"],
        flash_loads=min(counters["loads"], counters.get("flash_loaded_bytes", 0)),
    )


def cache_fj_per_bit(memory: MemorySystem | None, technology: Technology) -> tuple[float, float]:
    """Of a read and of a fill: the macro's that the cache is made of, unless a figure is given."""
    if memory and memory.cache_bytes and technology.macros:
        macro = _macro_for(memory.cache_bytes, technology)
        if "cache_fj_per_bit" not in technology.changed:
            return per_bit(macro.read_pj), per_bit(macro.write_pj)
    return technology.cache_fj_per_bit, technology.cache_fj_per_bit


def per_bit(access_pj: float) -> float:
    """In fJ."""
    return round(1000 * access_pj / WORD_BITS, 3)


def macro_leakage_uw(result: Result, technology: Technology) -> float:
    """Of the SRAM that total silicon counts, as its share of the largest macro."""
    if not technology.macros:
        return 0
    sizes, macro = result.memory, technology.macros[-1]
    held = sram_bytes(sizes.flash_bytes or 0, sizes.ram_bytes or 0, result.memory_system)
    return macro.leakage_uw * held / macro.bytes


def _macro_for(size: int, technology: Technology) -> MacroCosts:
    """The smallest that holds it, or else the largest, of which it takes several."""
    return next((each for each in technology.macros if each.bytes >= size), technology.macros[-1])


def _priced(
    bits: _RamBits, counters: Mapping[str, int], memory: MemorySystem | None, technology: Technology
) -> MemoryEnergy:
    ram = bits.loaded * technology.read_fj_per_bit + bits.stored * technology.write_fj_per_bit
    if memory is None:
        return MemoryEnergy(_pj(bits.fetched * technology.read_fj_per_bit), _pj(ram))

    line_bits = 8 * memory.line_bytes
    flash = counters["flash_reads"] * line_bits * technology.flash_fj_per_bit
    tables = counters["flash_reads_for_loads"] * line_bits * technology.flash_fj_per_bit
    cache = 0.0
    if memory.cache_bytes:
        read, fill = cache_fj_per_bit(memory, technology)
        cache = WORD_BITS * counters["fetched_words"] * read
        cache += line_bits * counters["cache_misses"] * fill
    return MemoryEnergy(
        fetch=_pj(flash - tables + cache),
        data=_pj(ram + tables),
        flash=_pj(flash),
        cache=_pj(cache) if memory.cache_bytes else None,
    )


def _pj(femtojoules: float) -> float:
    return round(femtojoules / 1000, 3)
