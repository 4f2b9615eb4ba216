"""What the search comes to, before it is put into words."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from isebench.figures.advice.measured import Measured, RunKey
from isebench.figures.advice.question import Question
from isebench.figures.advice.search.chips import Chip, ChipShop
from isebench.figures.advice.search.frontier import pareto_front, search
from isebench.figures.area import AreaFigure
from isebench.schema.errors import SpecError
from isebench.schema.spec import RunSpec

Syntheses = Mapping[str, Sequence[AreaFigure]]
"""Exact areas beyond the shipped ones, by core."""


@dataclass(frozen=True, eq=False)
class Findings:
    question: Question
    runs: Mapping[RunKey, Measured]
    shops: list[ChipShop]
    """One for each platform that can run the workload."""
    baseline: Chip
    baseline_meets_limits: bool
    chips: list[Chip]
    """Smallest first."""

    @property
    def budget(self) -> float:
        given = self.question.request.budget_ge
        return math.inf if given is None else given

    @cached_property
    def front(self) -> list[Chip]:
        return pareto_front(self.chips)

    @cached_property
    def ranking(self) -> list[Chip]:
        """Those within the budget, the best first. Of equals, the smaller."""
        return sorted((c for c in self.chips if c.added_ge <= self.budget), key=lambda c: c.cost)

    @property
    def best(self) -> Chip | None:
        return self.ranking[0] if self.ranking else None

    @property
    def runner_up(self) -> Chip | None:
        return self.ranking[1] if len(self.ranking) > 1 else None

    def gain(self, chip: Chip) -> float:
        return self.baseline.cost / chip.cost

    def name(self, chip: Chip) -> str:
        name = self.question.catalog.set_name(chip.extensions)
        return f"{name} on {chip.shop.offer.name}" if len(self.question.plans) > 1 else name

    def unconfirmed(self) -> list[RunSpec]:
        """The runs with exactly the best chip's units that have not been made."""
        if (chip := self.best) is None:
            return []
        wanted = {
            job.key(choice.program.style, chip.extensions): (job, choice.program.style)
            for job, choice in zip(chip.shop.jobs, chip.choices, strict=True)
        }
        return [
            job.spec(style, chip.extensions)
            for key, (job, style) in wanted.items()
            if key not in self.runs
        ]


def find(question: Question, runs: Mapping[RunKey, Measured], syntheses: Syntheses) -> Findings:
    """`runs` has every program of the question. Raises `SpecError` if there is no baseline."""
    shops = [
        ChipShop(question, index, runs, syntheses.get(plan.offer.request.core, ()))
        for index, plan in enumerate(question.plans)
        if not plan.left_out
    ]
    within_limits = shops[0].chip(())
    if (baseline := within_limits or shops[0].chip((), limited=False)) is None:
        raise _no_baseline(question, shops[0])
    planned = {job.key(*program) for job, program in question.programs()}
    chips = search(shops, {key[1] for key in runs.keys() - planned})
    return Findings(question, runs, shops, baseline, within_limits is not None, chips)


def _no_baseline(question: Question, shop: ChipShop) -> SpecError:
    software = [[run for p, run in each.items() if not p.extensions] for each in shop.measured]
    index = next(index for index, runs in enumerate(software) if all(r.failure for r in runs))
    return SpecError(
        f"workload.{index}",
        f"{question.item_names[index]} has no result in software on {shop.offer.name}, so there "
        f"is nothing to compare with. {software[index][0].failure}",
    )
