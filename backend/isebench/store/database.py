"""Connects to SQLite or PostgreSQL, and brings the schema up to date."""

import sqlite3
from typing import Any

from pydantic_core import from_json
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from isebench.domain.errors import SetupError
from isebench.settings import Settings

_MIGRATION_LOCK = 0x15EBE4C


def connect(settings: Settings, **options: Any) -> Engine:
    url = _url(settings)
    options["json_deserializer"] = from_json
    if url.get_backend_name() == "postgresql":
        url = url.set(drivername="postgresql+psycopg")
        return create_engine(
            url, pool_pre_ping=True, connect_args={"connect_timeout": 5}, **options
        )
    engine = create_engine(url, connect_args={"timeout": 30}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # With a write-ahead log, readers never wait for a worker that is writing.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def migrate(engine: Engine) -> None:
    """Safe to call from several processes at once: one migrates, in one transaction."""
    # Imported here, so that a process that never migrates does not hold Alembic in memory.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", "isebench.store:migrations")
    try:
        with engine.begin() as connection:
            if engine.dialect.name == "postgresql":
                connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
            else:
                connection.execute(text("BEGIN IMMEDIATE"))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except CommandError as error:
        raise SetupError(f"The database was written by a newer ISEbench. {error}") from error
    except DBAPIError as error:
        raise SetupError(f"Cannot open the database {engine.url}: {error.orig}") from error


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return (
        postgresql.insert(table)
        if connection.dialect.name == "postgresql"
        else sqlite.insert(table)
    )


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        settings.data_dir.mkdir(parents=True, exist_ok=True)
        return URL.create("sqlite", database=str(settings.data_dir / "isebench.sqlite3"))
    try:
        url = make_url(settings.database_url.replace("postgres://", "postgresql://", 1))
        if url.get_backend_name() in ("sqlite", "postgresql"):
            return url
    except (ArgumentError, ValueError):
        pass
    raise SetupError("ISEBENCH_DATABASE_URL must be a postgresql:// or sqlite:/// URL.")
