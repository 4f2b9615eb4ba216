"""Advice as a job. Its runs are a comparison, and it takes a step whenever they have finished."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, bindparam, cast, exists, func, insert, select, update

from isebench.figures.advice import sentences
from isebench.figures.advice.answer import Step
from isebench.figures.advice.exact import Wanted, bases
from isebench.figures.advice.question import Question
from isebench.figures.area import AreaFigure
from isebench.schema.advice import Advice, AdviceProgress, AdviceRequest, Answer, ExactArea
from isebench.schema.matrix import Plan
from isebench.schema.run import Status, new_id
from isebench.store import comparisons
from isebench.store.database import QUEUE_LOCK, lock
from isebench.store.tables import advice, comparison_runs, now, runs
from isebench.store.work import admission, jobs, syntheses
from isebench.store.work.admission import QueueFull, Submission, Terms, UserCodeRefused

_UNFINISHED = advice.c.status == Status.QUEUED
_IT = advice.c.id == bindparam("id")
_ROW = select(
    *(column for column in advice.c if column.name != "answer"),
    cast(advice.c.answer, Text).label("answer"),
).where(_IT)
_MEMBERS = comparison_runs.join(runs)
_WAITS = exists().select_from(_MEMBERS)
_WAITS = _WAITS.where(comparison_runs.c.comparison_id == advice.c.comparison_id, jobs.UNFINISHED)
_PENDING = select(advice.c.id, _WAITS).where(_UNFINISHED).order_by(advice.c.created_at)
_STATE = select(advice.c.status, advice.c.synthesis).where(_IT)
_COUNTS = (
    select(runs.c.status, func.count())
    .select_from(_MEMBERS)
    .where(comparison_runs.c.comparison_id == bindparam("id"))
    .group_by(runs.c.status)
)


class Due(NamedTuple):
    """Unfinished advice whose runs are all finished."""

    id: str
    steps: int
    request: dict[str, Any]
    client: str
    comparison_id: str


class Queued(NamedTuple):
    """What a step has left for the workers."""

    runs: Submission
    syntheses: Sequence[str] = ()


def submit(
    connection: Connection, question: Question, first: Step, terms: Terms
) -> tuple[str, Submission]:
    """Returns its id, and its runs."""
    title, advice_id = question.title, new_id()
    plan = Plan(title=title, matrix=None, specs=first.missing, skipped=[])
    comparison_id, submission = comparisons.submit(connection, plan, terms)
    row = {"id": advice_id, "title": title, "comparison_id": comparison_id, "client": terms.client}
    documents = {
        "request": question.request.model_dump(mode="json"),
        "notices": question.notices,
        "answer": first.answer.model_dump(mode="json"),
    }
    state = {"status": Status.QUEUED, "steps": 0, "created_at": now()}
    connection.execute(insert(advice), row | documents | state)
    return advice_id, submission


def pending(connection: Connection) -> dict[str, bool]:
    """All that is unfinished, oldest first, each with whether it still waits for a run."""
    return {advice_id: bool(waits) for advice_id, waits in connection.execute(_PENDING)}


def due(connection: Connection, advice_id: str) -> Due | None:
    query = select(*(advice.c[name] for name in Due._fields)).where(_IT, _UNFINISHED, ~_WAITS)
    row = connection.execute(query, {"id": advice_id}).first()
    return Due._make(row) if row else None


def exact_areas(connection: Connection, question: Question) -> dict[str, list[AreaFigure]]:
    """Those that this server has synthesized, by core."""
    return {
        core: [job.figure for job in syntheses.of_basis(connection, *each) if job.figure]
        for core, each in bases(question).items()
    }


def record(
    connection: Connection,
    taken: Due,
    step: Step,
    wanted: Wanted | None,
    synthesize: bool,
    terms: Terms,
) -> Queued | None:
    """None, and nothing is stored, if another process has taken this step, or it is cancelled."""
    columns: dict[str, object] = {"answer": step.answer.model_dump(mode="json")}
    if not step.missing:
        columns |= {"status": Status.SUCCEEDED, "finished_at": now()}
        columns["synthesis"] = wanted and wanted._asdict()
    if not _move_on(connection, taken, columns):
        return None
    if step.missing:
        submission = admission.submit(connection, step.missing, terms)
        _add_runs(connection, taken.comparison_id, submission.ids)
        return Queued(submission)
    if wanted and synthesize and not wanted.obstacle:
        # The answer stands without it, and says that none is queued.
        with suppress(QueueFull, UserCodeRefused):
            job = wanted.basis, wanted.core, wanted.extensions, terms, wanted.sources
            return Queued(Submission([]), syntheses.submit(connection, *job))
    return Queued(Submission([]))


def fail(connection: Connection, taken: Due, error: str) -> None:
    _move_on(connection, taken, {"status": Status.FAILED, "error": error, "finished_at": now()})


def cancel(connection: Connection, advice_id: str) -> None:
    """Leaves finished advice as it is. A run that another submission waits for goes on."""
    lock(connection, QUEUE_LOCK)
    stop = update(advice).where(advice.c.id == advice_id, _UNFINISHED)
    stop = stop.values(status=Status.CANCELLED, finished_at=now())
    if comparison_id := connection.scalar(stop.returning(advice.c.comparison_id)):
        comparisons.cancel(connection, comparison_id, None)


def is_settled(connection: Connection, advice_id: str, with_area: bool = False) -> bool:
    """Whether there is nothing to wait for: it is finished, or unknown."""
    if (row := connection.execute(_STATE, {"id": advice_id}).first()) is None:
        return True
    if with_area and row.synthesis:
        status, _ = _synthesis(connection, Wanted(**row.synthesis))
        return status is None or status.finished
    return Status(row.status).finished


def title(connection: Connection, advice_id: str) -> str | None:
    found: str | None = connection.scalar(select(advice.c.title).where(_IT), {"id": advice_id})
    return found


def get(connection: Connection, advice_id: str) -> Advice | None:
    if (row := connection.execute(_ROW, {"id": advice_id}).first()) is None:
        return None
    answer, request = Answer.model_validate_json(row.answer), AdviceRequest(**row.request)
    status = Status(row.status)
    if status == Status.SUCCEEDED:
        progress = AdviceProgress(stage="done", finished=len(answer.runs), total=len(answer.runs))
    else:
        counts = dict(connection.execute(_COUNTS, {"id": row.comparison_id}).all())
        total, queued = sum(counts.values()), counts.get(Status.QUEUED, 0)
        progress = AdviceProgress(
            stage="done" if status.finished else "confirming" if answer.sentence else "measuring",
            finished=counts.get(Status.SUCCEEDED, 0) + counts.get(Status.FAILED, 0),
            total=total,
        )
        if status.finished:
            answer = Answer(platforms=answer.platforms, item_names=answer.item_names)
        elif queued < total:
            status = Status.RUNNING
    head = ("id", "title", "error", "created_at", "finished_at", "comparison_id", "notices")
    return Advice(
        **{name: getattr(row, name) for name in head},
        **dict(answer),
        status=status,
        progress=progress,
        request=request,
        exact_area=_exact_area(connection, row.synthesis, request, answer),
    )


def _exact_area(
    connection: Connection, stored: dict[str, Any] | None, request: AdviceRequest, answer: Answer
) -> ExactArea | None:
    if stored is None or answer.best is None:
        return None
    platform = answer.platforms[answer.best.platform]
    state = _synthesis(connection, Wanted(**stored))
    return sentences.exact_area(request, answer.best, platform, *state)


def _synthesis(connection: Connection, wanted: Wanted) -> tuple[Status | None, float | str | None]:
    """It may also have been asked for through POST /area."""
    for job in syntheses.of_basis(connection, wanted.basis):
        if job.extensions == wanted.extensions:
            return job.status, job.figure.added_ge if job.figure else job.error
    return None, wanted.obstacle


def _move_on(connection: Connection, taken: Due, columns: dict[str, object]) -> bool:
    lock(connection, QUEUE_LOCK)
    unchanged = (advice.c.id == taken.id) & (advice.c.steps == taken.steps) & _UNFINISHED
    change = update(advice).where(unchanged).values(steps=taken.steps + 1, **columns)
    return connection.execute(change).rowcount == 1


def _add_runs(connection: Connection, comparison_id: str, run_ids: Sequence[str]) -> None:
    ours = comparison_runs.c.comparison_id == comparison_id
    count = connection.execute(select(func.count()).where(ours)).scalar_one()
    rows = [
        {"comparison_id": comparison_id, "position": position, "run_id": run_id}
        for position, run_id in enumerate(run_ids, count)
    ]
    connection.execute(insert(comparison_runs), rows)
