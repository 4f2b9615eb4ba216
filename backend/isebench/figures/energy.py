"""Prices a run's counts in energy. docs/energy.md explains the profiles and their limits."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from isebench.figures.energy_model import EnergyModel
from isebench.figures.memory_energy import (
    MemoryEnergy,
    access_energy,
    cache_fj_per_bit,
    fewest_accesses,
    macro_leakage_uw,
    memory_energy,
)
from isebench.figures.numbers import figure
from isebench.figures.pricing import battery
from isebench.schema.memory import MemorySystem
from isebench.schema.result import CoreInProcess, Energy, Result
from isebench.schema.run import Run
from isebench.schema.technology import FIGURES, Technology

STALE = "The RTL has changed since the fit, so that error may not hold."

_UNCOUNTED = (
    " Fetch and data price only the accesses that its retired instructions need: no discarded "
    "prefetch, no second half of a misaligned access, and nothing of a core's own caches."
)


class _Core(NamedTuple):
    """The core's part, by the names that `Energy` gives it."""

    core_method: str
    core_pj: float | None = None
    core_model: str | None = None
    glitch_pj: float | None = None
    mean_error_percent: float | None = None
    worst_error_percent: float | None = None
    uncalibrated: Collection[str] = ()
    scaled: Collection[str] = ()


def price(
    counters: Mapping[str, int],
    activity: Mapping[str, int],
    extensions: Collection[str],
    technology: Technology,
    model: EnergyModel,
    caveat: str = "",
    memory: MemorySystem | None = None,
) -> Energy:
    """`extensions` are the units on the chip, used or not. `caveat` is a sentence on the model.

    It is for a profile with a scale. `reprice` takes a process too.
    """
    counts = {**counters, **activity}
    if lacks_counts := bool(model.coefficients.core.keys() - counts.keys()):
        cycles = float(counts["cycles"])
        basis = (
            "Cycles alone, with no known error, because the run lacks the activity "
            f"counts that energy model {model.version} needs."
        )
    else:
        cycles = model.coefficients.energy_pj(counts, extensions) / model.reference_pj_per_cycle
        basis = _basis(extensions, model)
    basis = f"{basis} {caveat}".strip()
    core = _Core(
        _method(basis, technology),
        cycles * technology.core_pj_per_cycle,
        core_model=basis,
        mean_error_percent=None if lacks_counts else model.mean_error_percent,
        worst_error_percent=None if lacks_counts else model.worst_error_percent,
        uncalibrated=_uncovered(extensions, model),
    )
    return _scaled(core, counters, memory, technology)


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
    return _scaled(_Core(method), counters, memory, technology)


def reprice(result: Result, technology: Technology) -> Energy:
    """The run keeps the models that it was stored with, so a link's figures never drift."""
    if technology.is_process:
        return _in_process(result, technology)
    stored, assumed = result.energy, technology.core_pj_per_cycle
    if stored.process:
        raise ValueError(f"This result is priced in {stored.process}. Price it as it was stored.")
    if stored.core_pj is None or (assumed == stored.core_pj_per_cycle and not stored.core_model):
        method = stored.core_method
    elif stored.core_model:
        method = _method(stored.core_model, technology)
    else:
        method = f"{stored.core_method} Here {_assuming(assumed)} takes the place of that figure."
    core = _Core(
        method,
        stored.core_pj and stored.core_pj * assumed / stored.core_pj_per_cycle,
        core_model=stored.core_model,
        mean_error_percent=stored.mean_error_percent,
        worst_error_percent=stored.worst_error_percent,
        uncalibrated=stored.uncalibrated,
    )
    return _scaled(core, result.counters, result.memory_system, technology)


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


def clock_mhz(technology: Technology, met_mhz: float) -> float:
    """The profile's clock, or what the netlist meets if that is less. A given clock stands."""
    given = "clock_mhz" in technology.changed
    return technology.clock_mhz if given else min(technology.clock_mhz, met_mhz)


def _uncovered(units: Collection[str], model: EnergyModel) -> list[str]:
    return sorted(set(units) - model.coefficients.units.keys())


def _basis(extensions: Collection[str], model: EnergyModel) -> str:
    method = _fitted(model.provenance.library, model.mean_error_percent, model.worst_error_percent)
    if model.provenance.carried_from:
        method += "; the units' own costs and the scale are those of the default Ibex"
    return f"{method}{_without(_uncovered(extensions, model))}."


def _fitted(library: str, mean: float, worst: float) -> str:
    return (
        "Event counts and bit toggles, weighed by a model fitted to gate-level simulation in "
        f"{library} (off by {mean:.1f}% on average and {worst:.1f}% at worst on held-out programs)"
    )


def _without(uncovered: Collection[str]) -> str:
    return bool(uncovered) * (
        f"; the model does not cover {' or '.join(uncovered)}, whose own energy is left out "
        "until `isebench calibrate` is run"
    )


def _method(basis: str, technology: Technology) -> str:
    return f"{basis} The scale is {_assuming(technology.core_pj_per_cycle)} for software SHA-256."


