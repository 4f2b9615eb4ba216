"""Filtered, sorted pages of runs. Those with a user's own bytes are never among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Connection,
    Select,
    bindparam,
    func,
    select,
    tuple_,
)

from isebench.schema.memory import memory_text
from isebench.schema.payload import NAMED_PAYLOADS
from isebench.schema.run import Run, Status
from isebench.schema.spec import RunSpec
from isebench.store import documents
from isebench.store.rows import COLUMNS, WITHOUT_RESULT, RunRow, rows_of
from isebench.store.tables import runs

Sort = Literal["created", "-created", "cycles", "-cycles", "memory", "-memory", "energy", "-energy"]

_KEYS = {
    "created": runs.c.number,
    "cycles": runs.c.cycles,
    "memory": runs.c.memory_bytes,
    "energy": runs.c.energy_fj,
}
_LISTS = ("extensions", "platform")
_CURSOR = ("last_key", "last_number")


@cache
def _stored_values(column: str, of_algorithm: bool = False) -> Select[str]:
    """The values that the runs have in a column, in one step of an index for each."""
    least = select(func.min(runs.c[column]).label("found"))
    if of_algorithm:
        least = least.where(runs.c.algorithm == bindparam("algorithm"))
    sets = least.cte("sets", recursive=True)
    following = least.where(runs.c[column] > sets.c.found).correlate(sets).scalar_subquery()
    sets = sets.union_all(select(following).where(sets.c.found.is_not(None)))
    return select(sets.c.found).where(sets.c.found.is_not(None))


@dataclass(frozen=True)
class Filter:
    algorithm: str | None = None
    operation: str | None = None
    implementation: str | None = None
    payload: str | None = None
    status: str | None = None
    extensions: Sequence[str] | None = None
    """Runs that have all of these. An empty list asks for the runs that have none."""
    core: str | None = None
    memory_system: str | None = None
    """As `memory_text` writes it."""
    compiler: str | None = None


def platform_column(spec: RunSpec) -> str:
    return f"{spec.core} {memory_text(spec.memory_system)} {spec.compiler}"


def page(
    connection: Connection,
    wanted: Filter,
    sort: Sort,
    limit: int,
    cursor: str = "",
    with_results: bool = True,
) -> tuple[list[RunRow], str | None]:
    """The runs, and the next cursor. It names a row, so new runs shift no page."""
    tests = {k: v for k, v in vars(wanted).items() if v is not None}
    # Only a run that succeeded has a figure.
    if "created" not in sort and tests.pop("status", Status.SUCCEEDED) != Status.SUCCEEDED:
        return [], None
    if wanted.extensions is not None:
        tests["extensions"] = _sets_with(connection, wanted.extensions, wanted.algorithm)
        if not tests["extensions"]:
            return [], None
    if any(platform := [tests.pop(name, None) for name in ("core", "memory_system", "compiler")]):
        tests["platform"] = [
            stored
            for stored in connection.scalars(_stored_values("platform"))
            if all(
                one in (None, other) for one, other in zip(platform, stored.split(), strict=True)
            )
        ]
        if not tests["platform"]:
            return [], None
    query = _search(sort, tuple(tests), _leading(tests), bool(cursor), with_results)
    last = zip(_CURSOR, map(int, cursor.split(".")), strict=True) if cursor else ()

    found = connection.execute(query, {**tests, **dict(last), "limit": limit + 1}).all()
    places = sorted(((row[-1], RunRow._make(row[:-1])) for row in found), key=_place)
    if sort.startswith("-"):
        places.reverse()
    next_cursor = "{}.{}".format(*_place(places[limit - 1])) if len(places) > limit else None
    return [row for _, row in places[:limit]], next_cursor


def _place(keyed: tuple[int, RunRow]) -> tuple[int, int]:
    return keyed[0], keyed[1].number


def _sets_with(connection: Connection, names: Sequence[str], algorithm: str | None) -> list[str]:
    """The stored sets that have all of these. An index can find their runs, unlike a pattern's."""
    if not names:
        return ["+"]
    query = _stored_values("extensions", algorithm is not None)
    stored = connection.scalars(query, {"algorithm": algorithm})
    return [each for each in stored if all(f"+{name}+" in each for name in names)]


def _leading(tests: Mapping[str, object]) -> str | None:
    """The narrowest filter. Most runs have succeeded and have a named payload."""
    common: dict[str, list[str]] = {"status": [Status.SUCCEEDED], "payload": list(NAMED_PAYLOADS)}
    narrow = [k for k in common if k in tests and tests[k] not in common[k]]
    indexed = (*narrow, "algorithm", "extensions", "implementation", "payload")
    return next((k for k in indexed if k in tests), None)


@lru_cache(maxsize=512)
def _search(
    sort: Sort, tests: tuple[str, ...], leading: str | None, goes_on: bool, with_results: bool
) -> Select[*tuple[Any, ...]]:
    """The page's rows in any order, each with its key.

    An index alone finds their numbers, however many runs it passes over.
    """
    key, descending = _KEYS[sort.removeprefix("-")], sort.startswith("-")
    columns = [key] if key is runs.c.number else [key, runs.c.number]
    query = select(runs.c.number).where(runs.c.listed, key.is_not(None))
    query = query.order_by(*(column.desc() if descending else column for column in columns))
    for name in tests:
        # SQLite's planner cannot know which filter is narrow. An empty suffix keeps the others
        # from picking the index.
        column = runs.c[name] if name == leading else runs.c[name] + ""
        value: BindParameter[str] = bindparam(name)
        query = query.where(column.in_(value) if name in _LISTS else column == value)
    if goes_on:
        last = [bindparam(name, type_=BigInteger) for name in _CURSOR]
        position, bound = tuple_(*columns), tuple_(*last[-len(columns) :])
        query = query.where(position < bound if descending else position > bound)
    on_page = runs.c.number.in_(query.limit(bindparam("limit")).correlate(None))
    return select(*(COLUMNS if with_results else WITHOUT_RESULT), key.label("key")).where(on_page)


def baselines(connection: Connection, accelerated: Sequence[Run]) -> list[Run]:
    """The stored software runs that these can be held against, in brief."""
    digests = {run.spec.baseline().digest() for run in accelerated if run.spec.extensions}
    query = select(*COLUMNS).where(runs.c.spec_digest.in_(digests)).order_by(runs.c.number)
    return [documents.as_run(row, brief=True) for row in rows_of(connection.execute(query))]
