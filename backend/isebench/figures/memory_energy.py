"""What a run's fetches, loads and stores cost. docs/memory.md has the rule."""

from collections.abc import Mapping
from typing import NamedTuple

from isebench.schema.memory import MemorySystem
from isebench.schema.technology import Technology


class MemoryEnergy(NamedTuple):
    """In pJ. `flash` and `cache` are parts of the other two."""

    fetch: float
    data: float
    flash: float | None = None
    cache: float | None = None


def memory_energy(
    counters: Mapping[str, int], memory: MemorySystem | None, technology: Technology
) -> MemoryEnergy:
    loaded_bits, stored_bits = (
        sum(width * counters.get(f"{access}_{width}", 0) for width in (8, 16, 32, 64))
        for access in ("loads", "stores")
    )
    loaded_bits -= 8 * counters.get("flash_loaded_bytes", 0)
    ram = loaded_bits * technology.read_fj_per_bit + stored_bits * technology.write_fj_per_bit
    if memory is None:
        fetched_bits = 32 * counters["instructions"] - 16 * counters["compressed_instructions"]
        return MemoryEnergy(_pj(fetched_bits * technology.read_fj_per_bit), _pj(ram))

    line_bits = 8 * memory.line_bytes
    flash = counters["flash_reads"] * line_bits * technology.flash_fj_per_bit
    tables = counters["flash_reads_for_loads"] * line_bits * technology.flash_fj_per_bit
    cache = 0.0
    if memory.cache_bytes:
        cache_bits = 32 * counters["fetched_words"] + line_bits * counters["cache_misses"]
        cache = cache_bits * technology.cache_fj_per_bit
    return MemoryEnergy(
        fetch=_pj(flash - tables + cache),
        data=_pj(ram + tables),
        flash=_pj(flash),
        cache=_pj(cache) if memory.cache_bytes else None,
    )


def _pj(femtojoules: float) -> float:
    return round(femtojoules / 1000, 3)
