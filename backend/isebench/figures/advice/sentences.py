"""The recommendation in a sentence, and what the exact area adds to it."""

from isebench.figures.advice import words
from isebench.figures.advice.findings import Findings
from isebench.figures.advice.search.chips import ChipShop
from isebench.figures.advice.search.styles import footprint
from isebench.figures.numbers import figure
from isebench.schema.advice import AdviceRequest, Candidate, ChipPlatform, ExactArea
from isebench.schema.run import Status

_SMALL_CHANGE = 0.05
"""Below this, a percentage says more than a factor."""


def recommendation(found: Findings) -> str:
    if (best := found.best) is None:
        return _why_nothing_fits(found)
    request, first = found.question.request, found.question.plans[0].offer
    by_energy = request.goal == "energy"
    takes = words.energy(best.cost) if by_energy else f"{figure(best.cycles)} cycles"
    if best.identity == found.baseline.identity:
        within = "" if request.budget_ge is None else f" within {words.area(request.budget_ge)}"
        return (
            f"Build {first.name} without extensions: no other chip{within} does better, and the "
            f"workload takes {takes} on it."
        )
    name, gain = found.question.catalog.set_name(best.extensions), found.gain(best)
    chip = f"{best.shop.offer.name} with {name if best.extensions else 'no extension'}"
    size = words.area(abs(best.added_ge), best.estimated)
    price = f"for {size} {'less' if best.added_ge < 0 else 'more'}"
    if not best.added_ge:
        price = "in the same area"
    comparison = "less" if by_energy else "fewer"
    change = f"{words.ratio(gain)} times {comparison} than"
    if abs(gain - 1) < _SMALL_CHANGE:
        change = f"{words.percent(abs(1 - 1 / gain))} {comparison if gain >= 1 else 'more'} than"
    elif gain < 1:
        change = f"{words.ratio(1 / gain)} times as {'much' if by_energy else 'many'} as"
    return (
        f"Build {chip}: {price}, the workload takes {takes}, {change} in software on {first.name}."
    )


def _why_nothing_fits(found: Findings) -> str:
    if found.chips:
        smallest = found.chips[0]
        return (
            f"Nothing fits a budget of {words.area(found.budget)}: the smallest chip that meets "
            f"the other limits is {found.name(smallest)}, at "
            f"{words.area(smallest.added_ge, smallest.estimated)}."
        )
    for index, name in enumerate(found.question.item_names):
        if not any(s.allows(run) for s in found.shops for run in s.measured[index].values()):
            return f"Nothing fits: no code for {name} passes the timing check."
    request, causes = found.question.request, []
    least = [each for shop in found.shops if (each := _least_memory(shop))]
    limits = {"flash": request.max_flash_bytes, "RAM": request.max_ram_bytes}
    for (memory, limit), needs in zip(limits.items(), zip(*least, strict=True), strict=False):
        if limit is not None and min(needs) > limit:
            causes.append(f"{min(needs):,.0f} bytes of {memory}, where the limit is {limit:,}")
    if (most := request.max_silicon_um2) is not None:
        totals = [total for shop in found.shops if (total := _least_silicon(shop))]
        if totals and min(totals) > most:
            needed, allowed = words.silicon(min(totals)), words.silicon(most)
            causes.append(f"{needed} with the bare core, where the limit is {allowed}")
    if causes:
        return f"Nothing fits: the smallest code for each item adds up to {', and '.join(causes)}."
    return "Nothing fits: no one chip has code for every item that meets all the limits together."


def _least_memory(shop: ChipShop) -> tuple[float, float] | None:
    allowed = [[run for run in each.values() if shop.allows(run)] for each in shop.measured]
    if not all(allowed):
        return None
    by_flash = [min(runs, key=lambda run: run.flash_bytes) for runs in allowed]
    by_ram = [min(runs, key=lambda r: r.static_ram_bytes + r.stack_bytes) for runs in allowed]
    return footprint(by_flash).flash_bytes, footprint(by_ram).ram_bytes


def _least_silicon(shop: ChipShop) -> float | None:
    least, bare = _least_memory(shop), shop.silicon and shop.silicon.added(())
    return shop.silicon.total(bare, *least) if shop.silicon and bare and least else None


def exact_area(
    request: AdviceRequest,
    best: Candidate,
    platform: ChipPlatform,
    status: Status | None,
    outcome: float | str | None = None,
) -> ExactArea:
    """`outcome` is what the units add by their synthesis, or why there is no such figure."""
    estimate = words.area(best.added_ge)
    if outcome is None or isinstance(outcome, str):
        state = {
            None: "No synthesis of it has been queued.",
            Status.QUEUED: "Its synthesis is queued.",
            Status.RUNNING: "It is being synthesized.",
            Status.CANCELLED: "Its synthesis was cancelled.",
        }.get(status, "Its synthesis failed.")
        text = f"The {estimate} of {best.name} are an estimate, summed over its units. {state}"
        sentence = f"{text} {outcome or ''}".strip()
        return ExactArea(status=status, added_ge=None, within_budget=None, sentence=sentence)
    added, budget = platform.added_ge + outcome, request.budget_ge
    fits = budget is None or added <= budget
    sentence = (
        f"Synthesized whole, {best.name} adds {words.area(added)}, where the estimate was "
        f"{estimate}."
    )
    if budget is not None and not fits:
        sentence += (
            f" That is {words.area(added - budget)} over the budget, so take the next smaller "
            "chip of the front, or raise the budget."
        )
    return ExactArea(status=status, added_ge=added, within_budget=fits, sentence=sentence)
