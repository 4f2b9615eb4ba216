"""Filtered, sorted pages of runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select, tuple_

from isebench.domain.run import Run
from isebench.store.runs import to_run
from isebench.store.tables import runs

Sort = Literal["created", "-created", "cycles", "-cycles", "memory", "-memory", "energy", "-energy"]

_KEYS = {
    "created": runs.c.number,
    "cycles": runs.c.cycles,
    "memory": runs.c.memory_bytes,
    "energy": runs.c.energy_fj,
}


@dataclass(frozen=True)
class Filter:
    algorithm: str | None = None
    operation: str | None = None
    implementation: str | None = None
    payload: str | None = None
    status: str | None = None
    extensions: Sequence[str] | None = None
    """Runs that have all of these. An empty list asks for the runs that have none."""


def page(
    connection: Connection, wanted: Filter, sort: Sort, limit: int, cursor: str = ""
) -> tuple[list[Run], str | None]:
    """A page and the cursor of the next. A cursor names a row, so new runs never shift a page."""
    key, descending = _KEYS[sort.removeprefix("-")], sort.startswith("-")
    order = [column.desc() if descending else column for column in (key, runs.c.number)]
    query = select(runs).where(key.is_not(None)).order_by(*order).limit(limit + 1)
    for name, value in vars(wanted).items():
        if name != "extensions" and value is not None:
            query = query.where(runs.c[name] == value)
    if wanted.extensions is not None:
        tests = [runs.c.extensions.contains(f"+{name}+") for name in wanted.extensions]
        query = query.where(*tests or [runs.c.extensions == "+"])
    if cursor:
        position, last = tuple_(key, runs.c.number), tuple(map(int, cursor.split(".")))
        query = query.where(position < last if descending else position > last)

    rows = connection.execute(query).all()
    items = [to_run(row) for row in rows[:limit]]
    if len(rows) <= limit:
        return items, None
    return items, f"{rows[limit - 1]._mapping[key]}.{rows[limit - 1].number}"
