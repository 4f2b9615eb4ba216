"""Filtered, sorted pages of runs. Those with a user's own bytes are never among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Row,
    Select,
    bindparam,
    false,
    func,
    literal,
    select,
    tuple_,
)

from isebench.domain.payload import NAMED_PAYLOADS
from isebench.domain.run import Run, Status
from isebench.store.runs import COLUMNS, to_run
from isebench.store.tables import runs

Sort = Literal["created", "-created", "cycles", "-cycles", "memory", "-memory", "energy", "-energy"]

_KEYS = {
    "created": runs.c.number,
    "cycles": runs.c.cycles,
    "memory": runs.c.memory_bytes,
    "energy": runs.c.energy_fj,
}
_ROWS = select(runs.c.number, *COLUMNS).where(runs.c.number.in_(bindparam("numbers")))


def _stored_sets() -> Select[str]:
    """The extension sets of an algorithm's runs, in one step of an index for each."""
    least = select(func.min(runs.c.extensions).label("found"))
    least = least.where(runs.c.algorithm == bindparam("algorithm"))
    sets = least.cte("sets", recursive=True)
    following = least.where(runs.c.extensions > sets.c.found).correlate(sets).scalar_subquery()
    sets = sets.union_all(select(following).where(sets.c.found.is_not(None)))
    return select(sets.c.found).where(sets.c.found.is_not(None))


_SETS = _stored_sets()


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
) -> tuple[list[Row[Any]], str | None]:
    """Rows of `runs.COLUMNS`, and the next cursor. It names a row, so new runs shift no page."""
    if wanted.algorithm and wanted.extensions:
        # A mix that matches nothing would otherwise read every run of the algorithm.
        stored = connection.scalars(_SETS, {"algorithm": wanted.algorithm})
        if not any(all(f"+{e}+" in each for e in wanted.extensions) for each in stored.all()):
            return [], None
    key, descending = _KEYS[sort.removeprefix("-")], sort.startswith("-")
    columns = [key] if key is runs.c.number else [key, runs.c.number]
    # An index alone answers this, however many runs it passes over.
    query = select(key.label("key"), runs.c.number).where(runs.c.listed, key.is_not(None))
    query = query.order_by(*(column.desc() if descending else column for column in columns))
    query = query.where(*_tests(wanted, by_figure=key is not runs.c.number))
    if cursor:
        last = [literal(int(part), BigInteger) for part in cursor.split(".")[-len(columns) :]]
        position, bound = tuple_(*columns), tuple_(*last)
        query = query.where(position < bound if descending else position > bound)

    found = connection.execute(query.limit(limit + 1)).all()
    numbers = [number for _, number in found[:limit]]
    rows = connection.execute(_ROWS, {"numbers": numbers}).all()
    by_number = {row.number: row for row in rows}
    next_cursor = "{}.{}".format(*found[limit - 1]) if len(found) > limit else None
    return [by_number[number] for number in numbers], next_cursor


def _tests(wanted: Filter, by_figure: bool) -> list[ColumnElement[bool]]:
    equal = {k: v for k, v in vars(wanted).items() if k != "extensions" and v is not None}
    # Only a run that succeeded has a figure.
    if by_figure and equal.pop("status", Status.SUCCEEDED) != Status.SUCCEEDED:
        return [false()]
    # Most runs have succeeded, and have a named payload, which SQLite's planner cannot know. So
    # the narrowest filter picks the index, and an empty suffix keeps the others from doing so.
    common: dict[str, list[str]] = {"status": [Status.SUCCEEDED], "payload": list(NAMED_PAYLOADS)}
    narrow = [k for k in ("status", "payload") if k in equal and equal[k] not in common[k]]
    leading = next((k for k in (*narrow, "algorithm", "payload") if k in equal), None)
    tests = [(runs.c[k] if k == leading else runs.c[k] + "") == v for k, v in equal.items()]
    if wanted.extensions is not None:
        having = [runs.c.extensions.contains(f"+{name}+") for name in wanted.extensions]
        tests += having or [runs.c.extensions == "+"]
    return tests


def baselines(connection: Connection, accelerated: Sequence[Run]) -> list[Run]:
    """The stored software runs that these can be held against, in brief."""
    digests = {run.spec.baseline().digest() for run in accelerated if run.spec.extensions}
    query = select(*COLUMNS).where(runs.c.spec_digest.in_(digests)).order_by(runs.c.number)
    return [to_run(row, brief=True) for row in connection.execute(query)]
