"""A core's model in one process, as runs are priced by it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from isebench.figures.energy_model import Coefficients, EnergyModel, Process, UnitCost
from isebench.schema.result import CoreInProcess


@dataclass(frozen=True)
class ProcessModel:
    version: str
    process: Process
    switching: Coefficients
    glitches: Coefficients
    reference_pj_per_cycle: float
    glitch_share: float
    """What glitches add to the rest, on average over the calibration programs."""
    scaled: frozenset[str] = frozenset()
    """Units that only the default library's model has, such as a plug-in's."""

    @classmethod
    def of(cls, model: EnergyModel) -> Self:
        assert model.process
        shares = [p.glitch_pj / p.gate_pj for p in model.points if p.glitch_pj is not None]
        return cls(
            model.version,
            model.process,
            model.coefficients,
            model.process.glitches,
            model.reference_pj_per_cycle,
            sum(shares) / len(shares) if shares else 0,
        )

    def scaling(self, default: EnergyModel | None) -> Self:
        """With the units that only `default` covers, scaled as the bare core is, and glitches."""
        if default is None:
            return self
        theirs = default.coefficients.units
        lacking = {name: cost for name, cost in theirs.items() if name not in self.switching.units}
        factor = self.reference_pj_per_cycle / default.reference_pj_per_cycle
        return replace(
            self,
            switching=_with(self.switching, lacking, factor),
            glitches=_with(self.glitches, lacking, factor * self.glitch_share),
            scaled=self.scaled.union(lacking),
        )

    def without_units(self) -> Self:
        """For telling how well `scaling` would do for the units that have been fitted."""
        bare = (each.model_copy(update={"units": {}}) for each in (self.switching, self.glitches))
        return replace(self, switching=next(bare), glitches=next(bare))

    def core_of(
        self, counts: Mapping[str, int], units: Collection[str], stale: bool = False
    ) -> CoreInProcess:
        """`units` are those on the chip, used or not."""
        scaled = sorted(self.scaled.intersection(units))
        return CoreInProcess(
            model=self.version,
            core_pj=round(self._core_pj(counts, units), 3),
            glitch_pj=round(self.glitches.energy_pj(counts, units), 3),
            scaled_pj=round(self._core_pj(counts, scaled) - self._core_pj(counts, ()), 3),
            leakage_uw=round(self.process.leakage_of(units), 4),
            clock_mhz=self.process.clock_of(units),
            mean_error_percent=self.process.mean_error_percent,
            worst_error_percent=self.process.worst_error_percent,
            scaled=scaled,
            uncalibrated=sorted(set(units) - self.switching.units.keys()),
            stale=stale,
        )

    def _core_pj(self, counts: Mapping[str, int], units: Collection[str]) -> float:
        return self.switching.energy_pj(counts, units) + self.glitches.energy_pj(counts, units)


def _times(cost: UnitCost, factor: float) -> UnitCost:
    idle, active = ({n: pj * factor for n, pj in each.items()} for each in (cost.idle, cost.active))
    return UnitCost(idle=idle, active=active)


def _with(own: Coefficients, others: Mapping[str, UnitCost], factor: float) -> Coefficients:
    added = {name: _times(cost, factor) for name, cost in others.items()}
    return Coefficients(core=own.core, units=own.units | added)
