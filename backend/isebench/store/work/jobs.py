"""A run as a worker's job: claimed in turn, then finished or cancelled."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, select, update

from isebench.catalog.reuse import operators
from isebench.schema.errors import explain
from isebench.schema.result import Result
from isebench.schema.run import Outcome, Stage, Status
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import reuse_mark, tools_of
from isebench.store import documents
from isebench.store.content import artifacts, blobs, given
from isebench.store.database import QUEUE_LOCK, lock
from isebench.store.tables import now, runs
from isebench.store.work import leases
from isebench.store.work.lanes import Lane

UNFINISHED = runs.c.status.in_([Status.QUEUED, Status.RUNNING])


@dataclass(frozen=True)
class Claim(leases.Lease):
    spec: RunSpec


def claim(connection: Connection, run_id: str, worker: str = "") -> Claim | None:
    return _claim(connection, runs.c.id == run_id, worker)


def claim_next(connection: Connection, lane: Lane, worker: str = "") -> Claim | None:
    """The queued run whose turn it is."""
    return _claim(connection, _is_next(lane), worker)


def renew(connection: Connection, held: Claim, stage: Stage) -> bool:
    """Extend the lease and record the stage. False if the claim has lapsed."""
    return leases.renew(connection, held, stage=stage)


def finish(connection: Connection, held: Claim, outcome: Outcome) -> bool:
    """Store the outcome. False, and nothing is stored, if the claim has lapsed."""
    columns = result_columns(outcome.result) if outcome.result else {}
    entries, contents = artifacts.index(outcome.artifacts, held.spec)
    files = blobs.packed_if_new(connection, contents)
    columns |= {"stage": outcome.stage, "artifacts": entries}
    ended = leases.end(connection, held, outcome.status, outcome.error, **columns)
    if ended:
        blobs.put(connection, files)
    return ended


def cancel(connection: Connection, run_ids: Collection[str]) -> None:
    """Leaves a finished run as it is."""
    lock(connection, QUEUE_LOCK)
    connection.execute(
        update(runs)
        .where(runs.c.id.in_(run_ids), UNFINISHED)
        .values(status=Status.CANCELLED, stage=None, due_at=None, finished_at=now())
    )


def result_columns(result: Result) -> dict[str, object]:
    energy, origin = result.energy.total_pj, result.provenance
    of_baseline = origin.environment_digest.removeprefix(tools_of(origin.environment_digest))
    return {
        **documents.stored(result),
        "environment_digest": origin.environment_digest,
        "source_mark": reuse_mark(operators(origin.plugins), of_baseline) or None,
        "cycles": result.cycles,
        "memory_bytes": result.memory.total_bytes,
        "energy_fj": None if energy is None else round(1000 * energy),
    }


@cache
def _is_next(lane: Lane) -> ColumnElement[bool]:
    waiting = select(runs.c.number).where(lane.having(Status.QUEUED)).correlate(None)
    first = waiting.order_by(runs.c.turn, runs.c.number).limit(1).with_for_update(skip_locked=True)
    return runs.c.number == first.scalar_subquery()


def _claim(connection: Connection, which: ColumnElement[bool], worker: str) -> Claim | None:
    """A run whose spec is from a newer ISEbench is failed, so that it holds up no other."""
    while row := leases.take(connection, runs, which, worker=worker, stage=Stage.COMPILE):
        try:
            spec = RunSpec.model_validate(given.restored(connection, row.spec))
            return Claim(runs, row.id, row.attempts, spec)
        except ValidationError as error:
            fault = explain(error.errors())[0]
            cause = f"This worker cannot read the spec. Is it as new as the API? {fault}"
            leases.end(connection, leases.Lease(runs, row.id, row.attempts), Status.FAILED, cause)
    return None
