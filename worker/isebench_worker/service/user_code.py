"""What a worker does for a job with a user's code in it: loads that, or says why it will not."""

from sqlalchemy import Engine

from isebench.schema.errors import ManifestError
from isebench.settings import Settings
from isebench.store.content import binaries, sources
from isebench_worker.bench import Bench
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.sandbox.launcher import sandbox_fault


def refusal(settings: Settings) -> str | None:
    """Why this worker runs no user's code, if so. Its heartbeat tells the API."""
    if settings.allow_sources is False:
        return "The worker has ISEBENCH_ALLOW_SOURCES set to false."
    return sandbox_fault()


def stored_sources(sources_id: str, settings: Settings, engine: Engine) -> dict[str, bytes]:
    """The only way by which a worker comes by a user's files. Raises `RunError`."""
    if cause := refusal(settings):
        raise RunError(cause)
    with engine.connect() as connection:
        if (files := sources.get(connection, sources_id)) is None:
            raise RunError(f"This server has no sources {sources_id}.")
    return files


def stored_binary(binary_id: str | None, settings: Settings, engine: Engine) -> bytes | None:
    """The file that a spec names, if it names one. Raises `RunError`."""
    if binary_id is None:
        return None
    if cause := refusal(settings):
        raise RunError(cause)
    with engine.connect() as connection:
        return binaries.content(connection, binary_id)


def bench_for(sources_id: str | None, bench: Bench, engine: Engine) -> Bench:
    """With those stored sources, if any. Raises `RunError`."""
    if sources_id is None:
        return bench
    try:
        return bench.with_sources(stored_sources(sources_id, bench.settings, engine))
    except ManifestError as error:
        raise RunError(str(error)) from None
