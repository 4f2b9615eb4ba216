"""Splits a speed-up over other code into the part of better software and that of an extension."""

from collections.abc import Mapping, Sequence

from isebench.figures.baselines import Choice, baselines_of
from isebench.schema.run import Gain, Run
from isebench.schema.spec import RunSpec


def gains_of(
    runs: Sequence[Run], against: Choice, cycles: Mapping[str, int] | None = None
) -> dict[str, Gain]:
    """By run id, for each run whose baseline is other code for the same work on the same platform.

    The step between the two is the run's own code with the baseline's extensions. `cycles` stands
    in for each run's own, as the median of its seeds does.
    """
    if not (against.style or against.run):
        return {}
    specs = {run.id: run.spec for run in runs}
    if cycles is None:
        cycles = {run.id: run.result.cycles for run in runs if run.result}
    extensions = specs[against.run].extensions if against.run else against.extensions
    steps = baselines_of(runs, Choice(tuple(extensions)))
    found = {}
    for run_id, baseline in baselines_of(runs, against).items():
        ours, theirs, step = specs[run_id], specs[baseline.id], steps.get(run_id)
        if not (step and _is_other_code(ours, theirs) and {*extensions} <= {*ours.extensions}):
            continue
        if all(each in cycles for each in (run_id, step.id, baseline.id)):
            found[run_id] = Gain(
                software=cycles[baseline.id] / cycles[step.id],
                extension=cycles[step.id] / cycles[run_id],
                through_id=step.id,
            )
    return found


def with_gains(runs: Sequence[Run], against: Choice) -> list[Run]:
    gains = gains_of(runs, against)
    return [r.model_copy(update={"gain": gains[r.id]}) if r.id in gains else r for r in runs]


def _is_other_code(ours: RunSpec, theirs: RunSpec) -> bool:
    """And nothing else differs. What a binary computes is its owner's word."""

    def agree(*fields: str) -> bool:
        return all(getattr(ours, name) == getattr(theirs, name) for name in fields)

    is_same_work = ours.binary or theirs.binary or agree("algorithm", "operation", "payload")
    is_same_platform = agree("core", "memory_system", "data_independent_timing")
    is_same_code = agree("implementation", "binary", "function")
    return bool(is_same_work and is_same_platform and not is_same_code)
