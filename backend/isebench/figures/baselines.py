"""Which run a speed-up is taken over, and which run stands for several seeds."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from isebench.schema.errors import SpecError
from isebench.schema.run import Run
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import tools_of
from isebench.schema.values.names import fold, pick, quote

_NOT_MEASURED = "The same run in software has no result here."
_ELSEWHERE = "The same run in software was measured with other sources or tools."
# A style has its own optimisation level, and may be a library from a plug-in or a user's sources.
_OF_A_STYLE: dict[str, object] = {
    **{"implementation": "", "optimization": ""},
    **{"sources": None, "sources_in_baseline": False, "without_area": False},
}


class Choice(NamedTuple):
    """Which runs serve as baselines. Without a style, each run is set against its own."""

    extensions: tuple[str, ...] = ()
    style: str = ""
    run: str = ""
    """The id of one run that serves for all. Only so is a binary the baseline of other code."""

    def __str__(self) -> str:
        if self.run:
            return f"the run {self.run}"
        style = f"the {self.style} style" if self.style else "the same style"
        return (
            f"{style} with {'+'.join(self.extensions)}"
            if self.extensions
            else f"{style} in software"
        )


SOFTWARE = Choice()


def choose(specs: Sequence[RunSpec], ise_set: str | None, style: str | None) -> Choice:
    """The set, as in `zkne+zbkb` or `none`, and the style that someone names among these specs."""
    sets = {frozenset(map(fold, spec.extensions)): tuple(spec.extensions) for spec in specs}
    named = frozenset(map(fold, re.split(r"[\s+_,]+", ise_set or ""))) - {"", "none", "software"}
    if named and named not in sets:
        known = ", ".join("+".join(each) or "none" for each in sets.values())
        raise SpecError(
            "baseline", f"No run here has the set {quote(ise_set or '')}. Choose from: {known}."
        )
    styles = dict.fromkeys(spec.implementation for spec in specs if not spec.binary)
    noun = "a style of this comparison"
    return Choice(sets.get(named, ()), pick(style, styles, "baseline_style", noun) if style else "")


def choose_run(runs: Sequence[Run], run_id: str, has_other_choice: bool) -> Choice:
    if has_other_choice:
        raise SpecError("baseline_run", "Name either one run, or a set and a style.")
    if all(run.id != run_id for run in runs):
        raise SpecError("baseline_run", f"This comparison has no run {quote(run_id)}.")
    return Choice(run=run_id)


class Candidate(NamedTuple):
    """All that pairing needs to know of a run that succeeded."""

    id: str
    baseline_digest: str
    """The digest of `spec.baseline()`."""
    environment_digest: str
    is_software: bool
    """Or, under another `Choice`, of that set and style."""


class Pairing(NamedTuple):
    """The fields of `Run` that say what its baseline is. Exactly one is set."""

    baseline_id: str | None
    no_baseline: str | None


class Baseline(NamedTuple):
    id: str
    cycles: int


def pair(candidates: Sequence[Candidate]) -> dict[str, Pairing]:
    """By run id. A baseline has the same spec without extensions, and the same environment.

    A software run is its own baseline. Of several that fit another run, the last is taken.
    """
    software = [each for each in candidates if each.is_software]
    fitting = {(each.baseline_digest, each.environment_digest): each.id for each in software}
    measured = {each.baseline_digest for each in software}

    def pairing(run: Candidate) -> Pairing:
        found = run.id if run.is_software else fitting.get(run[1:3])
        reason = _ELSEWHERE if run.baseline_digest in measured else _NOT_MEASURED
        return Pairing(found, None if found else reason)

    return {run.id: pairing(run) for run in candidates}


def candidates_of(runs: Iterable[Run], against: Choice = SOFTWARE) -> list[Candidate]:
    if against.run:
        return [Candidate(run.id, "", "", run.id == against.run) for run in runs if run.result]
    free, environment_of = (_OF_A_STYLE, tools_of) if against.style else ({}, str)
    return [
        Candidate(
            run.id,
            run.spec.baseline().model_copy(update=free).digest(),
            environment_of(run.result.provenance.environment_digest),
            tuple(run.spec.extensions) == against.extensions
            and against.style in ("", run.spec.implementation),
        )
        for run in runs
        if run.result
    ]


def with_baselines(
    runs: Sequence[Run], others: Iterable[Run] = (), against: Choice = SOFTWARE
) -> list[Run]:
    """Copies that name their baselines, which may also be among `others`."""
    pairs = pair(candidates_of([*others, *runs], against))
    if against != SOFTWARE:
        reason = f"No run of {against} has a result here from the same tools."
        lacking = Pairing(None, "The chosen baseline has no result." if against.run else reason)
        pairs = {key: each if each.baseline_id else lacking for key, each in pairs.items()}
    return [r.model_copy(update=pairs[r.id]._asdict()) if r.id in pairs else r for r in runs]


def baselines_of(runs: Sequence[Run], against: Choice = SOFTWARE) -> dict[str, Baseline]:
    """By run id, for those whose baseline is among `runs`."""
    cycles = {run.id: run.result.cycles for run in runs if run.result}
    pairs = pair(candidates_of(runs, against)).items()
    return {run_id: Baseline(found, cycles[found]) for run_id, (found, _) in pairs if found}


def median_run(runs: Sequence[Run]) -> Run | None:
    """The run with the median of the cycles, the lower of two. None unless all succeeded."""
    measured = sorted((run.result.cycles, index) for index, run in enumerate(runs) if run.result)
    whole = measured and len(measured) == len(runs)
    return runs[measured[(len(runs) - 1) // 2][1]] if whole else None
