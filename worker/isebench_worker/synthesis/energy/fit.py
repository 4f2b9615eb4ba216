"""Fits the model's coefficients to gate-level energies, by non-negative least squares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.figures.energy_model import Coefficients, UnitCost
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


def fit(
    samples: Sequence[Sample],
    catalog: PlatformCatalog,
    core: Core,
    carried: Mapping[str, UnitCost] | None = None,
) -> Coefficients:
    """Minimises the relative error over the samples that are not held out.

    The costs of the `carried` units are known, and stay as they are.
    """
    # Imported here, because every worker loads the command line and SciPy is large.
    from scipy.optimize import nnls

    training = [sample for sample in samples if not sample.held_out]
    known = Coefficients(core={}, units=dict(carried or {}))
    units = sorted({unit for sample in training for unit in sample.units} - known.units.keys())
    active = {u: [*instructions_of(catalog, u), *unit_toggle_names(u)] for u in units}
    shared = [*core.counters, *bus_toggle_names(core)]
    terms: list[tuple[str | None, str]] = [(None, name) for name in shared]
    terms += [(unit, name) for unit in units for name in (*_IDLE, *active[unit])]
    rows = [
        [
            sample.counts[name] / sample.gate_pj if unit in (None, *sample.units) else 0.0
            for unit, name in terms
        ]
        for sample in training
    ]
    rest = [1 - known.energy_pj(s.counts, s.units) / s.gate_pj for s in training]
    solution, _ = nnls(rows, rest, maxiter=100 * len(terms))
    found = {term: round(float(pj), 5) for term, pj in zip(terms, solution, strict=True)}

    def weights(unit: str | None, names: Sequence[str]) -> dict[str, float]:
        return {name: found[unit, name] for name in names if found[unit, name]}

    fitted = {u: UnitCost(idle=weights(u, _IDLE), active=weights(u, active[u])) for u in units}
    return Coefficients(core=weights(None, shared), units=known.units | fitted)
