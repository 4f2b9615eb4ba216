"""How an answer was obtained, and what it takes for granted."""

from collections.abc import Iterator

from isebench.figures.advice import life, words
from isebench.figures.advice.findings import Findings
from isebench.figures.advice.platforms import SRAM_BYTES, SRAM_GE
from isebench.figures.area import is_fresh
from isebench.figures.silicon import memory_method


def assumptions(found: Findings) -> list[str]:
    topics = (_reference, _cycles, _areas, _memory, _silicon, _energy, _timing)
    return list(dict.fromkeys(sentence for topic in topics for sentence in topic(found)))


def _reference(found: Findings) -> Iterator[str]:
    request, catalog = found.question.request, found.question.catalog
    yield (
        f"Added area, the budget and every gain are counted from {found.baseline.shop.offer.name} "
        "without extensions. That baseline has its styles chosen by the same rule as any chip."
    )
    considered = sorted({name for shop in found.shops for name in shop.extensions})
    names = words.listed(catalog.set_name([name]) for name in considered)
    among = "of the catalog" if request.extensions is None else "that were named"
    if considered:
        yield f"Of the extensions {among}, the workload has code for {names}."
    else:
        yield f"The workload has no code for any of the extensions {among}."
    yield (
        "An item runs the code that the chip's extensions select in one style. Unless the item "
        f"fixes it, that is the style with the {_least(found)} that the limits allow."
    )


def _least(found: Findings) -> str:
    return "least energy" if found.question.request.goal == "energy" else "fewest cycles"


def _cycles(found: Findings) -> Iterator[str]:
    yield (
        "A chip's cycles are the sum of each item's count times the cycles of one call, simulated "
        "on RTL with its output checked. Nothing between the calls is counted."
    )
    yield (
        "Each different program was run once, with the units that it uses. Only the best chip was "
        "also run with exactly its own units."
    )
    jobs = zip(found.question.item_names, found.shops[0].measured, strict=True)
    if varying := [name for name, runs in jobs if any(r.has_tallies for r in runs.values())]:
        yield (
            f"The work of {words.listed(dict.fromkeys(varying))} depends on the inputs, and the "
            "figures are for one seed. For a mean, split the count among items with other seeds."
        )
    if len({shop.offer.request.core for shop in found.shops}) > 1:
        clocks = dict.fromkeys(
            f"{speed.max_clock_mhz:.0f} MHz for {shop.offer.core_name}"
            for shop in found.shops
            if (speed := shop.offer.speed)
        )
        own = f" Their own highest clocks are {words.listed(clocks)}." * bool(clocks)
        yield f"Cores are ranked in cycles, as if they had one clock.{own}"
    if any(shop.offer.memory for shop in found.shops):
        yield "Flash and its cache are a timing model around the core's RTL, not a measured chip."


def _areas(found: Findings) -> Iterator[str]:
    for offer in (shop.offer for shop in found.shops):
        data = offer.area
        core = f"{offer.core_name} is not synthesized, so only its units have an area"
        if data.core_ge:
            core = f"{offer.core_name} has {words.area(data.core_ge)} without extensions"
        noise = f", and mappings of the same logic range over {words.area(data.noise_ge or 0)}"
        yield (
            f"{core}. Areas are from synthesis with {data.library}, without memories or "
            f"wiring{noise if data.noise_ge else ''}."
        )
        if not is_fresh(data, offer.catalog):
            yield f"The RTL of {offer.core_name} has changed since its areas were synthesized."
        if offer.cache_bytes:
            origin = "as given"
            if offer.request.cache_ge is None:
                origin = (
                    f"in proportion to the {words.area(SRAM_GE)} of a {SRAM_BYTES:,}-byte SRAM "
                    "macro in IHP's SG13G2, without tags or control. Set `cache_ge` to change it"
                )
            yield (
                f"The cache of {offer.name} is not synthesized. It is assumed to take "
                f"{words.area(offer.cache_ge)}, {origin}."
            )
    if any(chip.estimated for chip in found.chips):
        yield "An estimated area is the sum of what the chip's units add one at a time."


def _memory(found: Findings) -> Iterator[str]:
    yield (
        "Flash and RAM add up the items' programs, each linked alone, with the deepest stack and "
        "without the caller's buffers. Items that run the very same program count once. Code that "
        "different programs have in common counts in each, so their sum is an upper bound, and "
        "the limits are held against that bound."
    )


def _silicon(found: Findings) -> Iterator[str]:
    for speed in filter(None, (shop.offer.speed for shop in found.shops)):
        yield (
            f"Total silicon and the highest clock are from a mapping for speed in {speed.process}, "
            "before placement and without the memories' access time. A set that was not mapped "
            "has the sum of its units' areas, and the lowest of their clocks."
        )
        if speed.sram:
            yield memory_method(speed.sram)


def _energy(found: Findings) -> Iterator[str]:
    technology = found.question.technology
    for offer in (shop.offer for shop in found.shops):
        if errors := offer.errors_percent:
            yield (
                f"Energy on {offer.core_name} is modelled, not measured: the model is off by "
                f"{errors[0]:.1f}% on average and {errors[1]:.1f}% at worst against gate-level "
                f"simulation {'with' if offer.process else 'without'} glitches. It counts every "
                "unit of a chip, idle or not, during the calls, and nothing between them."
            )
    if any(shop.energies for shop in found.shops):
        yield f"Energy is priced as “{technology.name}”. {technology.source}"
        if technology.is_process:
            yield (
                f"A chip runs at {technology.clock_mhz:g} MHz, or at what its netlist meets if "
                "that is less. Its cells and macros leak during the calls."
            )
        yield f"Energy leaves out: {'; '.join(technology.left_out)}."
        yield life.assumption(found)


def _timing(found: Findings) -> Iterator[str]:
    if found.question.request.constant_time:
        yield (
            "Code counts as constant-time if runs with other secrets on its platform had the same "
            "cycles, branches and data addresses. That is evidence, not proof. What a manifest "
            "declares public may vary, such as the number of attempts to sign. An operation "
            "without a secret, such as verifying a signature, needs no check."
        )
