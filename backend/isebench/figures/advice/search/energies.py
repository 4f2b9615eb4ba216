"""The energy of a run on a chip that has more units than the run had.

The model is a sum with a term for each unit on the chip. Other units change neither the
instructions nor the toggles, so the terms for any chip follow from the counts of one run.
"""

from collections.abc import Sequence

from isebench.catalog.units import UnitChooser
from isebench.figures.advice.measured import Measured
from isebench.figures.energy_model import EnergyModel
from isebench.schema.technology import Technology


class Energies:
    def __init__(self, model: EnergyModel, technology: Technology, hardware: UnitChooser) -> None:
        self._costs, self._hardware = model.coefficients.units, hardware
        self._scale = technology.core_pj_per_cycle / model.reference_pj_per_cycle
        self._terms: dict[tuple[Measured, str], float] = {}
        self._bare: dict[Measured, float] = {}
        self._units: dict[tuple[str, ...], list[str]] = {}

    def on(self, run: Measured, chip: tuple[str, ...]) -> float:
        """In picojoules."""
        if run.key[1] == chip:
            return run.energy_pj or 0
        return self.without_units(run) + sum(self._term(run, unit) for unit in self._fitted(chip))

    def without_units(self, run: Measured) -> float:
        if run not in self._bare:
            own = sum(self._term(run, unit) for unit in self._fitted(run.key[1]))
            self._bare[run] = (run.energy_pj or 0) - own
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
            self._terms[run, unit] = self._scale * self._weighed(run, unit)
        return self._terms[run, unit]

    def _weighed(self, run: Measured, unit: str) -> float:
        if (cost := self._costs.get(unit)) is None:
            return 0
        total = sum(pj * run.counts.get(name, 0) for name, pj in cost.idle.items())
        members = set(unit.split("+"))
        # A shared unit sees the operands that the run's own units saw.
        stand_ins = [u for u in self._fitted(run.key[1]) if members.intersection(u.split("+"))]
        for name, pj in cost.active.items() if stand_ins else ():
            names = {name.replace(f"toggles.{unit}.", f"toggles.{each}.") for each in stand_ins}
            total += pj * sum(run.counts.get(each, 0) for each in names)
        return total
