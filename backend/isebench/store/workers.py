"""Which workers are alive, and with what sources and tools."""

from datetime import timedelta

from sqlalchemy import Connection, delete, select

from isebench.store.database import upsert
from isebench.store.tables import now, workers

HEARTBEAT = timedelta(seconds=2)
_SILENCE = 4 * HEARTBEAT


def announce(connection: Connection, name: str, environment_digest: str) -> None:
    state = {"environment_digest": environment_digest, "seen_at": now()}
    insert = upsert(connection, workers).values(name=name, **state)
    connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=state))


def withdraw(connection: Connection, name: str) -> None:
    """Forget this worker, and any that died without saying so."""
    gone = (workers.c.name == name) | (workers.c.seen_at < now() - _SILENCE)
    connection.execute(delete(workers).where(gone))


def live_environments(connection: Connection) -> list[str]:
    """One environment digest for each live worker."""
    return list(live(connection).values())


def live(connection: Connection) -> dict[str, str]:
    """The environment digest of each live worker, by its name."""
    rows = connection.execute(select(workers).where(workers.c.seen_at > now() - _SILENCE))
    return {row.name: row.environment_digest for row in rows}
