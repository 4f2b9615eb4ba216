"""Lanes and fair turns for jobs, unlisted runs, and an index for each way of listing."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_FILTERS = ("listed", "algorithm", "operation", "implementation", "payload", "extensions", "status")
_KEYS = ("number", "cycles", "memory_bytes", "energy_fj")


def upgrade() -> None:
    for column in (
        sa.Column("listed", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("client", sa.String(64), nullable=False, server_default=""),
        sa.Column("turn", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("first_turn", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("waiters", sa.Integer, nullable=False, server_default="1"),
        sa.Column("form", sa.String(16)),
    ):
        op.add_column("runs", column)
    for table, lane in (("runs", "runs"), ("syntheses", "syntheses"), ("workers", "runs")):
        op.add_column(table, sa.Column("lane", sa.String(32), nullable=False, server_default=lane))
    for table in ("runs", "syntheses"):
        op.add_column(table, sa.Column("worker", sa.String(255)))

    runs = sa.table("runs", sa.column("spec", sa.JSON), sa.column("listed", sa.Boolean))
    with_inputs = sa.cast(runs.c.spec["inputs"].as_string(), sa.Text) != "{}"
    op.execute(runs.update().where(with_inputs).values(listed=False))

    for name in ("status", "algorithm", "cycles"):
        op.drop_index(f"ix_runs_{name}_number", "runs")
    op.create_index(
        "ix_runs_queue", "runs", ["status", "lane", "turn", "number", "client", "first_turn"]
    )
    op.create_index("ix_runs_sets", "runs", ["algorithm", "extensions"])
    for leading in ([], ["algorithm"], ["payload"], ["extensions"], ["implementation"]):
        for key in _KEYS:
            _index_listing(*leading, key)
    _index_listing("status", "number")


def _index_listing(*leading: str) -> None:
    key, name = leading[-1], f"ix_runs_by_{'_'.join(leading)}"
    columns = list(dict.fromkeys([*leading, "number", *_FILTERS]))
    if key == "number":
        op.create_index(name, "runs", columns)
    else:
        columns.remove("status")
        only = sa.text(f"{key} IS NOT NULL")
        op.create_index(name, "runs", columns, sqlite_where=only, postgresql_where=only)
