"""Prices a run's counters in energy. docs/method.md explains the model and its limits."""

from collections.abc import Mapping
from dataclasses import dataclass

from isebench.domain.result import Energy

MODEL_VERSION = "cycles-1"


@dataclass(frozen=True)
class Technology:
    name: str
    read_fj_per_bit: float
    write_fj_per_bit: float
    core_pj_per_cycle: float
    source: str


DEFAULT_TECHNOLOGY = Technology(
    name="28 nm SRAM, assumed core",
    read_fj_per_bit=63.362,
    write_fj_per_bit=41.436,
    core_pj_per_cycle=4.0,
    source="The memory figures are from Gewehr (2024), section 2.3: CACTI 7 for a 16 KiB two-port "
    "SRAM at 28 nm. The core figure is an assumption.",
)


def price(counters: Mapping[str, int], technology: Technology = DEFAULT_TECHNOLOGY) -> Energy:
    fetched_bits = 32 * counters["instructions"] - 16 * counters["compressed_instructions"]
    loaded_bits, stored_bits = (
        sum(width * counters[f"{access}_{width}"] for width in (8, 16, 32))
        for access in ("loads", "stores")
    )
    core = counters["cycles"] * technology.core_pj_per_cycle
    fetch = round(fetched_bits * technology.read_fj_per_bit / 1000, 3)
    data_fj = loaded_bits * technology.read_fj_per_bit + stored_bits * technology.write_fj_per_bit
    data = round(data_fj / 1000, 3)
    return Energy(
        core_pj=core,
        fetch_pj=fetch,
        data_pj=data,
        total_pj=round(core + fetch + data, 3),
        technology=technology.name,
        core_pj_per_cycle=technology.core_pj_per_cycle,
        core_method=f"Cycles times an assumed {technology.core_pj_per_cycle:g} pJ a cycle, "
        "whatever the core and its extension units do in that cycle.",
    )
