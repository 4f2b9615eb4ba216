"""Filtered, sorted pages of runs. Those with a user's own bytes are never among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import BigInteger, Connection, literal, select, tuple_

from isebench.domain.run import Run
from isebench.store.runs import COLUMNS, to_run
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
    connection: Connection,
    wanted: Filter,
    sort: Sort,
    limit: int,
    cursor: str = "",
    brief: bool = False,
) -> tuple[list[Run], str | None]:
    """A page and the cursor of the next. A cursor names a row, so new runs never shift a page."""
    key, descending = _KEYS[sort.removeprefix("-")], sort.startswith("-")
    columns = [key] if key is runs.c.number else [key, runs.c.number]
    # An index alone answers this, however many runs it passes over.
    query = select(key.label("key"), runs.c.number).where(runs.c.listed, key.is_not(None))
    query = query.order_by(*(column.desc() if descending else column for column in columns))
    for name, value in vars(wanted).items():
        if name != "extensions" and value is not None:
            query = query.where(runs.c[name] == value)
    if wanted.extensions is not None:
        tests = [runs.c.extensions.contains(f"+{name}+") for name in wanted.extensions]
        query = query.where(*tests or [runs.c.extensions == "+"])
    if cursor:
        last = [literal(int(part), BigInteger) for part in cursor.split(".")[-len(columns) :]]
        position, bound = tuple_(*columns), tuple_(*last)
        query = query.where(position < bound if descending else position > bound)

    found = connection.execute(query.limit(limit + 1)).all()
    numbers = [number for _, number in found[:limit]]
    rows = connection.execute(select(runs.c.number, *COLUMNS).where(runs.c.number.in_(numbers)))
    by_number = {row.number: to_run(row, brief) for row in rows}
    next_cursor = "{}.{}".format(*found[limit - 1]) if len(found) > limit else None
    return [by_number[number] for number in numbers], next_cursor


def baselines(connection: Connection, accelerated: Sequence[Run]) -> list[Run]:
    """The stored software runs that these can be held against, in brief."""
    digests = {run.spec.baseline().digest() for run in accelerated if run.spec.extensions}
    query = select(*COLUMNS).where(runs.c.spec_digest.in_(digests)).order_by(runs.c.number)
    return [to_run(row, brief=True) for row in connection.execute(query)]
