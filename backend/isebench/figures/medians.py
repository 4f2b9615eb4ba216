"""One row for the runs that differ only in their seed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isebench.figures.baselines import Baseline, median_run
from isebench.schema.run import Run


@dataclass(frozen=True)
class Row:
    runs: Sequence[Run]
    median: Run | None
    """Null until all the runs have succeeded."""
    cycles: Sequence[int]
    """Of each run, in order of size. Empty without a median."""
    speedup: float | None
    """The baseline's median over this one."""


def median_cycles(rows: Sequence[Row]) -> dict[str, int]:
    """By run id, those of its row's median."""
    medians = ((row.runs, row.median.result) for row in rows if row.median)
    return {run.id: result.cycles for runs, result in medians if result for run in runs}


def over_seeds(runs: Sequence[Run], baselines: Mapping[str, Baseline]) -> list[Row]:
    groups = defaultdict(list)
    for run in runs:
        groups[run.spec.model_copy(update={"seed": 0, "waveform": None}).digest()].append(run)
    medians = [(group, median_run(group)) for group in groups.values()]
    of_median = {
        run.id: median.result.cycles
        for group, median in medians
        if median and median.result
        for run in group
    }

    def row(group: Sequence[Run], median: Run | None) -> Row:
        if median is None:
            return Row(group, None, [], None)
        baseline = baselines.get(median.id)
        theirs = of_median.get(baseline.id) if baseline else None
        cycles = sorted(run.result.cycles for run in group if run.result)
        return Row(group, median, cycles, theirs / of_median[median.id] if theirs else None)

    return [row(group, median) for group, median in medians]
