"""Takes runs into the queue: each spec once, within the limits, and in a fair order."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Select, bindparam, case, func, insert, select, update

from isebench.schema.payload import payload_label
from isebench.schema.run import Status, new_id
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import tools_of
from isebench.store.content import given
from isebench.store.database import QUEUE_LOCK, lock
from isebench.store.rows import RunRow, baseline_digest, spec_fields
from isebench.store.search import platform_column
from isebench.store.tables import now, runs, syntheses
from isebench.store.work import workers
from isebench.store.work.jobs import UNFINISHED
from isebench.store.work.lanes import RUNS, SLOW_RUNS, Lane
from isebench.store.work.leases import REDELIVERY

# Built once, since a submission runs it while it holds the lock that every worker needs.
_KNOWN = (
    select(runs.c.spec_digest, runs.c.id, runs.c.status)
    .add_columns(runs.c.environment_digest, runs.c.source_mark, runs.c.created_at)
    .where(runs.c.spec_digest.in_(bindparam("digests")))
    .order_by(runs.c.number)
)


class QueueFull(Exception):
    """Nothing of the submission was stored. The message says which limit it met."""


class UserCodeRefused(Exception):
    """Nothing of the submission was stored. The message says why no user's code runs here."""


@dataclass(frozen=True)
class Terms:
    """Who submits, and under what limits. Each lane has these limits to itself."""

    client: str = ""
    slow_cores: Collection[str] = ()
    max_queued: float = math.inf
    max_queued_per_client: float = math.inf
    source_mark: str = ""
    """A run is reused only if the digest of its environment starts so."""
    max_syntheses: float = math.inf
    max_syntheses_per_client: float = math.inf
    max_checks: float = math.inf
    max_checks_per_client: float = math.inf
    refusal: str | None = None
    """Why this client may not have a user's sources or binary run, if so."""
    mark_of: Callable[[RunSpec], str] = lambda _: ""
    """Of the plug-ins that bear on a spec. Workers report an edit only a heartbeat later."""
    calibrations_of: Callable[[RunSpec], Collection[str]] = lambda _: ()
    """The keys under which the plug-ins' units of a spec may have been calibrated."""

    def lane_of(self, spec: RunSpec) -> Lane:
        """A waveform needs a simulator of its own, which takes a minute to build."""
        return SLOW_RUNS if spec.core in self.slow_cores or spec.waveform else RUNS


UNLIMITED = Terms()


@dataclass(frozen=True)
class Submission:
    ids: list[str]
    """One for each spec, in order."""
    queued: dict[Lane, list[str]] = field(default_factory=dict)
    """Those that are new, and need a message on their lane."""


class Entry(NamedTuple):
    """A spec as the queue needs it, without the weight of its long inputs."""

    spec: RunSpec
    """It may be abridged."""
    digest: str
    baseline_digest: str

    @classmethod
    def of(cls, spec: RunSpec) -> "Entry":
        return cls(spec, spec.digest(), spec.baseline().digest())

    @classmethod
    def stored(cls, row: RunRow) -> "Entry":
        return cls(RunSpec.model_validate(spec_fields(row)), row.spec_digest, baseline_digest(row))

    def baseline(self) -> "Entry":
        return Entry(self.spec.baseline(), self.baseline_digest, self.baseline_digest)

    def row(self) -> dict[str, object]:
        spec = self.spec
        return {
            "id": new_id(),
            "spec": spec.model_dump(mode="json") | {"inputs": given.to_stored(spec.inputs)},
            "spec_digest": self.digest,
            "baseline_digest": self.baseline_digest,
            "algorithm": spec.algorithm,
            "operation": spec.operation,
            "implementation": spec.implementation,
            "payload": payload_label(spec.payload),
            "extensions": "+" + "".join(f"{name}+" for name in spec.extensions),
            "platform": platform_column(spec),
            "listed": not (spec.inputs or is_users(spec)),
            "status": Status.QUEUED,
            "artifacts": {},
            "attempts": 0,
            "due_at": now() + REDELIVERY,
            "created_at": now(),
        }


def submit(
    connection: Connection, specs: Sequence[RunSpec], terms: Terms = UNLIMITED
) -> Submission:
    """Queue a run for each spec, unless one is under way or the workers would only repeat one."""
    entries = [Entry.of(spec)._replace(spec=spec.abridged()) for spec in specs]
    given.keep(connection, (spec.inputs for spec in specs))
    return admit(connection, entries, terms)


