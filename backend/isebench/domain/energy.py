"""Prices a run's counts in energy. docs/method.md explains the model and its limits."""

from collections.abc import Collection, Mapping

from isebench.domain.energy_model import EnergyModel
from isebench.domain.result import Energy, Result
from isebench.domain.technology import Technology

_PJ_IN_MWH = 3.6e12


def price(
    counters: Mapping[str, int],
    activity: Mapping[str, int],
    extensions: Collection[str],
    technology: Technology,
    model: EnergyModel,
) -> Energy:
    """`extensions` are the units on the chip, whether or not the run used them."""
    cycles, method = _reference_cycles({**counters, **activity}, extensions, technology, model)
    energy = _total(counters, cycles * technology.core_pj_per_cycle, method, technology)
    return energy.model_copy(update={"uncalibrated": _uncovered(extensions, model)})


def _uncovered(units: Collection[str], model: EnergyModel) -> list[str]:
    return sorted(set(units) - model.coefficients.units.keys())


def price_memory_alone(counters: Mapping[str, int], core: str, technology: Technology) -> Energy:
    """For a core without an energy model. `core` is its name."""
    method = (
        f"{core} has no energy model, because it was not simulated at gate level. The fetch and "
        "data figures price each bit that a retired instruction has, loads or stores as one access "
        "to SRAM. They leave out what caches add: tags, other ways, refills, write-through and "
        "fetches down a wrong path."
    )
    return _total(counters, None, method, technology)


def reprice(result: Result, technology: Technology) -> Energy:
    """The run keeps the model that it was stored with, so a link's figures never drift."""
    stored, assumed = result.energy, technology.core_pj_per_cycle
    if stored.core_pj is None:
        return _total(result.counters, None, stored.core_method, technology)
    method = stored.core_method.replace(_assuming(stored.core_pj_per_cycle), _assuming(assumed))
    core_pj = stored.core_pj * assumed / stored.core_pj_per_cycle
    energy = _total(result.counters, core_pj, method, technology)
    return energy.model_copy(update={"uncalibrated": stored.uncalibrated})


def _assuming(pj_per_cycle: float) -> str:
    return f"an assumed {pj_per_cycle:g} pJ a cycle"


def _total(
    counters: Mapping[str, int], core_pj: float | None, method: str, technology: Technology
) -> Energy:
    fetched_bits = 32 * counters["instructions"] - 16 * counters["compressed_instructions"]
    loaded_bits, stored_bits = (
        sum(width * counters.get(f"{access}_{width}", 0) for width in (8, 16, 32, 64))
        for access in ("loads", "stores")
    )
    fetch = round(fetched_bits * technology.read_fj_per_bit / 1000, 3)
    data_fj = loaded_bits * technology.read_fj_per_bit + stored_bits * technology.write_fj_per_bit
    data = round(data_fj / 1000, 3)
    core = None if core_pj is None else round(core_pj, 3)
    total = None if core is None else round(core + fetch + data, 3)
    time_us = counters["cycles"] / technology.clock_mhz
    return Energy(
        core_pj=core,
        fetch_pj=fetch,
        data_pj=data,
        total_pj=total,
        time_us=time_us,
        average_power_mw=total / time_us / 1000 if total else None,
        operations_per_charge=technology.battery_mwh * _PJ_IN_MWH // total if total else None,
        technology=technology.name,
        core_method=method,
        **technology.model_dump(exclude={"id", "name", "source"}),
    )


def _reference_cycles(
    counts: Mapping[str, int],
    extensions: Collection[str],
    technology: Technology,
    model: EnergyModel,
) -> tuple[float, str]:
    """How many cycles of software SHA-256 cost the core as much as the run, and how we know."""
    assumed = _assuming(technology.core_pj_per_cycle)
    if model.coefficients.core.keys() - counts.keys():
        return counts["cycles"], (
            f"Cycles times {assumed}, with no known error, because the run lacks the activity "
            f"counts that energy model {model.version} needs."
        )
    method = (
        f"Event counts and bit toggles, weighed by a model fitted to gate-level simulation in "
        f"{model.provenance.library} (off by {model.mean_error_percent:.1f}% on average and "
        f"{model.worst_error_percent:.1f}% at worst on held-out programs), and scaled to "
        f"{assumed} for software SHA-256"
    )
    if uncovered := _uncovered(extensions, model):
        method += (
            f"; the model does not cover {' or '.join(uncovered)}, whose own energy is left out "
            "until `isebench calibrate` is run"
        )
    pj = model.coefficients.energy_pj(counts, extensions)
    return pj / model.reference_pj_per_cycle, f"{method}."
