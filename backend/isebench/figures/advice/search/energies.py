"""The energy of a run on a chip that has more units than the run had.

The model is a sum with a term for each unit on the chip. Other units change neither the
instructions nor the toggles, so the terms for any chip follow from the counts of one run.
In a process, leakage is one more term of each unit, and a unit that lowers the clock prolongs all.
"""

from collections.abc import Sequence

from isebench.catalog.units import UnitChooser
from isebench.figures.advice.measured import Measured
from isebench.figures.energy import clock_mhz
from isebench.figures.energy_model import EnergyModel, UnitCost
from isebench.figures.pricing.process import ProcessModel
from isebench.schema.technology import Technology


class Energies:
    def __init__(
        self,
        model: EnergyModel,
        technology: Technology,
        hardware: UnitChooser,
        process: ProcessModel | None = None,
    ) -> None:
        self._technology, self._hardware = technology, hardware
        self._process = process.process if process else None
        self._fits = [process.switching, process.glitches] if process else [model.coefficients]
        self._scale = 1 if process else technology.core_pj_per_cycle / model.reference_pj_per_cycle
        self._terms: dict[tuple[Measured, str], float] = {}
        self._bare: dict[Measured, float] = {}
        self._units: dict[tuple[str, ...], list[str]] = {}

    def on(self, run: Measured, chip: tuple[str, ...]) -> float:
        """In picojoules."""
        if run.key[1] == chip:
            return run.energy_pj or 0
        terms = sum(self._term(run, unit) for unit in self._fitted(chip))
        return self.without_units(run) + terms + self._for_slowness(run, chip)

    def clock_mhz(self, chip: tuple[str, ...]) -> float:
        if self._process is None:
            return self._technology.clock_mhz
        return clock_mhz(self._technology, self._process.clock_of(self._fitted(chip)))

    def without_units(self, run: Measured) -> float:
        if run not in self._bare:
            own = sum(self._term(run, unit) for unit in self._fitted(run.key[1]))
            self._bare[run] = (run.energy_pj or 0) - own - self._for_slowness(run, run.key[1])
        return self._bare[run]

    def least_for(self, run: Measured, extension: str) -> float:
        """The least that an extension adds to the run, whichever unit serves it."""
        units = (u for u in self._hardware.every_unit.values() if extension in u.extensions)
        return min(self._term(run, unit.id) / len(unit.extensions) for unit in units)

    def _fitted(self, chip: tuple[str, ...]) -> Sequence[str]:
        if chip not in self._units:
            self._units[chip] = [unit.id for unit in self._hardware.units(chip)]
        return self._units[chip]

    def _term(self, run: Measured, unit: str) -> float:
        if (run, unit) not in self._terms:
            costs = (fit.units[unit] for fit in self._fits if unit in fit.units)
            weighed = sum(self._weighed(run, unit, cost) for cost in costs)
            leakage_uw = self._process.unit_leakage_uw.get(unit, 0) if self._process else 0
            leaked = leakage_uw * run.cycles / self.clock_mhz(())
            self._terms[run, unit] = self._scale * weighed + leaked
        return self._terms[run, unit]

    def _for_slowness(self, run: Measured, chip: tuple[str, ...]) -> float:
        """What leaks in the time by which the chip's clock is behind the bare core's."""
        if self._process is None:
            return 0
        leakage_uw = self._process.leakage_of(self._fitted(chip)) + run.macro_leakage_uw
        return leakage_uw * run.cycles * (1 / self.clock_mhz(chip) - 1 / self.clock_mhz(()))

    def _weighed(self, run: Measured, unit: str, cost: UnitCost) -> float:
        total = sum(pj * run.counts.get(name, 0) for name, pj in cost.idle.items())
        members = set(unit.split("+"))
        # A shared unit sees the operands that the run's own units saw.
        stand_ins = [u for u in self._fitted(run.key[1]) if members.intersection(u.split("+"))]
        for name, pj in cost.active.items() if stand_ins else ():
            names = {name.replace(f"toggles.{unit}.", f"toggles.{each}.") for each in stand_ins}
            total += pj * sum(run.counts.get(each, 0) for each in names)
        return total