def admit(connection: Connection, entries: Sequence[Entry], terms: Terms = UNLIMITED) -> Submission:
    """Like `submit`, for specs whose long inputs are stored."""
    lanes = {entry.digest: terms.lane_of(entry.spec) for entry in entries}
    marks = {entry.digest: terms.mark_of(entry.spec) for entry in entries}
    keys = {entry.digest: terms.calibrations_of(entry.spec) for entry in entries}
    lock(connection, QUEUE_LOCK)
    live = workers.live(connection)
    environments = {
        lane: {worker.environment_digest for worker in live if worker.lane == lane.name}
        for lane in set(lanes.values())
    }
    calibrated_at = _calibrated_at(connection, keys)
    ids, done = {}, set()
    for row in connection.execute(_KNOWN, {"digests": list(lanes)}):
        # A run from before its unit's calibration may lack that unit's energy.
        since = calibrated_at.get(row.spec_digest)
        if since and row.created_at < since and row.status != Status.QUEUED:
            continue
        # Any worker of the lane might take a new run, so a result stands only if all would give it.
        theirs = environments[lanes[row.spec_digest]]
        has_same_plugins = (row.source_mark or "") == marks[row.spec_digest]
        if row.status == Status.SUCCEEDED:
            tools = tools_of(row.environment_digest)
            has_same_tools = {*map(tools_of, theirs)} == {tools}
            if has_same_tools and has_same_plugins and tools.startswith(terms.source_mark):
                done.add(row.spec_digest)
                ids[row.spec_digest] = row.id
        elif row.spec_digest not in done:
            # A running run may have taken its sources before the edit that this submission is for.
            is_current = len(theirs) <= 1 and has_same_plugins
            if row.status == Status.QUEUED or (row.status == Status.RUNNING and is_current):
                ids[row.spec_digest] = row.id

    wanted: dict[Lane, dict[str, Entry]] = {}
    for entry in entries:
        if entry.digest not in done:
            wanted.setdefault(lanes[entry.digest], {})[entry.digest] = entry
    queued = {}
    for lane, by_digest in wanted.items():
        if any(is_users(entry.spec) for entry in by_digest.values()):
            require_user_code(terms, live, lane)
        if new := _enqueue(connection, lane, by_digest, ids, terms, marks):
            queued[lane] = new
    return Submission([ids[entry.digest] for entry in entries], queued)


def _calibrated_at(
    connection: Connection, keys: Mapping[str, Collection[str]]
) -> dict[str, datetime]:
    """By a spec's digest, when the last of its calibrations succeeded, if any has."""
    if not (wanted := {key for each in keys.values() for key in each}):
        return {}
    done = select(syntheses.c.basis, syntheses.c.finished_at).where(
        syntheses.c.basis.in_(wanted), syntheses.c.status == Status.SUCCEEDED
    )
    finished = {row.basis: row.finished_at for row in connection.execute(done)}
    times = {spec: [finished[k] for k in each if k in finished] for spec, each in keys.items()}
    return {spec: max(each) for spec, each in times.items() if each}


def is_users(spec: RunSpec) -> bool:
    """Whether the run has a user's own code in it."""
    return any(getattr(spec, name, None) for name in ("sources", "binary"))


def require_user_code(terms: Terms, live: Sequence[workers.Worker], lane: Lane = RUNS) -> None:
    """With no worker alive, the job may wait for one. Each worker guards itself as well."""
    if terms.refusal:
        raise UserCodeRefused(terms.refusal)
    refusals = [worker.refusal for worker in live if worker.lane == lane.name]
    if refusals and all(refusals):
        raise UserCodeRefused(f"No worker of this server can run a user's code. {refusals[0]}")


def join(connection: Connection, run_ids: Collection[str], count: int = 1) -> None:
    """Note that so many more submissions wait for those of these runs that are unfinished."""
    shared = update(runs).where(runs.c.id.in_(run_ids), UNFINISHED)
    connection.execute(shared.values(waiters=runs.c.waiters + count))


def new_row(spec: RunSpec) -> dict[str, object]:
    """A row that needs no other: even its long inputs are in it."""
    return Entry.of(spec).row()


def check_room(adding: int, waiting: int, limit: float, what: str) -> None:
    """`what` says which jobs the limit counts, as in `runs on this server`."""
    if waiting + adding > limit:
        fix = "Split it." if adding > limit else "Try again when some have finished."
        raise QueueFull(
            f"The queue holds {waiting:,} {what}, and {adding:,} more would pass the limit "
            f"of {limit:,}. {fix}"
        )


@cache
def _queue_state(lane: Lane) -> Select[int, int, int, int]:
    own = runs.c.client == bindparam("client")
    return select(
        func.count(),
        func.coalesce(func.min(runs.c.turn), 0),
        func.count(case((own, 1))),
        func.coalesce(func.max(case((own, runs.c.first_turn))), -1),
    ).where(lane.having(Status.QUEUED))


def _enqueue(
    connection: Connection,
    lane: Lane,
    specs: dict[str, Entry],
    ids: dict[str, str],
    terms: Terms,
    marks: dict[str, str],
) -> list[str]:
    """Give each spec a turn, adding the new runs to `ids`. Returns those that are new.

    Workers take the lowest turn. A submission's turns count up from the lane's present one, so
    submissions alternate. One client's submissions start a turn apart, so that a thousand single
    runs weigh as much as one sweep.
    """
    state = connection.execute(_queue_state(lane), {"client": terms.client})
    total, present, of_client, latest_start = state.one()
    first = max(present, latest_start + 1)
    place = {"lane": lane.name, "client": terms.client, "first_turn": first}
    new, shared = [], []
    for turn, (digest, entry) in enumerate(specs.items(), first):
        if digest in ids:
            shared.append({"shared_id": ids[digest], "sooner": turn})
        else:
            new.append(entry.row() | place | {"turn": turn, "source_mark": marks[digest] or None})
            ids[digest] = str(new[-1]["id"])
    if new:
        check_room(len(new), of_client, terms.max_queued_per_client, "runs from your address")
        check_room(len(new), total, terms.max_queued, "runs on this server")
        connection.execute(insert(runs), new)
    if shared:
        join(connection, [str(row["shared_id"]) for row in shared])
        later = (runs.c.id == bindparam("shared_id")) & (runs.c.turn > bindparam("sooner"))
        connection.execute(update(runs).where(later).values(turn=bindparam("sooner")), shared)
    return [str(row["id"]) for row in new]
