"""Synthesis jobs. There is one for each set and basis, however many ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select, update

from isebench.figures.synthesis import Synthesis
from isebench.schema.result import Figures
from isebench.schema.run import Status
from isebench.schema.values.digest import digest_of
from isebench.store.database import QUEUE_LOCK, lock, upsert
from isebench.store.tables import now, syntheses
from isebench.store.work import leases, workers
from isebench.store.work.admission import UNLIMITED, Terms, check_room, require_user_code
from isebench.store.work.lanes import SYNTHESES

_UNFINISHED = syntheses.c.status.in_([Status.QUEUED, Status.RUNNING])

Kind = Literal["area", "energy"]


@dataclass(frozen=True)
class Claim(leases.Lease):
    basis: str
    core: str
    extensions: list[str]
    sources: str | None = None
    kind: Kind = "area"


def submit(
    connection: Connection,
    basis: str,
    core: str,
    extensions: Sequence[str],
    terms: Terms = UNLIMITED,
    sources: str | None = None,
    kind: Kind = "area",
) -> list[str]:
    """Queue it if it is new, failed or cancelled. Returns its id if it needs a message.

    `sources` is the id of the user's sources that have one of the set's units.
    """
    identity = _identity(basis, core, extensions)
    job_id = digest_of(identity)
    lock(connection, QUEUE_LOCK)
    status = connection.scalar(select(syntheses.c.status).where(syntheses.c.id == job_id))
    if status not in (None, Status.FAILED, Status.CANCELLED):
        return []
    if sources:
        require_user_code(terms, workers.live(connection), SYNTHESES)
    clients = connection.scalars(select(syntheses.c.client).where(_UNFINISHED)).all()
    own = clients.count(terms.client)
    check_room(1, own, terms.max_syntheses_per_client, "syntheses from your address")
    check_room(1, len(clients), terms.max_syntheses, "syntheses on this server")
    due_at = now() + leases.REDELIVERY
    queued: dict[str, object] = {
        "status": Status.QUEUED,
        "error": None,
        "attempts": 0,
        "due_at": due_at,
    }
    queued |= {"client": terms.client, "finished_at": None, "sources": sources, "kind": kind}
    insert = upsert(connection, syntheses).values(id=job_id, **identity, **queued)
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=queued))
    return [job_id]


def cancel(
    connection: Connection, basis: str, core: str, extensions: Sequence[str]
) -> Synthesis | None:
    """Leaves a finished one as it is. None if it was never asked for."""
    it = syntheses.c.id == stop(connection, basis, core, extensions)
    row = connection.execute(select(syntheses).where(it)).first()
    return Synthesis.model_validate(dict(row._mapping)) if row else None


def stop(connection: Connection, basis: str, core: str, extensions: Sequence[str]) -> str:
    """Cancel a job of either kind, if it is unfinished. Returns its id."""
    job_id = digest_of(_identity(basis, core, extensions))
    unfinished = update(syntheses).where(syntheses.c.id == job_id, _UNFINISHED)
    connection.execute(unfinished.values(status=Status.CANCELLED, due_at=None, finished_at=now()))
    return job_id


def _identity(basis: str, core: str, extensions: Sequence[str]) -> dict[str, object]:
    return {"basis": basis, "core": core, "extensions": list(extensions)}


def of_basis(connection: Connection, *bases: str) -> list[Synthesis]:
    rows = connection.execute(select(syntheses).where(syntheses.c.basis.in_(bases)))
    found = [Synthesis.model_validate(dict(row._mapping)) for row in rows]
    return sorted(found, key=lambda job: (len(job.extensions), job.extensions))


def claim(connection: Connection, job_id: str, worker: str = "") -> Claim | None:
    row = leases.take(connection, syntheses, syntheses.c.id == job_id, worker=worker)
    if row is None:
        return None
    job = row.basis, row.core, row.extensions, row.sources, row.kind
    return Claim(syntheses, job_id, row.attempts, *job)


def finish(connection: Connection, held: Claim, outcome: Figures | str) -> bool:
    """`outcome` is the figure, or why there is none. False if the claim has lapsed."""
    if isinstance(outcome, str):
        return leases.end(connection, held, Status.FAILED, outcome)
    figure = outcome.model_dump(mode="json")
    return leases.end(connection, held, Status.SUCCEEDED, None, figure=figure)
