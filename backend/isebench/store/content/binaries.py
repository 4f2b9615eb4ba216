"""Users' ELF files, each stored once under its digest."""

import hashlib

from sqlalchemy import Connection, bindparam, select

from isebench.schema.binary import Binary
from isebench.store.content import blobs
from isebench.store.database import upsert
from isebench.store.tables import binaries, now

_BINARY = select(binaries).where(binaries.c.id == bindparam("id"))


def put(connection: Connection, data: bytes, xlen: int) -> tuple[Binary, bool]:
    """The stored file, and whether it is new."""
    binary_id = hashlib.sha256(data).hexdigest()
    if known := find(connection, binary_id):
        return known, False
    new = Binary(id=binary_id, bytes=len(data), xlen=xlen, created_at=now())
    blobs.put(connection, blobs.packed_if_new(connection, {binary_id: data}))
    connection.execute(upsert(connection, binaries).on_conflict_do_nothing(), dict(new))
    return new, True


def find(connection: Connection, binary_id: str) -> Binary | None:
    row = connection.execute(_BINARY, {"id": binary_id}).mappings().first()
    return Binary(**row) if row else None


def content(connection: Connection, binary_id: str) -> bytes | None:
    """Only of a file that was stored as a binary, and of no other blob."""
    return blobs.get(connection, [binary_id])[binary_id] if find(connection, binary_id) else None
