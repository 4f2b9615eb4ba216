"""The synthesis that gives the best chip's exact area."""

from typing import NamedTuple

from isebench.figures.advice.question import Question
from isebench.figures.area import is_fresh
from isebench.figures.synthesis import basis_for, basis_of
from isebench.schema.advice import Answer


class Wanted(NamedTuple):
    basis: str
    core: str
    extensions: list[str]
    sources: str | None
    """The id of the user's sources, if the basis covers their units."""
    obstacle: str | None
    """Why it cannot be made, if so."""


def wanted_synthesis(question: Question, answer: Answer) -> Wanted | None:
    """None unless the best chip's area is an estimate."""
    if (best := answer.best) is None or not best.estimated:
        return None
    offer, obstacle = question.plans[best.platform].offer, None
    if offer.core_ge is None:
        obstacle = f"{offer.core_name} is not synthesized, so there is no exact figure."
    elif not is_fresh(offer.area, question.catalog):
        obstacle = "The area data is not for this RTL. `isebench area` renews it."
    basis = basis_for(offer.area, question.catalog, best.extensions)
    sources = question.request.sources if basis != basis_of(offer.area) else None
    return Wanted(basis, offer.request.core, best.extensions, sources, obstacle)


def bases(question: Question) -> dict[str, set[str]]:
    """For each core, the bases of the syntheses that belong in one table with its area data."""
    catalog = question.catalog
    tables = {plan.offer.request.core: plan.offer.area for plan in question.plans}
    return {
        core: {basis_of(data), basis_for(data, catalog, catalog.every_extension)}
        for core, data in tables.items()
    }
