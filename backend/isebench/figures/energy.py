"""Prices a run's counts in energy. docs/energy.md explains the model and its limits."""

from collections.abc import Collection, Mapping

from isebench.figures.energy_model import EnergyModel
from isebench.figures.memory_energy import memory_energy
from isebench.schema.memory import MemorySystem
from isebench.schema.result import Energy, Result
from isebench.schema.run import Run
from isebench.schema.technology import Technology

_PJ_IN_MWH = 3.6e12


def price(
    counters: Mapping[str, int],
    activity: Mapping[str, int],
    extensions: Collection[str],
    technology: Technology,
    model: EnergyModel,
    caveat: str = "",
    memory: MemorySystem | None = None,
) -> Energy:
    """`extensions` are the units on the chip, used or not. `caveat` is a sentence on the model."""
    cycles, basis = _reference_cycles({**counters, **activity}, extensions, model)
    basis = f"{basis} {caveat}".strip()
    core_pj = cycles * technology.core_pj_per_cycle
    energy = _total(counters, core_pj, _method(basis, technology), technology, memory)
    return energy.model_copy(
        update={"core_model": basis, "uncalibrated": _uncovered(extensions, model)}
    )


def _uncovered(units: Collection[str], model: EnergyModel) -> list[str]:
    return sorted(set(units) - model.coefficients.units.keys())


def price_memory_alone(
    counters: Mapping[str, int],
    core: str,
    technology: Technology,
    memory: MemorySystem | None = None,
) -> Energy:
    """For a core without an energy model. `core` is its name."""
    method = f"{core} has no energy model, because it was not simulated at gate level."
    if memory is None:
        method += (
            " The fetch and data figures price each bit that a retired instruction has, loads or "
            "stores as one access to SRAM. They leave out fetches down a wrong path, and all that "
            "a core's own caches add."
        )
    return _total(counters, None, method, technology, memory)


def reprice(result: Result, technology: Technology) -> Energy:
    """The run keeps the model that it was stored with, so a link's figures never drift."""
    stored, assumed = result.energy, technology.core_pj_per_cycle
    if stored.core_pj is None:
        return _total(result.counters, None, stored.core_method, technology, result.memory_system)
    if stored.core_model:
        method = _method(stored.core_model, technology)
    elif assumed == stored.core_pj_per_cycle:
        method = stored.core_method
    else:
        method = f"{stored.core_method} Here {_assuming(assumed)} takes the place of that figure."
    core_pj = stored.core_pj * assumed / stored.core_pj_per_cycle
    energy = _total(result.counters, core_pj, method, technology, result.memory_system)
    return energy.model_copy(update=stored.model_dump(include={"core_model", "uncalibrated"}))


def repriced(result: Result, technology: Technology | None) -> Result:
    """A copy under that technology, if one is given."""
    return (
        result.model_copy(update={"energy": reprice(result, technology)}) if technology else result
    )


def priced(run: Run, technology: Technology | None) -> Run:
    """A copy to show. What is stored does not change."""
    if technology is None or run.result is None:
        return run
    return run.model_copy(update={"result": repriced(run.result, technology)})


def _method(basis: str, technology: Technology) -> str:
    return f"{basis} The scale is {_assuming(technology.core_pj_per_cycle)} for software SHA-256."


def _assuming(pj_per_cycle: float) -> str:
    return f"an assumed {pj_per_cycle:g} pJ a cycle"


def _total(
    counters: Mapping[str, int],
    core_pj: float | None,
    method: str,
    technology: Technology,
    memory: MemorySystem | None,
) -> Energy:
    fetch, data, flash, cache = memory_energy(counters, memory, technology)
    core = None if core_pj is None else round(core_pj, 3)
    total = None if core is None else round(core + fetch + data, 3)
    time_us = counters["cycles"] / technology.clock_mhz
    return Energy(
        core_pj=core,
        fetch_pj=fetch,
        data_pj=data,
        flash_pj=flash,
        cache_pj=cache,
        total_pj=total,
        time_us=time_us,
        average_power_mw=total / time_us / 1000 if total else None,
        operations_per_charge=technology.battery_mwh * _PJ_IN_MWH // total if total else None,
        technology=technology.name,
        core_method=method,
        **technology.model_dump(exclude={"id", "name", "source"}),
    )


def _reference_cycles(
    counts: Mapping[str, int], extensions: Collection[str], model: EnergyModel
) -> tuple[float, str]:
    """How many cycles of software SHA-256 cost the core as much as the run, and how we know."""
    if model.coefficients.core.keys() - counts.keys():
        return counts["cycles"], (
            "Cycles alone, with no known error, because the run lacks the activity "
            f"counts that energy model {model.version} needs."
        )
    method = (
        f"Event counts and bit toggles, weighed by a model fitted to gate-level simulation in "
        f"{model.provenance.library} (off by {model.mean_error_percent:.1f}% on average and "
        f"{model.worst_error_percent:.1f}% at worst on held-out programs)"
    )
    if model.provenance.carried_from:
        method += "; the units' own costs and the scale are those of the default Ibex"
    if uncovered := _uncovered(extensions, model):
        method += (
            f"; the model does not cover {' or '.join(uncovered)}, whose own energy is left out "
            "until `isebench calibrate` is run"
        )
    pj = model.coefficients.energy_pj(counts, extensions)
    return pj / model.reference_pj_per_cycle, f"{method}."
