"""Checks of users' sources. There is one for each version and core, however many ask."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from isebench.schema.check import CheckStep
from isebench.schema.playground import Check
from isebench.schema.run import Status, new_id
from isebench.store.database import QUEUE_LOCK, lock, moment
from isebench.store.tables import checks, now
from isebench.store.work import leases, workers
from isebench.store.work.admission import UNLIMITED, Terms, check_room, require_user_code
from isebench.store.work.lanes import CHECKS, RUNS

PATIENCE = timedelta(seconds=1)
"""A check lets queued runs go first for so long, since its author is waiting for one of those."""

_UNFINISHED = checks.c.status.in_([Status.QUEUED, Status.RUNNING])
# A restore may have brought a second.
_LATEST = (
    select(checks)
    .where(checks.c.sources == bindparam("sources"), checks.c.core == bindparam("core"))
    .order_by(checks.c.queued_at.desc())
)
_ANY_QUEUED = select(checks.c.id).where(CHECKS.having(Status.QUEUED)).limit(1)


@dataclass(frozen=True)
class Claim(leases.Lease):
    sources: str
    core: str


def submit(connection: Connection, sources: str, core: str, terms: Terms = UNLIMITED) -> list[str]:
    """Queue it, unless it is under way or the workers would only repeat it.

    Returns its id if it needs a message.
    """
    lock(connection, QUEUE_LOCK)
    live = workers.live(connection)
    if row := connection.execute(_LATEST, {"sources": sources, "core": core}).first():
        theirs = {worker.environment_digest for worker in live if worker.lane == RUNS.name}
        stands = row.status == Status.SUCCEEDED and theirs == {row.environment_digest}
        if stands or not Status(row.status).finished:
            return []
    require_user_code(terms, live, RUNS)
    clients = connection.scalars(select(checks.c.client).where(_UNFINISHED)).all()
    own = clients.count(terms.client)
    check_room(1, own, terms.max_checks_per_client, "checks from your address")
    check_room(1, len(clients), terms.max_checks, "checks on this server")
    # A new id, since the worker of a cancelled one may not have noticed yet.
    connection.execute(delete(checks).where(checks.c.sources == sources, checks.c.core == core))
    job = {"id": new_id(), "sources": sources, "core": core, "client": terms.client}
    times = {"queued_at": moment(connection, timedelta()), "due_at": now() + leases.REDELIVERY}
    queued = insert(checks).values(**job, **times, status=Status.QUEUED, steps=[], attempts=0)
    connection.execute(queued)
    return [job["id"]]


def get(connection: Connection, sources: str, core: str) -> Check | None:
    if (row := connection.execute(_LATEST, {"sources": sources, "core": core}).first()) is None:
        return None
    passed = all(step["ok"] for step in row.steps) if row.status == Status.SUCCEEDED else None
    return Check(status=row.status, passed=passed, error=row.error, steps=row.steps)


def cancel(connection: Connection, sources: str, core: str) -> None:
    """Leaves a finished one as it is."""
    it = update(checks).where(checks.c.sources == sources, checks.c.core == core, _UNFINISHED)
    connection.execute(it.values(status=Status.CANCELLED, due_at=None, finished_at=now()))


def claim_next(connection: Connection, worker: str = "") -> Claim | None:
    """The oldest queued check, if no run is queued or it has waited long enough."""
    if connection.scalar(_ANY_QUEUED) is None:
        return None
    is_new = checks.c.queued_at.between(moment(connection, -PATIENCE), moment(connection, PATIENCE))
    due = ~is_new | ~exists().where(RUNS.having(Status.QUEUED))
    waiting = select(checks.c.id).where(CHECKS.having(Status.QUEUED), due).correlate(None)
    first = waiting.order_by(checks.c.queued_at).limit(1).with_for_update(skip_locked=True)
    row = leases.take(connection, checks, checks.c.id == first.scalar_subquery(), worker=worker)
    return Claim(checks, row.id, row.attempts, row.sources, row.core) if row else None


def renew(connection: Connection, held: Claim, steps: Sequence[CheckStep]) -> bool:
    """Extend the lease and record the steps so far. False if the claim has lapsed."""
    return leases.renew(connection, held, steps=_stored(steps))


def finish(
    connection: Connection,
    held: Claim,
    steps: Sequence[CheckStep],
    error: str | None,
    environment_digest: str,
) -> bool:
    """`error` is why the check did not come to its end. False if the claim has lapsed."""
    status = Status.FAILED if error else Status.SUCCEEDED
    columns = {"steps": _stored(steps), "environment_digest": environment_digest}
    return leases.end(connection, held, status, error, **columns)


def _stored(steps: Sequence[CheckStep]) -> list[object]:
    return [step.model_dump(mode="json") for step in steps]
