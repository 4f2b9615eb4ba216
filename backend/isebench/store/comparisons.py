"""Adding and reading comparisons."""

from typing import Any

from sqlalchemy import Connection, Select, insert, select

from isebench.domain.comparison import Comparison, Plan
from isebench.domain.run import Run, new_id
from isebench.store import runs as run_store
from isebench.store.tables import comparison_runs, comparisons, now, runs


def submit(connection: Connection, plan: Plan) -> tuple[str, list[str]]:
    """Return the comparison's id, and the ids of the runs that need a message on the queue."""
    comparison_id = new_id()
    submission = run_store.submit(connection, plan.specs)
    stored = plan.model_dump(mode="json", exclude={"specs"})
    connection.execute(insert(comparisons).values(id=comparison_id, created_at=now(), **stored))
    connection.execute(
        insert(comparison_runs),
        [
            {"comparison_id": comparison_id, "position": position, "run_id": run_id}
            for position, run_id in enumerate(submission.ids)
        ],
    )
    return comparison_id, submission.queued


def get(connection: Connection, comparison_id: str) -> Comparison | None:
    row = connection.execute(select(comparisons).where(comparisons.c.id == comparison_id)).first()
    if row is None:
        return None
    members = connection.execute(_members(comparison_id, runs))
    return Comparison.model_validate({**row._mapping, "runs": map(run_store.to_run, members)})


def states(connection: Connection, comparison_id: str) -> dict[str, tuple[str, str | None]]:
    """The status and stage of each run, cheap enough to poll. Empty for an unknown comparison."""
    rows = connection.execute(_members(comparison_id, runs.c.id, runs.c.status, runs.c.stage))
    return {row.id: (row.status, row.stage) for row in rows}


def get_runs(connection: Connection, comparison_id: str, run_ids: list[str]) -> list[Run]:
    rows = connection.execute(_members(comparison_id, runs).where(runs.c.id.in_(run_ids)))
    return [run_store.to_run(row) for row in rows]


def _members(comparison_id: str, *columns: Any) -> Select[Any]:
    return (
        select(*columns)
        .join_from(comparison_runs, runs)
        .where(comparison_runs.c.comparison_id == comparison_id)
        .order_by(comparison_runs.c.position)
    )
