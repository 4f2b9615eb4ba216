"""What to know before acting on an answer: near ties, and all that was left out."""

from collections.abc import Iterator

from isebench.figures.advice import life, words
from isebench.figures.advice.findings import Findings
from isebench.figures.advice.search.chips import Chip
from isebench.figures.energy import scaled_caution
from isebench.schema.advice import Remark

FLASH_LAYOUT_NOISE = 0.05
"""Moving code by 4 to 12 bytes within the lines of a flash changes its cycles by up to this."""
CLOCK_NOISE = 0.05
"""Between chips at their own highest clocks, so small a lead is taken for a tie."""
CLOSE = 0.01
"""On any memory, so small a lead is taken for a tie."""


def remarks(found: Findings) -> list[Remark]:
    about_best = (_ties, _budget_edge, _cheaper, _clock, _cold_cache, _energy_gaps, life.remarks)
    return [
        *(remark for each in about_best if found.best for remark in each(found, found.best)),
        *(remark for each in (_baseline, _platforms, _runs, _no_area) for remark in each(found)),
    ]


def _ties(found: Findings, best: Chip) -> Iterator[Remark]:
    if (second := found.runner_up) is None:
        return
    lead, offers = second.cost / best.cost - 1, (best.shop.offer, second.shop.offer)
    by_energy = found.question.request.goal == "energy"
    what = "energy" if by_energy else "cycles"
    takes = f"{words.percent(lead)} more {what}" if lead else f"the same {what}"
    opening = f"The runner-up, {found.name(second)}, takes {takes}"
    errors = [each for offer in offers if (each := offer.errors_percent) and by_energy]
    mean, worst = max(errors, key=lambda each: each[1], default=(0, 0))
    if errors and 100 * lead <= worst:
        yield Remark(
            kind="tie",
            text=f"{opening}, which is within the energy model's error: "
            f"{mean:.1f}% on average and {worst:.1f}% at worst.",
        )
    elif lead <= FLASH_LAYOUT_NOISE and any(o.memory and o.memory.wait_states for o in offers):
        yield Remark(
            kind="tie",
            text=f"{opening}, which is within the noise of layout: where code lies in flash can "
            f"move its cycles by {FLASH_LAYOUT_NOISE:.0%}.",
        )
    elif lead <= CLOSE:
        yield Remark(
            kind="tie",
            text=f"{opening}. Take that for a tie, which another layout of the code or another "
            "compiler could turn.",
        )
    noise, apart = _noise(best, second), abs(best.added_ge - second.added_ge)
    if 0 < apart <= noise:
        yield Remark(
            kind="area",
            text=f"The runner-up, {found.name(second)}, differs by {words.area(apart)}, which is "
            f"within the noise of synthesis, {words.area(noise)}. Take the two for the same size.",
        )


def _noise(*chips: Chip) -> float:
    return max(chip.shop.offer.noise_ge or 0 for chip in chips)


def _budget_edge(found: Findings, best: Chip) -> Iterator[Remark]:
    room, noise = found.budget - best.added_ge, _noise(best)
    if best.extensions and room < noise:
        yield Remark(
            kind="area",
            text=f"{found.name(best)} fits the budget by {words.area(room)}, and synthesis varies "
            f"by {words.area(noise)}, so another mapping may not fit.",
        )
    near = [c for c in found.front if 0 < c.added_ge - found.budget <= _noise(c)]
    for chip in near[-1:]:
        yield Remark(
            kind="area",
            text=f"{found.name(chip)} would gain {words.ratio(found.gain(chip))} times, and misses "
            f"the budget by {words.area(chip.added_ge - found.budget, chip.estimated)}, which is "
            f"within the noise of synthesis, {words.area(_noise(chip))}.",
        )


def _cheaper(found: Findings, best: Chip) -> Iterator[Remark]:
    chip = next(each for each in found.front if each.cost <= best.cost * (1 + CLOSE))
    if (saved := best.added_ge - chip.added_ge) > _noise(best, chip):
        yield Remark(
            kind="area",
            text=f"{found.name(chip)} comes within {CLOSE:.0%} of the best chip, with "
            f"{words.area(saved, chip.estimated or best.estimated)} less.",
        )


