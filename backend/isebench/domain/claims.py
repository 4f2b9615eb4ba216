"""A paper's headline figures, which are no single run: areas, and savings averaged over rows."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from isebench.domain.area import AreaData, area_of
from isebench.domain.manifests import Manifest
from isebench.domain.result import Result

_SAVED: dict[str, Callable[[Result], float | None]] = {
    "cycles": lambda result: result.cycles,
    "energy": lambda result: result.energy.total_pj,
    "code": lambda result: result.memory.code_bytes,
    "memory": lambda result: result.memory.total_bytes,
}

Pairs = Sequence[tuple[Result | None, Result | None]]
"""For each accelerated row, its software baseline and itself."""


class Claim(Manifest):
    name: str
    of: Literal["core-area", "added-area", "cycles", "energy", "code", "memory"] = Field(
        description="An area, or what the extensions save, as a mean over the study's rows."
    )
    extensions: list[str] = Field([], description="For an added area.")
    published: float


class ClaimReport(BaseModel):
    name: str
    unit: Literal["GE", "%"]
    published: float
    ours: dict[str, float] = Field(description="By style, or under `synthesis` for an area.")


def assess(claim: Claim, pairs: Mapping[str, Pairs], area: AreaData | None) -> ClaimReport:
    """`pairs` is by style. Ours is left out unless all that it rests on was measured."""
    ours = {}
    if claim.of in _SAVED:
        for style, members in pairs.items():
            read = _SAVED[claim.of]
            savings = [
                100 * (1 - own / base)
                for software, accelerated in members
                if software
                and accelerated
                and (base := read(software))
                and (own := read(accelerated))
            ]
            if savings and len(savings) == len(members):
                ours[style] = statistics.mean(savings)
    elif area and (figure := area_of(area, claim.extensions)) and not figure.estimated:
        ours["synthesis"] = figure.core_ge if claim.of == "core-area" else figure.added_ge
    unit: Literal["GE", "%"] = "%" if claim.of in _SAVED else "GE"
    return ClaimReport(name=claim.name, unit=unit, published=claim.published, ours=ours)
