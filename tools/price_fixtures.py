"""Made-up results and profiles, as figures/energy.py prices them, for the dashboard's tests."""

import random
from itertools import product
from typing import Any

from isebench.figures.energy import reprice
from isebench.figures.technologies import choose_technology
from isebench.schema.memory import MemorySystem
from isebench.schema.result import Accesses, CoreInProcess, Energy, Memory, Result
from isebench.schema.technology import DEFAULT_TECHNOLOGY, FIGURES, MacroCosts

_PROCESS = DEFAULT_TECHNOLOGY.model_copy(
    update={
        **{"id": "process", "is_process": True, "clock_mhz": 60, "read_fj_per_bit": 1500},
        "macros": (
            MacroCosts(name="small", bytes=1024, read_pj=20, write_pj=24, leakage_uw=2),
            MacroCosts(name="large", bytes=4096, read_pj=48, write_pj=56, leakage_uw=40),
        ),
    }
)
_IN_ADDRESS = ("pj", "read", "write", "flash", "cache", "mhz", "mwh", "sleep", "rate")
_ASKED: list[dict[str, Any]] = [
    {"technology": "default"},
    {"pj": 0.5, "read": 0, "write": 900, "flash": 907, "mhz": 0.032, "mwh": 2400, "rate": 20},
    {"technology": "process"},
    {"technology": "process", "mhz": 200, "cache": 9, "sleep": 0.5, "rate": 300_000},
]
_MEMORIES = (None, MemorySystem(), MemorySystem(line_bytes=32, cache_bytes=1024))


def _result(has_model: bool, has_counts: bool, memory: MemorySystem | None) -> dict[str, Any]:
    draw = random.Random(f"{has_model}{has_counts}{memory}").randrange
    widths = (f"{access}_{width}" for access in ("loads", "stores") for width in (8, 16, 32, 64))
    counters = {"cycles": 1000, "instructions": 800, "compressed_instructions": 301}
    counters |= {"loads": 200, "stores": 180}
    counters |= {name: draw(10, 100) for name in widths}
    counters |= {name: 20 - place for place, name in enumerate(memory.counters if memory else ())}
    core = CoreInProcess(
        **{"model": "", "core_pj": 70_000, "glitch_pj": 20_000, "scaled_pj": 900},
        **{"leakage_uw": 50, "clock_mhz": 75 if memory else 52.5, "stale": False},
        **{"mean_error_percent": 1, "worst_error_percent": 4, "scaled": [], "uncalibrated": []},
    )
    stored: dict[str, Any] = {"core_pj": 4321.125 if has_model else None, "core_pj_per_cycle": 2.5}
    stored |= {"core_method": "", "worst_error_percent": 7 if has_counts else None}
    sizes: dict[str, Any] = {"flash_bytes": 5000, "ram_bytes": 700}
    accesses = Accesses(fetches=700, loads=210, stores=190, flash_loads=30 * bool(memory))
    return {
        **{"cycles": 1000, "counters": counters, "memory_system": memory},
        "energy": Energy.model_construct(**stored),
        "memory": Memory.model_construct(**sizes),
        "accesses": accesses if has_counts else None,
        "processes": {"process": core} if has_model and has_counts else {},
    }


def cases() -> dict[str, Any]:
    profiles, prices = [DEFAULT_TECHNOLOGY, _PROCESS], []
    fields = dict(zip(_IN_ADDRESS, FIGURES, strict=True))
    both = (True, False)
    for has_model, has_counts, memory, asked in product(both, both, _MEMORIES, _ASKED):
        result = Result.model_construct(**_result(has_model, has_counts, memory))
        changes = {fields[name]: value for name, value in asked.items() if name in fields}
        priced = reprice(result, choose_technology(profiles, asked.get("technology"), changes))
        prices.append(
            {
                "result": result.model_dump(exclude_unset=True)
                | {"memory_system": memory and memory.model_dump()},
                "asked": {name: str(value) for name, value in asked.items()},
                "priced": {k: v for k, v in priced if k not in FIGURES and _is_figure(k)},
            }
        )
    return {"profiles": [each.model_dump() for each in profiles], "prices": prices}


def _is_figure(name: str) -> bool:
    return name.endswith(("_pj", "_us", "_mw", "_days", "_charge"))
