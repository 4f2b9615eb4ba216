"""The life of a run. Redis may lose or repeat a message, so each step is one guarded UPDATE."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, Table, Update, update

from isebench.domain.result import Result
from isebench.domain.run import Outcome, Stage, Status
from isebench.domain.spec import RunSpec
from isebench.store import artifacts
from isebench.store.tables import now, runs

LEASE = timedelta(seconds=10)
REDELIVERY = timedelta(seconds=3)
MAX_ATTEMPTS = 3


@dataclass(frozen=True)
class Claim:
    """A worker's hold on a run. It lapses when the run is cancelled or given to another."""

    run_id: str
    attempt: int
    spec: RunSpec


def claim(connection: Connection, run_id: str) -> Claim | None:
    row = connection.execute(
        update(runs)
        .where(runs.c.id == run_id, runs.c.status == Status.QUEUED)
        .values(
            status=Status.RUNNING,
            stage=Stage.COMPILE,
            attempts=runs.c.attempts + 1,
            due_at=now() + LEASE,
        )
        .returning(runs.c.attempts, runs.c.spec)
    ).first()
    return Claim(run_id, row.attempts, RunSpec.model_validate(row.spec)) if row else None


def renew(connection: Connection, held: Claim, stage: Stage) -> bool:
    """Extend the lease and record the stage. False if the claim has lapsed."""
    return connection.execute(_own(held).values(stage=stage, due_at=now() + LEASE)).rowcount == 1


def finish(connection: Connection, held: Claim, outcome: Outcome) -> bool:
    """Store the outcome. False, and nothing is stored, if the claim has lapsed."""
    ending = _own(held).values(
        status=outcome.status,
        stage=outcome.stage,
        # PostgreSQL cannot store a NUL, which a tool's message might hold.
        error=outcome.error and outcome.error.replace("\0", ""),
        due_at=None,
        finished_at=now(),
        **_result_columns(outcome.result) if outcome.result else {},
    )
    if connection.execute(ending).rowcount != 1:
        return False
    digests = artifacts.put_all(connection, outcome.artifacts)
    connection.execute(update(runs).where(runs.c.id == held.run_id).values(artifacts=digests))
    return True


def cancel(connection: Connection, run_ids: Collection[str]) -> None:
    """Leaves a finished run as it is."""
    connection.execute(
        update(runs)
        .where(runs.c.id.in_(run_ids), runs.c.status.in_([Status.QUEUED, Status.RUNNING]))
        .values(status=Status.CANCELLED, stage=None, due_at=None, finished_at=now())
    )


def release_abandoned(connection: Connection, table: Table = runs) -> list[str]:
    """Queue again the jobs whose worker has gone, and fail those that keep losing theirs."""
    abandoned = update(table).where(table.c.status == Status.RUNNING, table.c.due_at < now())
    connection.execute(
        abandoned.where(table.c.attempts >= MAX_ATTEMPTS).values(
            status=Status.FAILED,
            error=f"The worker stopped during this run, {MAX_ATTEMPTS} times. See its log.",
            due_at=None,
            finished_at=now(),
        )
    )
    released = abandoned.values(status=Status.QUEUED, due_at=now() + REDELIVERY)
    if "stage" in table.c:
        released = released.values(stage=None)
    return list(connection.scalars(released.returning(table.c.id)))


def take_overdue(connection: Connection, table: Table = runs) -> list[str]:
    """The queued jobs to send again, in the table's order. Call it only when the queue is empty."""
    overdue = update(table).where(table.c.status == Status.QUEUED, table.c.due_at < now())
    taken = overdue.values(due_at=now() + REDELIVERY).returning(*table.primary_key, table.c.id)
    return [row[-1] for row in sorted(connection.execute(taken))]


def _result_columns(result: Result) -> dict[str, object]:
    energy = result.energy.total_pj
    return {
        "result": result.model_dump(mode="json"),
        "environment_digest": result.provenance.environment_digest,
        "cycles": result.cycles,
        "memory_bytes": result.memory.total_bytes,
        "energy_fj": None if energy is None else round(1000 * energy),
    }


def _own(held: Claim) -> Update:
    return update(runs).where(
        runs.c.id == held.run_id, runs.c.status == Status.RUNNING, runs.c.attempts == held.attempt
    )
