"""Each run's platform, to filter on."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_FILTERS = ("listed", "algorithm", "operation", "implementation", "payload", "extensions")
_KEYS = ("number", "cycles", "memory_bytes", "energy_fj")


def upgrade() -> None:
    _add_platforms()
    _add_advice()
    _add_sources()
    _add_binaries()


def _add_binaries() -> None:
    op.create_table(
        "binaries",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("bytes", sa.Integer, nullable=False),
        sa.Column("xlen", sa.Integer, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )


def _add_sources() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "sources",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("files", sa.JSON, nullable=False),
        sa.Column("created_at", moment, nullable=False),
    )
    op.create_table(
        "checks",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("sources", sa.String(64), nullable=False, index=True),
        sa.Column("core", sa.String(64), nullable=False),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("error", sa.Text),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Column("environment_digest", sa.String(64)),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("queued_at", moment, nullable=False),
        sa.Column("due_at", moment),
        sa.Column("finished_at", moment),
        sa.Column("lane", sa.String(32), nullable=False, server_default="runs"),
        sa.Column("worker", sa.String(255)),
        sa.Column("client", sa.String(64), nullable=False),
    )
    op.add_column("syntheses", sa.Column("sources", sa.String(64)))
    kind = sa.Column("kind", sa.String(16), nullable=False, server_default="area")
    op.add_column("syntheses", kind)
    op.add_column("workers", sa.Column("refusal", sa.Text))


def _add_platforms() -> None:
    default = "ibex ideal gcc"
    op.add_column(
        "runs", sa.Column("platform", sa.String(255), nullable=False, server_default=default)
    )
    runs = sa.table("runs", sa.column("spec", sa.JSON), sa.column("platform"))
    core = runs.c.spec["core"].as_string()
    op.execute(runs.update().where(core != "ibex").values(platform=core + " ideal gcc"))
    op.create_index("ix_runs_platforms", "runs", ["platform"])
    for leading in ([], ["algorithm"], ["payload"], ["extensions"], ["implementation"]):
        for key in _KEYS:
            _index_listing(*leading, key)
    _index_listing("status", "number")


def _index_listing(*leading: str) -> None:
    key, name = leading[-1], f"ix_runs_by_{'_'.join(leading)}"
    columns = [*leading, "number", *_FILTERS, "platform", *(["status"] if key == "number" else [])]
    only = None if key == "number" else sa.text(f"{key} IS NOT NULL")
    op.drop_index(name, "runs")
    op.create_index(
        name, "runs", list(dict.fromkeys(columns)), sqlite_where=only, postgresql_where=only
    )


def _add_advice() -> None:
    op.create_table(
        "advice",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("request", sa.JSON, nullable=False),
        sa.Column("notices", sa.JSON, nullable=False),
        sa.Column("comparison_id", sa.String(32), sa.ForeignKey("comparisons.id"), nullable=False),
        sa.Column("status", sa.String(16), nullable=False, index=True),
        sa.Column("error", sa.Text),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("answer", sa.JSON, nullable=False),
        sa.Column("synthesis", sa.JSON(none_as_null=True)),
        sa.Column("client", sa.String(64), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
    )
