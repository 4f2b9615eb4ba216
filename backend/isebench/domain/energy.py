"""Prices a run's counts in energy. docs/method.md explains the model and its limits."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from isebench.domain.energy_model import EnergyModel
from isebench.domain.result import Energy


@dataclass(frozen=True)
class Technology:
    name: str
    read_fj_per_bit: float
    write_fj_per_bit: float
    core_pj_per_cycle: float
    """Assumed, for software compact SHA-256 of an IPv6 payload on the base core."""
    source: str


DEFAULT_TECHNOLOGY = Technology(
    name="28 nm SRAM, assumed core",
    read_fj_per_bit=63.362,
    write_fj_per_bit=41.436,
    core_pj_per_cycle=4.0,
    source="The memory figures are from Gewehr (2024), section 2.3: CACTI 7 for a 16 KiB two-port "
    "SRAM at 28 nm. The core figure is an assumption.",
)


def price(
    counters: Mapping[str, int],
    activity: Mapping[str, int],
    extensions: Collection[str],
    technology: Technology,
    model: EnergyModel,
) -> Energy:
    """`extensions` are the units on the chip, whether or not the run used them."""
    fetched_bits = 32 * counters["instructions"] - 16 * counters["compressed_instructions"]
    loaded_bits, stored_bits = (
        sum(width * counters[f"{access}_{width}"] for width in (8, 16, 32))
        for access in ("loads", "stores")
    )
    fetch = round(fetched_bits * technology.read_fj_per_bit / 1000, 3)
    data_fj = loaded_bits * technology.read_fj_per_bit + stored_bits * technology.write_fj_per_bit
    data = round(data_fj / 1000, 3)
    cycles, method = _reference_cycles({**counters, **activity}, extensions, technology, model)
    core = round(cycles * technology.core_pj_per_cycle, 3)
    return Energy(
        core_pj=core,
        fetch_pj=fetch,
        data_pj=data,
        total_pj=round(core + fetch + data, 3),
        technology=technology.name,
        core_pj_per_cycle=technology.core_pj_per_cycle,
        core_method=method,
    )


def _reference_cycles(
    counts: Mapping[str, int],
    extensions: Collection[str],
    technology: Technology,
    model: EnergyModel,
) -> tuple[float, str]:
    """How many cycles of software SHA-256 cost the core as much as the run, and how we know."""
    assumed = f"an assumed {technology.core_pj_per_cycle:g} pJ a cycle"
    if model.coefficients.core.keys() - counts.keys():
        return counts["cycles"], (
            f"Cycles times {assumed}, with no known error, because the run lacks the activity "
            f"counts that energy model {model.version} needs."
        )
    method = (
        f"Event counts and bit toggles, weighed by a model fitted to gate-level simulation in "
        f"{model.provenance.library} (off by {model.mean_error_percent:.1f}% on average and "
        f"{model.worst_error_percent:.1f}% at worst on held-out algorithms), and scaled to "
        f"{assumed} for software SHA-256"
    )
    if uncovered := sorted(set(extensions) - model.coefficients.units.keys()):
        method += (
            f"; the model does not cover {' or '.join(uncovered)}, whose own energy is left out "
            "until `isebench calibrate` is run"
        )
    pj = model.coefficients.energy_pj(counts, extensions)
    return pj / model.reference_pj_per_cycle, f"{method}."
