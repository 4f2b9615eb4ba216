"""The files that runs leave behind."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, select

from isebench.store.database import upsert
from isebench.store.tables import blobs, runs

_STORED = select(blobs.c.digest).where(blobs.c.digest.in_(bindparam("digests")))


def digests_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


def packed_if_new(
    connection: Connection, files: Mapping[str, bytes], digests: Mapping[str, str]
) -> list[dict[str, object]]:
    """Rows for `put`. It only reads, so it can come before a transaction takes its lock."""
    stored = set(connection.scalars(_STORED, {"digests": list(digests.values())}))
    new = {digest: name for name, digest in digests.items() if digest not in stored}
    # In order of digest, so that two workers with the same files cannot deadlock.
    return [{"digest": digest, "data": zlib.compress(files[new[digest]])} for digest in sorted(new)]


def put(connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        connection.execute(upsert(connection, blobs).on_conflict_do_nothing(), rows)


def get(connection: Connection, run_id: str, name: str) -> bytes | None:
    digests = connection.scalar(select(runs.c.artifacts).where(runs.c.id == run_id)) or {}
    if name not in digests:
        return None
    query = select(blobs.c.data).where(blobs.c.digest == digests[name])
    return zlib.decompress(connection.execute(query).scalar_one())
