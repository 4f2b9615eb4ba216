"""Adding, changing and reading comparisons."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Select, Text, bindparam, cast, insert, select, update

from isebench.schema.errors import SpecError
from isebench.schema.matrix import Comparison, Matrix, Plan, Selection
from isebench.schema.run import Run, Status, new_id
from isebench.schema.spec import RunSpec
from isebench.schema.values.given import abridged
from isebench.store import baselines, documents
from isebench.store import runs as run_store
from isebench.store.content import given
from isebench.store.database import QUEUE_LOCK, lock
from isebench.store.rows import COLUMNS, WITHOUT_RESULT, RunRow, given_in, rows_of, with_results
from isebench.store.tables import comparison_runs, comparisons, now, runs
from isebench.store.work import admission, jobs
from isebench.store.work.admission import UNLIMITED, Entry, Submission, Terms

Only = str | Collection[str] | None
"""The ids of some of a comparison's runs. None stands for all."""


class Head(NamedTuple):
    """A comparison without its runs. The last two are JSON."""

    id: str
    title: str
    created_at: datetime
    matrix: str | None
    skipped: str


# A stored matrix may lack a newer field. It is not validated again: its day had other limits.
_MATRIX = Matrix(algorithms=[""]).model_dump(mode="json")
# Every link needs these, and building a statement takes longer than running it.
_HEAD = select(
    *(comparisons.c[name] for name in Head._fields[:-2]),
    *(cast(comparisons.c[name], Text) for name in Head._fields[-2:]),
).where(comparisons.c.id == bindparam("id"))
_TITLE = _HEAD.with_only_columns(comparisons.c.title)
_MEMBERS = (
    select(*WITHOUT_RESULT)
    .join_from(comparison_runs, runs)
    .where(comparison_runs.c.comparison_id == bindparam("id"))
    .order_by(comparison_runs.c.position)
)
_FIRST_MEMBERS = _MEMBERS.with_only_columns(*COLUMNS).limit(bindparam("count"))


def submit(connection: Connection, plan: Plan, terms: Terms = UNLIMITED) -> tuple[str, Submission]:
    """Return the comparison's id, and its runs."""
    columns = plan.model_dump(mode="json", include={"title", "matrix"})
    # One at a time, because no other thread runs during a call, and there may be 20,000.
    columns["skipped"] = [cell.model_dump(mode="json") for cell in plan.skipped]
    if plan.matrix:
        columns["matrix"]["inputs"] = given.to_stored(abridged(plan.matrix.inputs))
        given.keep(connection, [plan.matrix.inputs])
    submission = admission.submit(connection, plan.specs, terms)
    return _add(connection, submission.ids, **columns), submission


def submit_selection(
    connection: Connection, selection: Selection, terms: Terms = UNLIMITED
) -> tuple[str, Submission]:
    """Like `submit`, for stored runs and the baselines that are not among them."""
    chosen = {row.id: row for row in run_store.without_results(connection, selection.run_ids)}
    if unknown := [run_id for run_id in selection.run_ids if run_id not in chosen]:
        raise SpecError("run_ids", f"This server has no run {unknown[0]}.")
    stored, to_measure = _baselines_for(connection, list(chosen.values()))
    added = admission.admit(connection, to_measure, terms)
    admission.join(connection, chosen)
    title = selection.title or f"{len(chosen)} chosen run{'s' * (len(chosen) > 1)}"
    run_ids = list(dict.fromkeys([*selection.run_ids, *stored, *added.ids]))
    return _add(connection, run_ids, title=title, matrix=None, skipped=[]), added


def retry(
    connection: Connection, comparison_id: str, only: Only, terms: Terms = UNLIMITED
) -> Submission:
    """Replace failed and cancelled members."""
    lock(connection, QUEUE_LOCK)
    query = _members(comparison_id, *WITHOUT_RESULT, only=only)
    ended = query.where(runs.c.status.in_([Status.FAILED, Status.CANCELLED]))
    entries = {row.id: Entry.stored(row) for row in rows_of(connection.execute(ended))}
    submission = admission.admit(connection, list(entries.values()), terms)
    _replace(connection, comparison_id, dict(zip(entries, submission.ids, strict=True)))
    return submission


def cancel(connection: Connection, comparison_id: str, only: Only) -> None:
    """A run that another submission waits for goes on, and a cancelled copy takes its place."""
    lock(connection, QUEUE_LOCK)
    unfinished = _members(comparison_id, runs.c.id, only=only).where(jobs.UNFINISHED)
    run_ids = connection.scalars(unfinished).all()
    shared = unfinished.with_only_columns(*WITHOUT_RESULT).where(runs.c.waiters > 1)
    copies = {row.id: Entry.stored(row).row() for row in rows_of(connection.execute(shared))}
    successors = {run_id: str(copy["id"]) for run_id, copy in copies.items()}
    if copies:
        connection.execute(insert(runs), list(copies.values()))
        admission.join(connection, copies, -1)
        _replace(connection, comparison_id, successors)
    jobs.cancel(connection, [successors.get(run_id, run_id) for run_id in run_ids])


def head(connection: Connection, comparison_id: str) -> Head | None:
    found = connection.execute(_HEAD, {"id": comparison_id}).first()
    return Head._make(found) if found else None


def members(connection: Connection, comparison_id: str) -> list[RunRow]:
    """Its runs in order, each once, without their results."""
    return rows_of(connection.execute(_MEMBERS, {"id": comparison_id}).all())


