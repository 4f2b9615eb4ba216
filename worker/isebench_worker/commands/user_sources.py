"""`--sources` of a command that measures here: stored sources, or a folder that is not trusted."""

import re
from pathlib import Path

from isebench.cli.options import print_notices
from isebench.schema.errors import SpecError
from isebench.settings import Settings
from isebench_worker.bench import Bench


def with_named_sources(bench: Bench, named: object) -> Bench:
    """`named` is an id in this machine's database, a folder, a zip file, or None."""
    if isinstance(named, list) and len(named) == 1:
        (named,) = named
    if not isinstance(named, str):
        return bench  # What is neither text nor None is refused with the request.
    if re.fullmatch("[0-9a-f]{64}", exact := named.strip().lower()):
        return bench.with_sources(_stored(exact, bench.settings))
    if not (path := Path(named).expanduser()).exists():
        raise SpecError("--sources", f"{named} is neither an id of 64 hex digits nor a folder.")
    # Imported here, since few commands need it.
    from isebench.catalog.authoring.folder import read_folder

    cleaned = read_folder(path)
    print_notices(cleaned.notices)
    return bench.with_sources(cleaned.files)


def _stored(sources_id: str, settings: Settings) -> dict[str, bytes]:
    # Imported here, since a run without sources needs no database.
    from isebench.store.content import sources
    from isebench.store.database import connect, is_absent, known_revisions, revision_of

    files = None
    if not is_absent(engine := connect(settings)):
        with engine.connect() as connection:
            if revision_of(connection) == known_revisions()[0]:
                files = sources.get(connection, sources_id)
    if files is None:
        raise SpecError(
            "--sources",
            "This machine's database has no sources with that id. Set ISEBENCH_DATA_DIR to that of "
            "your server, give their folder or zip file, or use `compare --server`.",
        )
    return files
