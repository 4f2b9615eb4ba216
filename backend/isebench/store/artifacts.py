"""The files that runs leave behind."""

import hashlib
import zlib
from collections.abc import Mapping

from sqlalchemy import Connection, select

from isebench.store.database import upsert
from isebench.store.tables import blobs, runs


def put_all(connection: Connection, files: Mapping[str, bytes]) -> dict[str, str]:
    """Store the files that are new, and return each one's digest by name."""
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    stored = set(
        connection.scalars(select(blobs.c.digest).where(blobs.c.digest.in_(digests.values())))
    )
    # In order of digest, so that two workers with the same files cannot deadlock.
    for name, digest in sorted(digests.items(), key=lambda item: item[1]):
        if digest not in stored:
            insert = upsert(connection, blobs).values(
                digest=digest, data=zlib.compress(files[name])
            )
            connection.execute(insert.on_conflict_do_nothing())
    return digests


def get(connection: Connection, run_id: str, name: str) -> bytes | None:
    digests = connection.scalar(select(runs.c.artifacts).where(runs.c.id == run_id)) or {}
    if name not in digests:
        return None
    query = select(blobs.c.data).where(blobs.c.digest == digests[name])
    return zlib.decompress(connection.execute(query).scalar_one())
