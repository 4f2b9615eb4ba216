"""Which workers are alive, in what lane, and with what sources and tools."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select

from isebench.store.database import moment, upsert
from isebench.store.tables import workers
from isebench.store.work.lanes import RUNS, Lane

HEARTBEAT = timedelta(seconds=2)
_SILENCE = 4 * HEARTBEAT


class Worker(NamedTuple):
    name: str
    lane: str
    environment_digest: str
    refusal: str | None = None
    """Why it takes no user's code, if it does not."""


def announce(
    connection: Connection,
    name: str,
    environment_digest: str,
    lane: Lane = RUNS,
    refusal: str | None = None,
) -> None:
    """It also forgets those seen in the future, which would be alive again when that comes."""
    connection.execute(delete(workers).where(workers.c.seen_at > moment(connection, _SILENCE)))
    seen_at = moment(connection, timedelta())
    state = {
        "environment_digest": environment_digest,
        "lane": lane.name,
        "seen_at": seen_at,
        "refusal": refusal,
    }
    insert = upsert(connection, workers).values(name=name, **state)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=state))


def withdraw(connection: Connection, name: str) -> None:
    """Forget this worker, and any that died without saying so."""
    gone = (workers.c.name == name) | ~_is_alive(connection)
    connection.execute(delete(workers).where(gone))


def live_environments(connection: Connection) -> set[str]:
    return {worker.environment_digest for worker in live(connection)}


def live(connection: Connection) -> list[Worker]:
    rows = connection.execute(select(workers).where(_is_alive(connection)))
    return [Worker(row.name, row.lane, row.environment_digest, row.refusal) for row in rows]


def _is_alive(connection: Connection) -> ColumnElement[bool]:
    """A heartbeat in the future is from before the clock was set back, and proves nothing."""
    return workers.c.seen_at.between(moment(connection, -_SILENCE), moment(connection, _SILENCE))
