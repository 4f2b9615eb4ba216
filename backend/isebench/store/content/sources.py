"""Users' sources. A version never changes, and a file is stored once however many have it."""

import hashlib
from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from isebench.schema.values.digest import digest_of
from isebench.store.content import blobs
from isebench.store.database import upsert
from isebench.store.tables import now, sources

_VERSION = select(sources).where(sources.c.id == bindparam("id"))


def put(connection: Connection, files: Mapping[str, bytes]) -> tuple[str, bool]:
    """The version's id, which is its digest, and whether it is new."""
    sources_id = digest_of(files)
    if created_at(connection, sources_id):
        return sources_id, False
    digests = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
    contents = {digests[path]: data for path, data in files.items()}
    blobs.put(connection, blobs.packed_if_new(connection, contents))
    row = {"id": sources_id, "files": digests, "created_at": now()}
    connection.execute(upsert(connection, sources).on_conflict_do_nothing(), row)
    return sources_id, True


def get(connection: Connection, sources_id: str) -> dict[str, bytes] | None:
    if (row := connection.execute(_VERSION, {"id": sources_id}).first()) is None:
        return None
    contents = blobs.get(connection, set(row.files.values()))
    return {path: contents[digest] for path, digest in sorted(row.files.items())}


def created_at(connection: Connection, sources_id: str) -> datetime | None:
    """None if there is no such version."""
    query = _VERSION.with_only_columns(sources.c.created_at)
    found: datetime | None = connection.scalar(query, {"id": sources_id})
    return found
