"""The schema. Every change to it needs a revision in migrations/versions."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    true,
)


class UtcDateTime(TypeDecorator[datetime]):
    """SQLite drops the time zone, and PostgreSQL answers in the session's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> datetime | None:
        if not isinstance(value, datetime):
            return None
        if value.tzinfo:
            return value.astimezone(UTC)
        # Several times quicker than `replace`, and a page has two of these for each run.
        return datetime.combine(value, value.time(), UTC)


def now() -> datetime:
    return datetime.now(UTC)


metadata = MetaData()

runs = Table(
    "runs",
    metadata,
    # The order of submission. SQLite numbers rows only in a column of type INTEGER.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    # A long input is a reference to a blob. See given.py.
    Column("spec", JSON, nullable=False),
    Column("spec_digest", String(64), nullable=False, index=True),
    # Copies of parts of the spec, to filter on. Extensions are kept as "+zkne+zknh+".
    Column("algorithm", String(64), nullable=False),
    Column("operation", String(64), nullable=False),
    Column("implementation", String(64), nullable=False),
    Column("payload", String(64), nullable=False),
    Column("extensions", Text, nullable=False),
    Column("status", String(16), nullable=False),
    Column("stage", String(32)),
    Column("error", Text),
    Column("result", JSON(none_as_null=True)),
    # Copies of parts of the result, to reuse, to pair and to sort by.
    Column("environment_digest", String(64)),
    Column("cycles", BigInteger),
    Column("memory_bytes", BigInteger),
    Column("energy_fj", BigInteger),
    # Artifact name to the digest of its blob, or to its pieces. See artifacts.py.
    Column("artifacts", JSON, nullable=False),
    Column("attempts", Integer, nullable=False),
    # When a sweep may take a queued run's message, or a running run's worker, for lost.
    Column("due_at", UtcDateTime),
    Column("created_at", UtcDateTime, nullable=False),
    Column("finished_at", UtcDateTime),
    # False if the spec has a user's own bytes or code: only its link leads to such a run.
    Column("listed", Boolean, nullable=False, server_default=true()),
    Column("lane", String(32), nullable=False, server_default="runs"),
    # Who claimed it last.
    Column("worker", String(255)),
    # Who submitted it, its place in the lane, and that of its submission's first run.
    Column("client", String(64), nullable=False, server_default=""),
    Column("turn", BigInteger, nullable=False, server_default="0"),
    Column("first_turn", BigInteger, nullable=False, server_default="0"),
    # The submissions that share it.
    Column("waiters", Integer, nullable=False, server_default="1"),
    # The form in which the result was stored. See documents.py.
    Column("form", String(16)),
    # The mark of the plug-ins that bear on it, if any do: as submitted, and then as measured.
    Column("source_mark", String(16)),
    # The digest of the same spec without extensions. It may be null in a run from before 0004.
    Column("baseline_digest", String(64)),
    # The core, the memory system and the compiler, to filter on. See search.py.
    Column("platform", String(255), nullable=False, server_default="ibex ideal gcc"),
    Index("ix_runs_platforms", "platform"),
    Index("ix_runs_queue", "status", "lane", "turn", "number", "client", "first_turn"),
    Index("ix_runs_sets", "algorithm", "extensions"),
)


_FILTERS = ("listed", "algorithm", "operation", "implementation", "payload", "extensions")


def _index_listing(*leading: str) -> None:
    """Each holds every filter's column, so that a search reads only the rows of its page."""
    key = runs.c[leading[-1]]
    # Only a run that succeeded has a figure, so queueing and claiming leave those indexes alone.
    only, status = (None, ["status"]) if key is runs.c.number else (key.is_not(None), [])
    columns = (
        runs.c[name] for name in dict.fromkeys([*leading, "number", *_FILTERS, "platform", *status])
    )
    Index(f"ix_runs_by_{'_'.join(leading)}", *columns, sqlite_where=only, postgresql_where=only)


