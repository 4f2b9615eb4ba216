"""Fits the model's coefficients to gate-level energies, by non-negative least squares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.figures.energy_model import Coefficients, Point, UnitCost
from isebench_worker.pipeline.measure import bus_toggle_names, unit_toggle_names
from isebench_worker.synthesis.energy.programs import instructions_of

# An idle unit decodes each instruction, loads the operand buses and lengthens the write-back path.
_IDLE = ("cycles", "toggles.instruction", "toggles.rs1", "toggles.rs2", "toggles.write_back")


@dataclass(frozen=True)
class Sample:
    name: str
    extensions: Sequence[str]
    units: Sequence[str]
    """The ids of the units that serve the extensions."""
    held_out: bool
    counts: Mapping[str, int]
    gate_pj: float
    from_flash: bool = False
    cut: bool = False
    glitch_pj: float | None = None


def fit(
    samples: Sequence[Sample],
    catalog: PlatformCatalog,
    core: Core,
    carried: Mapping[str, UnitCost] | None = None,
    core_weights: Mapping[str, float] | None = None,
    glitches: bool = False,
) -> Coefficients:
    """Minimises the relative error over the samples that are not held out.

    The costs of the `carried` units are known, and stay as they are. So do `core_weights`.
    With `glitches`, the fit is of their energy alone, and the error relative to the whole.
    """
    # Imported here, because every worker loads the command line and SciPy is large.
    from scipy.optimize import nnls

    training = [sample for sample in samples if not sample.held_out]
    known = Coefficients(core=dict(core_weights or {}), units=dict(carried or {}))
    units = sorted({unit for sample in training for unit in sample.units} - known.units.keys())
    active = {u: _active_terms(catalog, u) for u in units}
    shared = [] if core_weights else [*core.counters, *bus_toggle_names(core)]
    targets = [(s.glitch_pj or 0.0) if glitches else s.gate_pj for s in training]
    wholes = [s.gate_pj + glitches * pj for s, pj in zip(training, targets, strict=True)]
    terms: list[tuple[str | None, str]] = [(None, name) for name in shared]
    terms += [(unit, name) for unit in units for name in (*_IDLE, *active[unit])]
    # A unit's cycles are fitted beyond those that its manifest states. Or else a long instruction
    # that varies would make each of the short ones pay for a cycle of its work.
    stated = {
        _cycles_of(unit): {
            name: each.cycles for name, each in instructions_of(catalog, unit).items()
        }
        for unit in units
    }
    rows = [
        [
            _term(sample.counts, name, stated.get(name, {})) / whole
            if unit in (None, *sample.units)
            else 0.0
            for unit, name in terms
        ]
        for sample, whole in zip(training, wholes, strict=True)
    ]
    rest = [
        (target - known.energy_pj(sample.counts, sample.units)) / whole
        for sample, target, whole in zip(training, targets, wholes, strict=True)
    ]
    # Leaving rest, where all is zero, costs less for each toggle than going from one instruction to
    # the next. So the weight of a unit's starts and stops may be negative.
    signed = [terms.index((unit, f"toggles.{unit}.busy")) for unit in units]
    rows = [[*row, *(-row[column] for column in signed)] for row in rows]
    solution, _ = nnls(rows, rest, maxiter=100 * len(terms))
    solution[signed] -= solution[len(terms) :]
    found = dict(zip(terms, map(float, solution), strict=False))
    for unit in units:
        for name, cycles in stated[_cycles_of(unit)].items():
            found[unit, name] -= cycles * found.get((unit, _cycles_of(unit)), 0)

    def weights(unit: str | None, names: Sequence[str]) -> dict[str, float]:
        return {name: pj for name in names if (pj := round(found[unit, name], 5))}

    fitted = {u: UnitCost(idle=weights(u, _IDLE), active=weights(u, active[u])) for u in units}
    return Coefficients(core=known.core | weights(None, shared), units=known.units | fitted)


def carried_costs(default: Coefficients | None, catalog: PlatformCatalog) -> dict[str, UnitCost]:
    """Those of the default core's units that this core can have."""
    costs = default.units if default else {}
    return {name: cost for name, cost in costs.items() if name in catalog.hardware.every_unit}


def _term(counts: Mapping[str, int], name: str, less: Mapping[str, int]) -> int:
    return counts[name] - sum(times * counts[other] for other, times in less.items())


def _cycles_of(unit: str) -> str:
    return f"toggles.{unit}.cycles"


def _active_terms(catalog: PlatformCatalog, unit: str) -> list[str]:
    """A unit's cycles say more than its instructions only if they depend on its state."""
    extensions = catalog.hardware.every_unit[unit].extensions
    has_state = any(catalog.extensions[name].state_bits for name in extensions)
    signals = (name for name in unit_toggle_names(unit) if has_state or name != _cycles_of(unit))
    return [*instructions_of(catalog, unit), *signals]


def points_of(
    samples: Sequence[Sample], coefficients: Coefficients, glitches: Coefficients | None = None
) -> list[Point]:
    return [
        Point(
            name=sample.name,
            extensions=list(sample.extensions),
            held_out=sample.held_out,
            cycles=sample.counts["cycles"],
            gate_pj=round(sample.gate_pj, 1),
            model_pj=round(coefficients.energy_pj(sample.counts, sample.units), 1),
            from_flash=sample.from_flash,
            cut=sample.cut,
            glitch_pj=round(sample.glitch_pj or 0, 1) if glitches else None,
            model_glitch_pj=(
                round(glitches.energy_pj(sample.counts, sample.units), 1) if glitches else None
            ),
        )
        for sample in samples
    ]
