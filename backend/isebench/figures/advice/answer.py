"""Puts the findings into the answer, which page, command and exports all show."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from isebench.figures.advice import life, sentences
from isebench.figures.advice.assumptions import assumptions
from isebench.figures.advice.findings import Findings, Syntheses, find
from isebench.figures.advice.measured import Measured
from isebench.figures.advice.question import Question
from isebench.figures.advice.remarks import remarks
from isebench.figures.advice.search.chips import Chip
from isebench.figures.advice.search.styles import footprint
from isebench.schema.advice import (
    AdviceRun,
    Answer,
    BudgetStep,
    Candidate,
    ChipPlatform,
    Contribution,
    CyclePart,
    ItemFigures,
)
from isebench.schema.spec import RunSpec


class Step(NamedTuple):
    missing: list[RunSpec]
    """To run before asking again. Empty once the answer is final."""
    answer: Answer
    """Until every program has been run, it holds only what follows from the question."""


def advise(question: Question, finished: Iterable[Measured], syntheses: Syntheses) -> Step:
    """Raises `SpecError` if the runs that failed leave nothing to compare with."""
    runs = {run.key: run for run in finished}
    lacking = {key: (j, p) for j, p in question.programs() if (key := j.key(*p)) not in runs}
    outline = Answer(platforms=_platforms(question), item_names=question.item_names)
    if lacking:
        return Step([job.spec(*program) for job, program in lacking.values()], outline)
    found = find(question, runs, syntheses)
    best, candidates = found.best, {chip: _candidate(found, chip) for chip in found.chips}
    parts = {
        "sentence": sentences.recommendation(found),
        "best": best and candidates[best],
        "runner_up": found.runner_up and candidates[found.runner_up],
        "baseline": _candidate(found, found.baseline),
        "candidates": list(candidates.values()),
        "front": [candidates[chip] for chip in found.front],
        "items": _items(found, best) if best else [],
        "contributions": [_contribution(best, name) for name in best.extensions] if best else [],
        "budget_steps": _budget_steps(found),
        "remarks": remarks(found),
        "assumptions": assumptions(found),
        "runs": _runs(found),
    }
    return Step(found.unconfirmed(), outline.model_copy(update=parts))


def _platforms(question: Question) -> list[ChipPlatform]:
    return [
        ChipPlatform(
            name=plan.offer.name,
            request=plan.offer.request,
            core_ge=plan.offer.core_ge,
            cache_ge=plan.offer.cache_ge,
            added_ge=plan.offer.added_to(question.plans[0].offer),
            noise_ge=plan.offer.noise_ge,
            left_out=plan.left_out,
        )
        for plan in question.plans
    ]


def _candidate(found: Findings, chip: Chip) -> Candidate:
    first, runs = found.question.plans[0].offer, [choice.run for choice in chip.choices]
    flash, ram = footprint(runs)
    energy, baseline_energy = chip.energy_pj, found.baseline.energy_pj
    return Candidate(
        name=found.name(chip),
        platform=chip.shop.index,
        extensions=list(chip.extensions),
        added_ge=chip.added_ge,
        total_ge=first.core_ge and first.core_ge + first.cache_ge + chip.added_ge,
        estimated=chip.estimated,
        cycles=chip.cycles,
        cold_cycles=chip.cold_cycles,
        energy_pj=energy,
        energy_uncertainty_pj=chip.energy_uncertainty_pj,
        battery_days=life.battery_days(found, chip),
        workloads_per_charge=life.per_charge(found, chip),
        speedup=found.baseline.cycles / chip.cycles,
        energy_gain=baseline_energy / energy if baseline_energy and energy else None,
        flash_bytes=int(flash),
        ram_bytes=int(ram),
        footprint_is_upper_bound=len({run.image for run in runs}) > 1,
        total_um2=chip.total_um2,
        max_clock_mhz=chip.silicon.max_clock_mhz if chip.silicon else None,
        lowers_clock=chip.silicon.lowers_clock if chip.silicon else None,
        shortest_time_us=chip.shortest_time_us,
        within_budget=chip.added_ge <= found.budget,
        on_front=any(chip.identity == other.identity for other in found.front),
        styles=[choice.program.style for choice in chip.choices],
        runs=[run.id for run in runs],
    )


def _items(found: Findings, chip: Chip) -> list[ItemFigures]:
    question, energies, figures = found.question, chip.energies_pj, []
    for index, item in enumerate(question.request.workload):
        (_, program, run), before = chip.choices[index], found.baseline.choices[index]
        figures.append(
            ItemFigures(
                name=question.item_names[index],
                label=item.label,
                count=item.count,
                style=program.style,
                style_is_fixed=bool(item.implementation),
                extensions_used=list(program.extensions),
                run=run.id,
                cycles=run.cycles,
                energy_pj=energies[index] if energies else None,
                share=item.count * run.cycles / chip.cycles,
                baseline_run=before.run.id,
                baseline_style=before.program.style,
                baseline_cycles=before.run.cycles,
                speedup=before.run.cycles / run.cycles,
                parts=[CyclePart(name=name, share=part / run.cycles) for name, part in run.parts],
            )
        )
    return figures


def _contribution(chip: Chip, extension: str) -> Contribution:
    shop, rest = chip.shop, [name for name in chip.extensions if name != extension]
    without, alone, bare = shop.chip(rest), shop.chip([extension]), shop.chip(())
    rest_ge, estimated = shop.areas.of(rest) or (0, True)
    energies = without and without.energy_pj, chip.energy_pj
    return Contribution(
        extension=extension,
        name=shop.offer.catalog.set_name([extension]),
        added_ge=chip.added_ge - shop.base_ge - rest_ge,
        estimated=estimated or chip.estimated,
        cycles_saved=without and without.cycles - chip.cycles,
        energy_saved_pj=energies[0] - energies[1] if energies[0] and energies[1] else None,
        gain=without and without.cost / chip.cost,
        gain_alone=bare.cost / alone.cost if bare and alone else None,
        items=[i for i, each in enumerate(chip.choices) if extension in each.program.extensions],
    )


def _budget_steps(found: Findings) -> list[BudgetStep]:
    return [
        BudgetStep(
            from_ge=chip.added_ge,
            to_ge=larger and larger.added_ge,
            candidate=found.name(chip),
            gain=found.gain(chip),
            chosen=chip is found.best,
        )
        for chip, larger in itertools.zip_longest(found.front, found.front[1:])
    ]


def _runs(found: Findings) -> list[AdviceRun]:
    uses: dict[str, tuple[int, str, list[int]]] = {}
    for shop in found.shops:
        for index, job in enumerate(shop.jobs):
            for style in job.software:
                uses.setdefault(job.key(style, ())[0], (shop.index, style, []))[2].append(index)
    checks_timing = found.question.request.constant_time
    listed = [
        AdviceRun(
            id=run.id,
            platform=use[0],
            style=use[1],
            items=use[2],
            extensions=list(run.key[1]),
            status=run.status,
            cycles=None if run.failure else run.cycles,
            energy_pj=run.energy_pj,
            flash_bytes=None if run.failure else run.flash_bytes,
            ram_bytes=None if run.failure else run.static_ram_bytes + run.stack_bytes,
            left_out=run.failure or (run.leak if checks_timing else None),
        )
        for run in found.runs.values()
        if (use := uses.get(run.key[0]))
    ]
    return sorted(listed, key=lambda run: (run.platform, run.items[0]))
