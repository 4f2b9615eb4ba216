"""A trial of a user's sources: their check and their runs, submitted and read as one."""

from sqlalchemy import Connection, bindparam, select

from isebench.catalog.authoring.trial import TrialPlan
from isebench.catalog.diagnostics import diagnostics_of
from isebench.schema.check import Diagnostic
from isebench.schema.playground import Check, Trial, TrialRow
from isebench.schema.result import Area
from isebench.schema.run import Run, Status
from isebench.schema.values.digest import digest_of, tools_of
from isebench.store import documents
from isebench.store.content import artifacts
from isebench.store.database import QUEUE_LOCK, lock
from isebench.store.rows import COLUMNS, rows_of
from isebench.store.tables import runs
from isebench.store.work import admission, checks, jobs
from isebench.store.work.admission import Submission, Terms
from isebench.store.work.lanes import RUNS

State = tuple[str, str, str | None]
"""A run's id, status and stage."""

_STATES = select(*runs.c["number", "spec_digest", "id", "status", "stage"]).where(
    runs.c.spec_digest.in_(bindparam("digests"))
)
_RUNS = select(*COLUMNS).where(runs.c.id.in_(bindparam("ids")))


def submit(connection: Connection, sources: str, plan: TrialPlan, terms: Terms) -> Submission:
    """Asking again for a trial that is under way changes nothing."""
    lock(connection, QUEUE_LOCK)
    states = _states(connection, [row.spec.digest() for row in plan.rows])
    specs = [
        row.spec
        for row, state in zip(plan.rows, states, strict=True)
        if row.role != "yours" or not _is_under_way(state)
    ]
    added = admission.submit(connection, specs, terms) if specs else Submission([])
    check = checks.submit(connection, sources, plan.core, terms)
    return Submission(added.ids, added.queued | {RUNS: [*added.queued.get(RUNS, []), *check]})


def cancel(connection: Connection, sources: str, plan: TrialPlan) -> None:
    """Stops the check, and those of the user's runs that nothing else waits for."""
    lock(connection, QUEUE_LOCK)
    own = runs.c.spec_digest.in_([row.spec.digest() for row in plan.rows if row.role == "yours"])
    alone = select(runs.c.id).where(own, jobs.UNFINISHED, runs.c.waiters <= 1)
    jobs.cancel(connection, connection.scalars(alone).all())
    checks.cancel(connection, sources, plan.core)


class Reader:
    """Reads one trial, again and again."""

    def __init__(self, sources: str, plan: TrialPlan) -> None:
        self._sources, self._plan = sources, plan
        self._digests = [row.spec.digest() for row in plan.rows]

    def has_moved(self, connection: Connection, after: str | None) -> bool:
        """Whether it is finished or, given a mark, has gone on from there."""
        states, check = self._progress(connection)
        return _is_finished(states, check) or after not in (None, _mark(states, check))

    def read(self, connection: Connection) -> Trial:
        plan, (states, check) = self._plan, self._progress(connection)
        stored = rows_of(connection.execute(_RUNS, {"ids": [s[0] for s in states if s]}))
        by_id = {row.id: documents.as_run(row, brief=True) for row in stored}
        found = [by_id[state[0]] if state else None for state in states]
        # A run may have gone on between the two reads.
        states = [(run.id, run.status, run.stage) if run else None for run in found]
        baseline = None if plan.baseline is None else found[plan.baseline]
        rows = [
            TrialRow(
                **row._asdict(),
                run=run,
                speedup=_speedup(run, baseline) if row.spec.algorithm == own.algorithm else None,
                area=_area(run, check),
                diagnostics=self._diagnostics(connection, run),
            )
            for row, run in zip(plan.rows, found, strict=True)
            if (own := plan.subject)
        ]
        return Trial(
            sources=self._sources,
            subjects=plan.subjects,
            subject=plan.subject,
            rows=rows,
            baseline=plan.baseline,
            notices=plan.notices,
            check=check,
            finished=_is_finished(states, check),
            mark=_mark(states, check),
        )

    def _diagnostics(self, connection: Connection, run: Run | None) -> list[Diagnostic]:
        if not (run and run.error):
            return []
        log = artifacts.get(connection, run.id, "log.txt") or b""
        return diagnostics_of(run.error, self._plan.paths, log.decode(errors="replace"))

    def _progress(self, connection: Connection) -> tuple[list[State | None], Check | None]:
        check = checks.get(connection, self._sources, self._plan.core)
        return _states(connection, self._digests), check


def _states(connection: Connection, digests: list[str]) -> list[State | None]:
    """Of the latest run of each spec, where one that was cancelled counts least."""
    rows = connection.execute(_STATES, {"digests": digests}).all() if digests else []
    ranked = sorted(rows, key=lambda row: (row.status != Status.CANCELLED, row.number))
    latest = {row.spec_digest: (row.id, row.status, row.stage) for row in ranked}
    return [latest.get(digest) for digest in digests]


def _is_under_way(state: State | None) -> bool:
    return state is not None and not Status(state[1]).finished


def _is_finished(states: list[State | None], check: Check | None) -> bool:
    return (check is None or check.status.finished) and not any(map(_is_under_way, states))


def _mark(states: list[State | None], check: Check | None) -> str:
    return digest_of(states, check and (check.status, len(check.steps)))[:16]


def _area(run: Run | None, check: Check | None) -> Area | None:
    if not (run and run.result):
        return None
    sized = (step.added_ge for step in check.steps) if check and run.spec.without_area else ()
    added = next((ge for ge in sized if ge is not None), None)
    area = run.result.area
    return area if added is None else area.model_copy(update={"added_ge": added, "estimated": True})


def _speedup(run: Run | None, baseline: Run | None) -> float | None:
    """As everywhere, only between runs that the same tools measured."""
    if not (run and run.result and baseline and baseline.result):
        return None
    ours, theirs = run.result, baseline.result
    is_fair = len({tools_of(each.provenance.environment_digest) for each in (ours, theirs)}) == 1
    return theirs.cycles / ours.cycles if is_fair else None
