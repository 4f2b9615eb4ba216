"""The life of a synthesis job. There is one for each set and basis, however many ask."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Update, select, update

from isebench.domain.area import AreaFigure
from isebench.domain.digest import digest_of
from isebench.domain.run import Status
from isebench.domain.synthesis import Synthesis
from isebench.store.database import upsert
from isebench.store.jobs import LEASE, REDELIVERY
from isebench.store.tables import now, syntheses


@dataclass(frozen=True)
class Claim:
    id: str
    attempt: int
    basis: str
    core: str
    extensions: list[str]


def submit(connection: Connection, basis: str, core: str, extensions: Sequence[str]) -> list[str]:
    """Queue it if it is new or has failed. Returns its id if it needs a message on the queue."""
    queued = {"status": Status.QUEUED, "error": None, "attempts": 0, "due_at": now() + REDELIVERY}
    identity = {"basis": basis, "core": core, "extensions": list(extensions)}
    insert = upsert(connection, syntheses).values(id=digest_of(identity), **identity, **queued)
    failed = syntheses.c.status == Status.FAILED
    statement = insert.on_conflict_do_update(index_elements=["id"], set_=queued, where=failed)
    return list(connection.scalars(statement.returning(syntheses.c.id)))


def of_basis(connection: Connection, basis: str) -> list[Synthesis]:
    rows = connection.execute(select(syntheses).where(syntheses.c.basis == basis))
    found = [Synthesis.model_validate(dict(row._mapping)) for row in rows]
    return sorted(found, key=lambda job: (len(job.extensions), job.extensions))


def claim(connection: Connection, job_id: str) -> Claim | None:
    row = connection.execute(
        update(syntheses)
        .where(syntheses.c.id == job_id, syntheses.c.status == Status.QUEUED)
        .values(status=Status.RUNNING, attempts=syntheses.c.attempts + 1, due_at=now() + LEASE)
        .returning(syntheses)
    ).first()
    return Claim(job_id, row.attempts, row.basis, row.core, row.extensions) if row else None


def renew(connection: Connection, held: Claim) -> bool:
    return connection.execute(_own(held).values(due_at=now() + LEASE)).rowcount == 1


def finish(connection: Connection, held: Claim, outcome: AreaFigure | str) -> None:
    """`outcome` is the figure, or why there is none."""
    if isinstance(outcome, str):
        ending = _own(held).values(status=Status.FAILED, error=outcome)
    else:
        ending = _own(held).values(status=Status.SUCCEEDED, figure=outcome.model_dump(mode="json"))
    connection.execute(ending.values(due_at=None, finished_at=now()))


def _own(held: Claim) -> Update:
    same_attempt = (syntheses.c.status == Status.RUNNING) & (syntheses.c.attempts == held.attempt)
    return update(syntheses).where(syntheses.c.id == held.id, same_attempt)
