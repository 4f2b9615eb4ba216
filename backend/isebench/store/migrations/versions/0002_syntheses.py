"""Synthesis jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "syntheses",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("basis", sa.String(64), nullable=False, index=True),
        sa.Column("core", sa.String(64), nullable=False),
        sa.Column("extensions", sa.JSON, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("figure", sa.JSON),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
    )