def members_if_few(connection: Connection, comparison_id: str, most: int) -> list[RunRow] | None:
    """Its runs with their results, unless it has more than `most`."""
    found = connection.execute(_FIRST_MEMBERS, {"id": comparison_id, "count": most + 1}).all()
    return rows_of(found) if len(found) <= most else None


def head_json(
    connection: Connection, stored: Head, rows: Sequence[RunRow], notices: Sequence[str] = ()
) -> str:
    """The comparison with these runs as the API gives it, but for the field `runs`."""
    fields = {
        "id": stored.id,
        "title": stored.title,
        "created_at": stored.created_at,
        "matrix": stored.matrix and _MATRIX | given.restored(connection, from_json(stored.matrix)),
        "notices": notices,
        "finished": is_finished(rows),
    }
    return f'{to_json(fields).decode()[:-1]},"skipped":{stored.skipped}}}'


def is_finished(rows: Sequence[RunRow]) -> bool:
    return not any(row.status in (Status.QUEUED, Status.RUNNING) for row in rows)


def get(connection: Connection, comparison_id: str, brief: bool = False) -> Comparison | None:
    """All of it in memory at once. The API sends a large one in pieces."""
    text = as_json(connection, comparison_id, brief)
    return Comparison.model_validate_json(text) if text else None


def as_json(connection: Connection, comparison_id: str, brief: bool = False) -> str | None:
    """What `get` gives, several times sooner."""
    if (stored := head(connection, comparison_id)) is None:
        return None
    rows = with_results(connection, members(connection, comparison_id))
    view, pairs, loaded = documents.View(brief), baselines.among(rows), given_in(connection, rows)
    texts = [documents.render(row, view, pairs.get(row.id), loaded) for row in rows]
    return documents.with_list(head_json(connection, stored, rows), "runs", texts)


def runs_of(connection: Connection, comparison_id: str, specs: Sequence[RunSpec]) -> list[Run]:
    """Those of its runs that have one of these specs."""
    wanted = runs.c.spec_digest.in_({spec.digest() for spec in specs})
    run_ids = connection.scalars(_members(comparison_id, runs.c.id).where(wanted)).all()
    return list(run_store.get_many(connection, run_ids).values())


def title(connection: Connection, comparison_id: str) -> str | None:
    found: str | None = connection.scalar(_TITLE, {"id": comparison_id})
    return found


def states(connection: Connection, comparison_id: str) -> dict[str, tuple[str, str | None]]:
    """The status and stage of each run, cheap enough to poll. Empty for an unknown comparison."""
    rows = connection.execute(_members(comparison_id, runs.c.id, runs.c.status, runs.c.stage))
    return {run_id: (status, stage) for run_id, status, stage in rows.all()}


def is_settled(connection: Connection, comparison_id: str) -> bool:
    """Whether there is nothing to wait for. The last members are the likeliest to be unfinished."""
    query = _members(comparison_id, runs.c.id).where(jobs.UNFINISHED)
    last_first = query.order_by(None).order_by(comparison_runs.c.position.desc())
    return connection.scalar(last_first.limit(1)) is None


def _baselines_for(connection: Connection, chosen: list[RunRow]) -> tuple[list[str], list[Entry]]:
    """The ids of the stored runs that pair with these, and the baselines that must be measured."""
    paired = {run_id for run_id, (found, _) in baselines.among(chosen).items() if found}
    lacking = [row for row in chosen if row.id not in paired and row.extensions != "+"]
    _, stored = baselines.in_store(connection, lacking)
    under_way = {row.spec_digest for row in chosen if not Status(row.status).finished}
    measured = {row.spec_digest for row in chosen if row.status == Status.SUCCEEDED}
    to_measure = []
    for row in (row for row in lacking if row.id not in stored):
        baseline = Entry.stored(row).baseline()
        if baseline.spec.binary:
            continue  # It would trap at its first instruction of an extension.
        # A run that is still to be measured needs a baseline from today's sources and tools.
        is_there = baseline.digest in measured and Status(row.status).finished
        if baseline.digest not in under_way and not is_there:
            to_measure.append(baseline)
    return [baseline.id for baseline in stored.values()], to_measure


def _add(connection: Connection, run_ids: Sequence[str], **columns: object) -> str:
    comparison_id = new_id()
    connection.execute(insert(comparisons), {"id": comparison_id, "created_at": now(), **columns})
    connection.execute(
        insert(comparison_runs),
        [
            {"comparison_id": comparison_id, "position": position, "run_id": run_id}
            for position, run_id in enumerate(run_ids)
        ],
    )
    return comparison_id


def _replace(connection: Connection, comparison_id: str, successors: Mapping[str, str]) -> None:
    columns = comparison_runs.c
    ours = columns.comparison_id == comparison_id
    places = connection.execute(select(columns.position, columns.run_id).where(ours))
    changes = [{"at": at, "new": successors[old]} for at, old in places if old in successors]
    if changes:
        one = update(comparison_runs).where(ours, columns.position == bindparam("at"))
        connection.execute(one.values(run_id=bindparam("new")), changes)


def _members(comparison_id: str, *columns: Any, only: Only = None) -> Select[*tuple[Any, ...]]:
    query = (
        select(*columns)
        .join_from(comparison_runs, runs)
        .where(comparison_runs.c.comparison_id == comparison_id)
        .order_by(comparison_runs.c.position)
    )
    if not only:
        return query
    return query.where(runs.c.id.in_([only] if isinstance(only, str) else only))
