"""Where two profiles rank the same extension sets differently."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from isebench.figures.energy import reprice
from isebench.schema.run import Run
from isebench.schema.technology import DEFAULT_TECHNOLOGY, Technology

TIE = 0.005
"""A lead below this share is no lead."""


class Reversal(NamedTuple):
    """Two runs that differ only in their extensions."""

    ahead: Run
    """Takes less energy in the first profile, and more in the other."""
    behind: Run
    lead: float
    """The share by which `behind` takes more in the first profile."""
    other_lead: float
    """The share by which `ahead` takes more in the other."""


def rival_of(technology: Technology, profiles: Iterable[Technology]) -> Technology | None:
    """A process is held against the default, and any other profile against the first process."""
    if technology.is_process:
        return DEFAULT_TECHNOLOGY
    return next((each for each in profiles if each.is_process), None)


def reversals(runs: Sequence[Run], first: Technology, other: Technology) -> list[Reversal]:
    """Of runs as they were stored, the clearest first. Runs that either cannot price drop out."""
    cases: dict[str, list[tuple[float, float, Run]]] = defaultdict(list)
    for run in runs:
        if run.result:
            ours, theirs = (reprice(run.result, each).total_pj for each in (first, other))
            if ours and theirs:
                cases[run.spec.baseline().digest()].append((ours, theirs, run))
    found = [
        Reversal(a[2], b[2], b[0] / a[0] - 1, a[1] / b[1] - 1)
        for case in cases.values()
        for a, b in itertools.permutations(case, 2)
    ]
    clear = (each for each in found if min(each.lead, each.other_lead) >= TIE)
    return sorted(clear, key=lambda each: -min(each.lead, each.other_lead))
