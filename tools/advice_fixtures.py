"""The server's advice on made-up cycles and areas, which the comparison's tab must come to too."""

import math
import random
from dataclasses import replace
from typing import Any

from isebench.catalog.catalog import default_catalog
from isebench.figures.advice.findings import find
from isebench.figures.advice.measured import Measured, RunKey
from isebench.figures.advice.question import pose
from isebench.figures.area import AreaFigure, UnitArea
from isebench.schema.advice import AdviceRequest, WorkloadItem
from isebench.schema.result import Area
from isebench.schema.run import Status

_ALGORITHMS = ("aes-128-ccm", "sha-256", "sha3-256")
_UNITS = {"zbkb": 400, "zkne": 900}
_LACKING = {"zknh": 700}
"""As with a plug-in's unit, only the runs tell its area."""
_SYNTHESIZED: dict[tuple[str, ...], float] = {(): 0, ("zbkb", "zkne"): 1250}
_BUDGETS = (0, 399, 400, 700, 900, 1100, 1250, 1600, 2000)


def cases() -> dict[str, Any]:
    return {
        "units": {name: {"ge": ge} for name, ge in _UNITS.items()},
        "sets": [{"extensions": members, "added_ge": ge} for members, ge in _SYNTHESIZED.items()],
        "questions": [_case(seed) for seed in range(3)],
    }


def _case(seed: int) -> dict[str, Any]:
    draw, sizes = random.Random(seed).random, _UNITS | _LACKING
    counts = {algorithm: 1 + int(9 * draw()) for algorithm in _ALGORITHMS}
    workload = [WorkloadItem(algorithm=name, count=count) for name, count in counts.items()]
    question = pose(AdviceRequest(workload=workload, extensions=list(sizes)), default_catalog())
    (plan,) = question.plans
    made_up = {
        "units": {n: UnitArea(ge=ge, longest_path_ns=0, marshall_ge=0) for n, ge in _UNITS.items()},
        "sets": [_figure(members, ge) for members, ge in _SYNTHESIZED.items()],
        "port_ge": None,
    }
    offer = replace(plan.offer, area=plan.offer.area.model_copy(update=made_up))
    question = replace(question, plans=[replace(plan, offer=offer)])

    runs: dict[RunKey, Measured] = {}
    listed = []
    for job, (style, extensions) in question.programs():
        key, algorithm = job.key(style, extensions), job.any_spec.algorithm
        # Each extension saves a share of its own, which differs from style to style.
        shares = (random.Random(f"{seed} {algorithm} {style} {e}") for e in ("", *extensions))
        cycles = round(100_000 * math.prod(0.3 + 0.6 * share.random() for share in shares))
        ge = _SYNTHESIZED.get(extensions, sum(sizes[name] for name in extensions))
        runs[key] = Measured("", key, Status.SUCCEEDED, cycles=cycles, area=Area(added_ge=ge))
        listed.append([algorithm, style, extensions, cycles, ge])

    answers = []
    for budget in _BUDGETS:
        request = question.request.model_copy(update={"budget_ge": budget})
        found = find(replace(question, request=request), runs, {})
        assert found.best
        answers.append([budget, found.best.extensions, found.best.added_ge, found.gain(found.best)])
    return {"counts": counts, "runs": listed, "answers": answers}


def _figure(extensions: tuple[str, ...], ge: float) -> AreaFigure:
    return AreaFigure(
        extensions=list(extensions),
        core_ge=None,
        added_ge=ge,
        added_percent=None,
        longest_path_ns=None,
        lengthens_critical_path=None,
        estimated=False,
    )
