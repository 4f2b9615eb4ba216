"""Reading runs."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, Text, cast, func, select

from isebench.domain.result import Result
from isebench.domain.run import Run, Status
from isebench.store.tables import runs

# The result comes as text, which Pydantic reads twice as fast as it checks a dictionary.
COLUMNS = (
    *(runs.c[name] for name in Run.model_fields if name != "result"),
    cast(runs.c.result, Text).label("result"),
)
_BULK: dict[str, object] = {"profile": [], "symbols": [], "activity": {}}


def get(connection: Connection, run_id: str) -> Run | None:
    row = connection.execute(select(*COLUMNS).where(runs.c.id == run_id)).first()
    return to_run(row) if row else None


def get_many(connection: Connection, run_ids: Collection[str]) -> dict[str, Run]:
    query = select(*COLUMNS).where(runs.c.id.in_(run_ids)).order_by(runs.c.number)
    return {row.id: to_run(row) for row in connection.execute(query)}


def is_settled(connection: Connection, run_id: str) -> bool:
    """Whether there is nothing to wait for: the run is finished, or unknown."""
    status = connection.scalar(select(runs.c.status).where(runs.c.id == run_id))
    return status is None or Status(status).finished


def count_by_status(connection: Connection) -> dict[Status, int]:
    counts = connection.execute(select(runs.c.status, func.count()).group_by(runs.c.status))
    return dict.fromkeys(Status, 0) | {Status(status): count for status, count in counts}


def to_run(row: Row[Any], brief: bool = False) -> Run:
    """From `COLUMNS`. `brief` leaves out the parts of a result that are most of its size."""
    result = row.result and Result.model_validate_json(row.result)
    if brief and result:
        result = result.model_copy(update=_BULK)
    return Run.model_validate(
        {**row._mapping, "result": result, "artifacts": sorted(row.artifacts)}
    )
