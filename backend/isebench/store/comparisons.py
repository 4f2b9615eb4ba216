"""Adding and reading comparisons."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, insert, select, update

from isebench.domain.comparison import Comparison, Plan, Selection
from isebench.domain.errors import SpecError
from isebench.domain.run import Status, new_id
from isebench.domain.spec import RunSpec
from isebench.store import runs as run_store
from isebench.store.tables import comparison_runs, comparisons, now, runs


def submit(connection: Connection, plan: Plan) -> tuple[str, list[str]]:
    """Return the comparison's id, and the ids of the runs that need a message on the queue."""
    submission = run_store.submit(connection, plan.specs)
    columns = plan.model_dump(mode="json", exclude={"specs"})
    return _add(connection, submission.ids, **columns), submission.queued


def submit_selection(connection: Connection, selection: Selection) -> tuple[str, list[str]]:
    """Like `submit`, for stored runs and the baselines that are not among them."""
    stored = run_store.get_many(connection, selection.run_ids)
    if unknown := [run_id for run_id in selection.run_ids if run_id not in stored]:
        raise SpecError("run_ids", f"This server has no run {unknown[0]}.")
    specs = [run.spec for run in stored.values()]
    present = {spec.digest() for spec in specs}
    baselines = [base for spec in specs if (base := spec.baseline()).digest() not in present]
    added = run_store.submit(connection, baselines)
    title = selection.title or f"{len(stored)} chosen run{'s' * (len(stored) > 1)}"
    members = list(dict.fromkeys([*selection.run_ids, *added.ids]))
    return _add(connection, members, title=title, matrix=None, skipped=[]), added.queued


def retry(connection: Connection, comparison_id: str, only: str | None) -> list[str]:
    """Replace failed and cancelled members. Returns the runs that need a message on the queue."""
    query = _members(comparison_id, runs.c.id, runs.c.spec)
    query = query.where(runs.c.status.in_([Status.FAILED, Status.CANCELLED]))
    rows = connection.execute(query.where(runs.c.id == only) if only else query).all()
    submission = run_store.submit(connection, [RunSpec.model_validate(row.spec) for row in rows])
    ours = update(comparison_runs).where(comparison_runs.c.comparison_id == comparison_id)
    for row, run_id in zip(rows, submission.ids, strict=True):
        connection.execute(ours.where(comparison_runs.c.run_id == row.id).values(run_id=run_id))
    return submission.queued


def get(connection: Connection, comparison_id: str, brief: bool = False) -> Comparison | None:
    row = connection.execute(select(comparisons).where(comparisons.c.id == comparison_id)).first()
    if row is None:
        return None
    members = {
        m.id: run_store.to_run(m, brief) for m in connection.execute(_members(comparison_id, runs))
    }
    return Comparison.model_validate({**row._mapping, "runs": list(members.values())})


def title(connection: Connection, comparison_id: str) -> str | None:
    query = select(comparisons.c.title).where(comparisons.c.id == comparison_id)
    found: str | None = connection.scalar(query)
    return found


def states(connection: Connection, comparison_id: str) -> dict[str, tuple[str, str | None]]:
    """The status and stage of each run, cheap enough to poll. Empty for an unknown comparison."""
    rows = connection.execute(_members(comparison_id, runs.c.id, runs.c.status, runs.c.stage))
    return {row.id: (row.status, row.stage) for row in rows}


def _add(connection: Connection, run_ids: Sequence[str], **columns: object) -> str:
    comparison_id = new_id()
    connection.execute(insert(comparisons).values(id=comparison_id, created_at=now(), **columns))
    connection.execute(
        insert(comparison_runs),
        [
            {"comparison_id": comparison_id, "position": position, "run_id": run_id}
            for position, run_id in enumerate(run_ids)
        ],
    )
    return comparison_id


def _members(comparison_id: str, *columns: Any) -> Select[*tuple[Any, ...]]:
    return (
        select(*columns)
        .join_from(comparison_runs, runs)
        .where(comparison_runs.c.comparison_id == comparison_id)
        .order_by(comparison_runs.c.position)
    )