def _clock(found: Findings, best: Chip) -> Iterator[Remark]:
    speed, silicon = best.shop.offer.speed, best.silicon
    if not (speed and silicon):
        return
    if silicon.scaled:
        text = (
            f"A unit of {found.name(best)} has not been mapped in {speed.process}, so its part of "
            "the total silicon is scaled from its GE, and the chip's highest clock is not known."
        )
        yield Remark(kind="clock", text=text)
    elif silicon.lowers_clock:
        text = (
            f"{found.name(best)} lowers the core's highest clock in {speed.process} from "
            f"{speed.max_clock_mhz:.0f} to {silicon.max_clock_mhz:.0f} MHz."
        )
        yield Remark(kind="clock", text=text)
    if (own := best.shortest_time_us) is None or found.question.request.goal != "cycles":
        return
    times = {
        chip: time
        for chip in found.ranking
        if (time := chip.shortest_time_us)
        and (other := chip.shop.offer.speed)
        and other.library_digest == speed.library_digest
    }
    quickest = min(times, key=times.__getitem__)
    if times[quickest] * (1 + CLOCK_NOISE) < own:
        yield Remark(
            kind="clock",
            text=f"With each chip at its own highest clock, {found.name(quickest)} is quicker: "
            f"{words.time(times[quickest])}, where {found.name(best)} takes {words.time(own)}.",
        )


def _cold_cache(found: Findings, best: Chip) -> Iterator[Remark]:
    if (cold := best.cold_cycles) is None:
        return
    text = (
        "The cycles are of calls that find their code in the cache. If every call found the cache "
        f"cold, the workload would take {words.percent(max(cold / best.cycles - 1, 0))} more"
    )
    rival = min(found.ranking, key=lambda chip: chip.cold_cycles or chip.cycles)
    if rival is not best and found.question.request.goal == "cycles":
        text += f", and {found.name(rival)} would be quicker"
    yield Remark(kind="cache", text=f"{text}.")


def _energy_gaps(found: Findings, best: Chip) -> Iterator[Remark]:
    if cores := dict.fromkeys(s.offer.core_name for s in found.shops if s.energies is None):
        verb = "has" if len(cores) == 1 else "have"
        text = f"{words.listed(cores)} {verb} no energy model, so no energy is given there."
        yield Remark(kind="energy", text=text)
    if model := best.shop.offer.energy:
        units = best.shop.hardware.units(best.extensions)
        process = best.shop.offer.process
        if names := [unit.name for unit in units if process and unit.id in process.scaled]:
            text = scaled_caution(words.listed(names), found.question.technology.id)
            yield Remark(kind="energy", text=text)
        covered = (process.switching if process else model.coefficients).units
        if names := [unit.name for unit in units if unit.id not in covered]:
            yield Remark(
                kind="energy",
                text=f"The energy model does not cover {words.listed(names)}, whose own energy is "
                "left out, so the best chip's energy is too low by that much.",
            )


def _baseline(found: Findings) -> Iterator[Remark]:
    if not found.baseline_meets_limits:
        yield Remark(
            kind="baseline",
            text=f"No software on {found.baseline.shop.offer.name} meets the limits, so gains are "
            "counted from its best software without them.",
        )


def _platforms(found: Findings) -> Iterator[Remark]:
    for plan in found.question.plans:
        if plan.left_out:
            yield Remark(kind="platform", text=f"{plan.offer.name} is left out. {plan.left_out}")
    for shop in found.shops if len(found.shops) > 1 else ():
        for name, runs in zip(found.question.item_names, shop.measured, strict=True):
            if not any(map(shop.allows, runs.values())):
                what = "code that passes the timing check"
                what = "result" if all(run.failure for run in runs.values()) else what
                text = f"{shop.offer.name} is left out, because {name} has no {what} there."
                yield Remark(kind="platform", text=text)
                break


def _runs(found: Findings) -> Iterator[Remark]:
    runs = list(found.runs.values())
    if lost := [run for run in runs if run.failure]:
        yield Remark(
            kind="runs",
            text=f"Of the {len(runs):,} runs, {len(lost):,} gave no result, so a chip that needs "
            f"their code may be better than it looks. The first: {lost[0].failure}",
        )
    if found.question.request.constant_time and (leaking := sum(bool(r.leak) for r in runs)):
        yield Remark(
            kind="limit",
            text=f"The timing check ruled out the code of {leaking:,} of the {len(runs):,} runs.",
        )
    if len({run.environment for run in runs if not run.failure}) > 1:
        yield Remark(
            kind="runs",
            text="The sources or the tools changed while this was measured, so not all the runs "
            "are from the same. Ask again for an answer from one state.",
        )


def _no_area(found: Findings) -> Iterator[Remark]:
    for shop in {shop.offer.request.core: shop for shop in found.shops}.values():
        if unsized := [name for name in shop.extensions if shop.areas.of([name]) is None]:
            names = words.listed(found.question.catalog.set_name([name]) for name in unsized)
            yield Remark(
                kind="area",
                text=f"There is no area for {names} on {shop.offer.core_name}, so no chip has "
                f"{'it' if len(unsized) == 1 else 'them'}. `isebench area` can add that.",
            )
