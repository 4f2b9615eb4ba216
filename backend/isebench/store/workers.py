"""Which workers are alive, in what lane, and with what sources and tools."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from isebench.store.database import upsert
from isebench.store.lanes import RUNS, Lane
from isebench.store.tables import now, workers

HEARTBEAT = timedelta(seconds=2)
_SILENCE = 4 * HEARTBEAT
_SEEN = select(workers).where(workers.c.seen_at > bindparam("since"))


class Worker(NamedTuple):
    name: str
    lane: str
    environment_digest: str


def announce(connection: Connection, name: str, environment_digest: str, lane: Lane = RUNS) -> None:
    state = {"environment_digest": environment_digest, "lane": lane.name, "seen_at": now()}
    insert = upsert(connection, workers).values(name=name, **state)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=state))


def withdraw(connection: Connection, name: str) -> None:
    """Forget this worker, and any that died without saying so."""
    gone = (workers.c.name == name) | (workers.c.seen_at < now() - _SILENCE)
    connection.execute(delete(workers).where(gone))


def live_environments(connection: Connection) -> set[str]:
    return {worker.environment_digest for worker in live(connection)}


def live(connection: Connection) -> list[Worker]:
    rows = connection.execute(_SEEN, {"since": now() - _SILENCE})
    return [Worker(row.name, row.lane, row.environment_digest) for row in rows]