def _assuming(pj_per_cycle: float) -> str:
    return f"an assumed {pj_per_cycle:g} pJ a cycle"


def _scaled(
    core: _Core, counters: Mapping[str, int], memory: MemorySystem | None, technology: Technology
) -> Energy:
    if technology.is_process:
        raise ValueError(f"{technology.id} needs a whole result. Use `reprice`.")
    parts = memory_energy(counters, memory, technology)
    return _total(core, parts, counters["cycles"], technology)


def _in_process(result: Result, technology: Technology) -> Energy:
    memory, accesses = result.memory_system, result.accesses or fewest_accesses(result.counters)
    parts = access_energy(accesses, result.counters, memory, technology)
    used = {"cache_fj_per_bit": cache_fj_per_bit(memory, technology)[0]}
    if (own := result.processes.get(technology.id)) is None or result.accesses is None:
        core = _Core(why_unpriced(result, technology.id) + _UNCOUNTED * (not result.accesses))
        return _total(core, parts, result.cycles, technology.model_copy(update=used))

    used["clock_mhz"] = clock = clock_mhz(technology, own.clock_mhz)
    leakage_uw = own.leakage_uw + macro_leakage_uw(result, technology)
    return _total(
        _core_in_process(own, technology.id),
        parts,
        result.cycles,
        technology.model_copy(update=used),
        leakage_pj=round(leakage_uw * result.cycles / clock, 3),
        met_mhz=own.clock_mhz,
    )


def scaled_caution(units: str, process: str) -> str:
    return (
        f"The energy of {units} is scaled from the default library's, and not fitted in {process}. "
        "Deep logic, such as an S-box, glitches and can take several times that, which the "
        "uncertainty does not cover."
    )


def why_unpriced(result: Result, process: str) -> str:
    """For a result that lacks the core's figures in that process."""
    if result.energy.core_pj is None:
        return (
            f"This core has no energy model, in {process} or any other profile, because it was "
            "not simulated at gate level."
        )
    if result.accesses is None:
        return (
            f"This run was stored without the counts of memory accesses that {process} needs. "
            "It keeps its figures in the other profiles. Run it again to price it in this one."
        )
    return (
        f"The worker that made this run had no model of its core in {process}. Calibrate the "
        "core in that technology, and run it again."
    )


def _core_in_process(own: CoreInProcess, process: str) -> _Core:
    method = _fitted(f"{process}, with glitches", own.mean_error_percent, own.worst_error_percent)
    if own.scaled:
        method += (
            f"; the energy of {' and '.join(own.scaled)} is scaled from the default library's, "
            "and not fitted in this process"
        )
    method = f"{method}{_without(own.uncalibrated)}. {STALE * own.stale}".strip()
    shared = own.model_dump(include=set(_Core._fields))
    return _Core(method, core_model=method, **shared)


def _total(
    core: _Core,
    parts: MemoryEnergy,
    cycles: int,
    technology: Technology,
    leakage_pj: float | None = None,
    met_mhz: float | None = None,
) -> Energy:
    core_pj = None if core.core_pj is None else round(core.core_pj, 3)
    time_us, rate = cycles / technology.clock_mhz, technology.operations_per_second
    total = uncertainty = days = None
    if core_pj is not None:
        total = round(core_pj + parts.fetch + parts.data + (leakage_pj or 0), 3)
        mwh = technology.battery_mwh
        days = battery.battery_days(total, time_us, rate, technology.sleep_uw, mwh)
        if (worst := core.worst_error_percent) is not None:
            uncertainty = round(core_pj * worst / 100, 3)
    cautions = [scaled_caution(" and ".join(core.scaled), technology.id)] if core.scaled else []
    if met_mhz and technology.clock_mhz > met_mhz:
        cautions.append(
            f"The netlist that is priced meets {met_mhz:g} MHz, not {technology.clock_mhz:g}. "
            "One that is mapped for that clock would take more energy."
        )
    if total and battery.busy_share(time_us, rate) > 1:
        cautions.append(
            f"At {technology.clock_mhz:g} MHz the core does at most {figure(1e6 / time_us, 1)} "
            f"of these operations a second, not {rate:,.10g}, so there is no battery life."
        )
    return Energy(
        **core._asdict() | {"core_pj": core_pj},
        fetch_pj=parts.fetch,
        data_pj=parts.data,
        flash_pj=parts.flash,
        cache_pj=parts.cache,
        leakage_pj=leakage_pj,
        total_pj=total,
        uncertainty_pj=uncertainty,
        left_out=list(technology.left_out),
        time_us=time_us,
        average_power_mw=total / time_us / 1000 if total else None,
        operations_per_charge=battery.per_charge(total, technology.battery_mwh) if total else None,
        battery_days=days,
        technology=technology.name,
        process=technology.id if technology.is_process else None,
        cautions=cautions,
        **{name: getattr(technology, name) for name in FIGURES},
    )
