"""What the workload costs on any chip of one platform, from the runs of its programs."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from isebench.figures.advice.measured import Measured, RunKey
from isebench.figures.advice.menus import Program
from isebench.figures.advice.question import Job, Question
from isebench.figures.advice.search.areas import SetAreas
from isebench.figures.advice.search.energies import Energies
from isebench.figures.advice.search.silicon import SetSilicon
from isebench.figures.advice.search.styles import Choice, Room, choose, footprint
from isebench.figures.area import AreaFigure
from isebench.figures.silicon import Added, Floorplan


@dataclass(frozen=True, eq=False)
class Chip:
    shop: "ChipShop"
    extensions: tuple[str, ...]
    added_ge: float
    """Over the first platform."""
    estimated: bool
    choices: Sequence[Choice]

    @cached_property
    def cost(self) -> float:
        return sum(choice.cost for choice in self.choices)

    @property
    def identity(self) -> tuple[int, tuple[str, ...]]:
        return self.shop.index, self.extensions

    @property
    def uses_every_unit(self) -> bool:
        used = {name for choice in self.choices for name in choice.program.extensions}
        return len(used) == len(self.extensions)

    def total(self, per_call: Sequence[float]) -> float:
        return sum(job.count * each for job, each in zip(self.shop.jobs, per_call, strict=True))

    @property
    def cycles(self) -> float:
        return self.total([choice.run.cycles for choice in self.choices])

    @property
    def cold_cycles(self) -> float | None:
        cold = [choice.run.cold_cycles or 0 for choice in self.choices]
        return self.total(cold) if all(cold) else None

    @cached_property
    def energies_pj(self) -> list[float] | None:
        """Of one call of each item."""
        energies, runs = self.shop.energies, [choice.run for choice in self.choices]
        if energies is None or any(run.energy_pj is None for run in runs):
            return None
        return [energies.on(run, self.extensions) for run in runs]

    @property
    def energy_pj(self) -> float | None:
        return self.total(self.energies_pj) if self.energies_pj else None

    @property
    def energy_uncertainty_pj(self) -> float | None:
        """Each call is as uncertain, for its size, as the run that it follows from."""
        runs = [choice.run for choice in self.choices]
        if not self.energies_pj or any(run.uncertainty_pj is None for run in runs):
            return None
        shares = [(run.uncertainty_pj or 0) / (run.energy_pj or 1) for run in runs]
        return self.total([s * pj for s, pj in zip(shares, self.energies_pj, strict=True)])

    @property
    def priced_time_us(self) -> float | None:
        """At the clock that its energy is priced at."""
        energies = self.shop.energies
        return self.cycles / energies.clock_mhz(self.extensions) if energies else None

    @cached_property
    def silicon(self) -> Added | None:
        return self.shop.silicon.added(self.extensions) if self.shop.silicon else None

    @property
    def total_um2(self) -> float | None:
        if not (self.shop.silicon and self.silicon):
            return None
        return self.shop.silicon.total(self.silicon, *footprint([c.run for c in self.choices]))

    @property
    def shortest_time_us(self) -> float | None:
        clock = self.silicon.max_clock_mhz if self.silicon else None
        return self.cycles / clock if clock else None


class ChipShop:
    """Puts together the chips of one platform."""

    def __init__(
        self,
        question: Question,
        index: int,
        runs: Mapping[RunKey, Measured],
        syntheses: Sequence[AreaFigure],
    ) -> None:
        plan, request = question.plans[index], question.request
        self.index, self.offer, self.jobs, self._runs = index, plan.offer, plan.jobs, runs
        self.base_ge = plan.offer.added_to(question.plans[0].offer)
        model, self.hardware = plan.offer.energy, plan.offer.catalog.hardware
        priced_by = question.technology, self.hardware, plan.offer.process
        self.energies = Energies(model, *priced_by) if model else None
        self.by_energy = self.energies if request.goal == "energy" else None
        self._constant_time = request.constant_time
        limits = request.max_flash_bytes, request.max_ram_bytes
        flash, ram = (math.inf if limit is None else limit for limit in limits)
        self.room = Room(flash, ram)
        self.measured = [{p: runs[job.key(*p)] for p in job.programs} for job in self.jobs]
        """For each item, the run of each of its programs."""
        every_run = [run for each in self.measured for run in each.values()]
        self.areas = SetAreas(plan.offer, syntheses, every_run)
        speed, self._silicon_limit = plan.offer.speed, request.max_silicon_um2
        floorplan = Floorplan(speed, self.areas.data) if speed else None
        self.silicon = SetSilicon(plan.offer, floorplan, self.areas) if floorplan else None
        self.extensions = sorted({name for run in every_run for name in run.key[1]})

    @property
    def synthesized(self) -> list[list[str]]:
        """The sets whose figures are not estimates, so that no floor holds for them."""
        limited = None if self._silicon_limit is None else self.silicon
        return [*self.areas.synthesized, *(limited.synthesized if limited else ())]

    def most_room(self, extensions: Collection[str]) -> Room:
        """No chip that has these extensions, and perhaps others, has more."""
        if self._silicon_limit is None or self.silicon is None:
            return self.room
        return self.silicon.room(self.room, self._silicon_limit, self.silicon.floor(extensions))

    def _room(self, fitted: Collection[str]) -> Room | None:
        if self._silicon_limit is None or self.silicon is None:
            return self.room
        added = self.silicon.added(fitted)
        return self.silicon.room(self.room, self._silicon_limit, added.um2) if added else None

    def allows(self, run: Measured) -> bool:
        lacks_energy = self.by_energy is not None and run.energy_pj is None
        return not (run.failure or lacks_energy or (self._constant_time and run.leak))

    def chip(
        self, extensions: Collection[str], below: float = math.inf, limited: bool = True
    ) -> Chip | None:
        """None if it has no area, if no code meets the limits, or if it costs `below` or more."""
        fitted = tuple(sorted(extensions))
        options = [self._options(index, fitted, limited) for index in range(len(self.jobs))]
        room = self._room(fitted) if limited else Room()
        choices = choose(options, room, below) if room else None
        if choices is None or (area := self.areas.of(fitted)) is None:
            return None
        return Chip(self, fitted, self.base_ge + area[0], area[1], choices)

    def _options(self, index: int, fitted: tuple[str, ...], limited: bool) -> list[Choice]:
        job, found = self.jobs[index], []
        for program in job.menu.selected_by(fitted):
            # A run with exactly these units has the last word.
            run = self._runs.get(job.key(program.style, fitted)) or self.measured[index][program]
            if self.allows(run) if limited else not run.failure:
                found.append(self._choice(job, program, run, fitted))
        return found

    def _choice(self, job: Job, program: Program, run: Measured, chip: tuple[str, ...]) -> Choice:
        each = self.by_energy.on(run, chip) if self.by_energy else run.cycles
        return Choice(job.count * each, program, run)
