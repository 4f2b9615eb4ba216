"""Adding and reading runs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select

from isebench.domain.payload import payload_label
from isebench.domain.run import Run, Status, new_id
from isebench.domain.spec import RunSpec
from isebench.store import workers
from isebench.store.jobs import REDELIVERY
from isebench.store.tables import now, runs


@dataclass(frozen=True)
class Submission:
    ids: list[str]
    """One for each spec, in order."""
    queued: list[str]
    """Those that are new, and need a message on the queue."""


def submit(connection: Connection, specs: Sequence[RunSpec]) -> Submission:
    """Queue a run for each spec, unless a live worker would only repeat a stored one."""
    digests = [spec.digest() for spec in specs]
    reusable = select(runs.c.spec_digest, runs.c.id).where(
        runs.c.spec_digest.in_(digests),
        # Only a run that succeeded has an environment.
        runs.c.environment_digest.in_(workers.live_environments(connection)),
    )
    found = {
        row.spec_digest: row.id for row in connection.execute(reusable.order_by(runs.c.number))
    }
    new = [
        {
            "id": found.setdefault(digest, new_id()),
            "spec": spec.model_dump(mode="json"),
            "spec_digest": digest,
            "algorithm": spec.algorithm,
            "operation": spec.operation,
            "implementation": spec.implementation,
            "payload": payload_label(spec.payload),
            "extensions": "+" + "".join(f"{name}+" for name in spec.extensions),
            "status": Status.QUEUED,
            "artifacts": {},
            "attempts": 0,
            "due_at": now() + REDELIVERY,
            "created_at": now(),
        }
        for spec, digest in zip(specs, digests, strict=True)
        if digest not in found
    ]
    if new:
        connection.execute(insert(runs), new)
    return Submission([found[digest] for digest in digests], [str(row["id"]) for row in new])


def get(connection: Connection, run_id: str) -> Run | None:
    row = connection.execute(select(runs).where(runs.c.id == run_id)).first()
    return to_run(row) if row else None


def get_many(connection: Connection, run_ids: Collection[str]) -> dict[str, Run]:
    rows = connection.execute(select(runs).where(runs.c.id.in_(run_ids)).order_by(runs.c.number))
    return {row.id: to_run(row) for row in rows}


def count_by_status(connection: Connection) -> dict[Status, int]:
    counts = connection.execute(select(runs.c.status, func.count()).group_by(runs.c.status))
    return dict.fromkeys(Status, 0) | {Status(status): count for status, count in counts}


def to_run(row: Row[Any], brief: bool = False) -> Run:
    """`brief` leaves out the parts of a result that are most of its size."""
    result = row.result
    if brief and result:
        result = result | {"profile": [], "symbols": [], "activity": {}}
    return Run.model_validate(
        {**row._mapping, "result": result, "artifacts": sorted(row.artifacts)}
    )