for _key in ("number", "cycles", "memory_bytes", "energy_fj"):
    _index_listing(_key)
    for _filter in ("algorithm", "payload", "extensions", "implementation"):
        _index_listing(_filter, _key)
_index_listing("status", "number")

# Compressed, and stored once however many runs share them.
blobs = Table(
    "blobs",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

comparisons = Table(
    "comparisons",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("title", Text, nullable=False),
    Column("matrix", JSON(none_as_null=True)),
    Column("skipped", JSON, nullable=False),
    Column("created_at", UtcDateTime, nullable=False),
)

comparison_runs = Table(
    "comparison_runs",
    metadata,
    Column("comparison_id", ForeignKey("comparisons.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("run_id", ForeignKey("runs.id"), nullable=False),
)

advice = Table(
    "advice",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("title", Text, nullable=False),
    Column("request", JSON, nullable=False),
    Column("notices", JSON, nullable=False),
    # It holds the runs, and grows by those that confirm the best chip.
    Column("comparison_id", ForeignKey("comparisons.id"), nullable=False),
    Column("status", String(16), nullable=False, index=True),
    Column("error", Text),
    # How often the answer has been replaced, so that of two processes only one takes a step.
    Column("steps", Integer, nullable=False),
    Column("answer", JSON, nullable=False),
    # Where to find the best chip's exact area, if the answer has an estimate.
    Column("synthesis", JSON(none_as_null=True)),
    Column("client", String(64), nullable=False),
    Column("created_at", UtcDateTime, nullable=False),
    Column("finished_at", UtcDateTime),
)

syntheses = Table(
    "syntheses",
    metadata,
    Column("id", String(64), primary_key=True),
    # A digest of the RTL, the library and the flow.
    Column("basis", String(64), nullable=False, index=True),
    Column("core", String(64), nullable=False),
    Column("extensions", JSON, nullable=False),
    Column("status", String(16), nullable=False),
    Column("error", Text),
    Column("figure", JSON(none_as_null=True)),
    Column("attempts", Integer, nullable=False),
    Column("due_at", UtcDateTime),
    Column("finished_at", UtcDateTime),
    Column("lane", String(32), nullable=False, server_default="syntheses"),
    Column("worker", String(255)),
    Column("client", String(64), nullable=False, server_default=""),
    # The id of the user's sources that have one of its units.
    Column("sources", String(64)),
    # What `figure` is: a set's `area`, or the `energy` of a plug-in's unit.
    Column("kind", String(16), nullable=False, server_default="area"),
)

sources = Table(
    "sources",
    metadata,
    Column("id", String(64), primary_key=True),
    # Each path, with the digest of its blob.
    Column("files", JSON, nullable=False),
    Column("created_at", UtcDateTime, nullable=False),
)

# Each file is the blob whose digest is its id.
binaries = Table(
    "binaries",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("bytes", Integer, nullable=False),
    Column("xlen", Integer, nullable=False),
    Column("created_at", UtcDateTime, nullable=False),
)

checks = Table(
    "checks",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("sources", String(64), nullable=False, index=True),
    Column("core", String(64), nullable=False),
    Column("status", String(16), nullable=False, index=True),
    Column("error", Text),
    Column("steps", JSON, nullable=False),
    Column("environment_digest", String(64)),
    Column("attempts", Integer, nullable=False),
    Column("queued_at", UtcDateTime, nullable=False),
    Column("due_at", UtcDateTime),
    Column("finished_at", UtcDateTime),
    Column("lane", String(32), nullable=False, server_default="runs"),
    Column("worker", String(255)),
    Column("client", String(64), nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("name", String(255), primary_key=True),
    Column("environment_digest", String(64), nullable=False),
    Column("seen_at", UtcDateTime, nullable=False),
    # Why it takes no user's code. Null if it does.
    Column("refusal", Text),
    Column("lane", String(32), nullable=False, server_default="runs"),
)
