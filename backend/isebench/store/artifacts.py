"""The files that runs leave behind."""

import hashlib
import zlib
from collections.abc import Mapping

from sqlalchemy import Connection, select

from isebench.store.database import upsert
from isebench.store.tables import blobs, runs


def digests_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


def put_all(connection: Connection, files: Mapping[str, bytes]) -> None:
    """Store the files that are new."""
    digests = digests_of(files)
    stored = set(
        connection.scalars(select(blobs.c.digest).where(blobs.c.digest.in_(digests.values())))
    )
    new = []
    # In order of digest, so that two workers with the same files cannot deadlock.
    for name, digest in sorted(digests.items(), key=lambda item: item[1]):
        if digest not in stored:
            new.append({"digest": digest, "data": zlib.compress(files[name])})
    if new:
        connection.execute(upsert(connection, blobs).on_conflict_do_nothing(), new)


def get(connection: Connection, run_id: str, name: str) -> bytes | None:
    digests = connection.scalar(select(runs.c.artifacts).where(runs.c.id == run_id)) or {}
    if name not in digests:
        return None
    query = select(blobs.c.data).where(blobs.c.digest == digests[name])
    return zlib.decompress(connection.execute(query).scalar_one())
