"""`isebench doctor`: what is wrong with this installation, and how to mend it."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, func, select, text
from sqlalchemy.exc import DBAPIError

from isebench import resources
from isebench.cli.backup import Data, settings_for
from isebench.loader import current_catalog
from isebench.queue import Queue
from isebench.schema.errors import ManifestError, SetupError
from isebench.schema.run import Status
from isebench.settings import Settings
from isebench.store import runs
from isebench.store.database import connect, is_absent, known_revisions, revision_of
from isebench.store.tables import now
from isebench.store.work import lanes, workers
from isebench_worker.runner import cache
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.sandbox.launcher import probe
from isebench_worker.runner.tools import require_tools, toolchain

Finding = tuple[Literal["ok", "note", "FAULT"], str]

# A simulator's build needs a few hundred.
_MIN_FREE_MB = 500
_MAX_SKEW_SECONDS = 2


def doctor(data: Data = None) -> None:
    """Check the tools, disks, database, Redis and workers. Exits with 1 on a fault."""
    settings, healthy = settings_for(data), True
    for name, check in _CHECKS.items():
        for verdict, message in _findings(check, settings):
            print(f"{verdict:<6}{name:<10}{message}", flush=True)
            healthy &= verdict != "FAULT"
    sys.exit(0 if healthy else 1)


def _findings(
    check: Callable[[Settings], Iterator[Finding]], settings: Settings
) -> Iterator[Finding]:
    try:
        yield from check(settings)
    except DBAPIError as error:
        yield "FAULT", " ".join(f"It does not answer: {error.orig}".split())
    except (RunError, SetupError, ManifestError, OSError) as error:
        yield "FAULT", str(error)


def _tools(_: Settings) -> Iterator[Finding]:
    yield "ok", "; ".join(vars(toolchain()).values())
    try:
        require_tools("up")
    except RunError as error:
        yield "note", f"Only for `up`: {error}"
    if not (resources.DASHBOARD / "index.html").is_file():
        yield "note", "The dashboard is not built. `./isebench up` builds it."


def _catalog(settings: Settings) -> Iterator[Finding]:
    catalog = current_catalog(settings.plugins)
    yield from (("FAULT", plugin.problem) for plugin in catalog.plugins if plugin.problem)
    counts = f"{len(catalog.algorithms)} algorithms and {len(catalog.every_extension)} extensions"
    yield "ok", f"{counts} on {', '.join(catalog.cores)}"


def _cache(settings: Settings) -> Iterator[Finding]:
    yield _disk(settings.cache_dir)
    found = list(cache.entries(settings.cache_dir))
    size = sum(entry.size for entry in found) >> 20
    yield "ok", f"{len(found):,} builds take {size:,} of {settings.max_cache_mb:,} MB"
    for entry in found:
        if not cache.is_intact(entry.folder):
            yield "note", f"{entry.folder} is damaged, and is built again when it is next needed."


def _sandbox(settings: Settings) -> Iterator[Finding]:
    found = probe()
    if found.fault:
        verdict: Literal["note", "FAULT"] = "FAULT" if settings.allow_sources else "note"
        yield verdict, f"{found.fault} Built-in runs and plug-ins work without it."
    else:
        yield "ok", f"Users' sources run under Landlock (ABI {found.abi}) and seccomp"


def _run(settings: Settings) -> Iterator[Finding]:
    from isebench.catalog.requests.resolve import resolve
    from isebench.schema.spec import RunRequest
    from isebench_worker.bench import Bench

    bench = Bench.create(settings, quick_start=True)
    spec = resolve(RunRequest(algorithm=next(iter(bench.catalog.algorithms))), bench.catalog)
    if not bench.models[spec.core].is_built():
        yield "note", "None was tried, since no simulator is built yet. `isebench build` does that."
    elif error := bench.run(spec).error:
        yield "FAULT", error
    else:
        yield "ok", f"{spec.describe(bench.catalog)} was compiled, simulated and verified"


def _database(settings: Settings) -> Iterator[Finding]:
    engine = connect(settings)
    if engine.dialect.name == "sqlite":
        yield _disk(Path(engine.url.database or ".").parent)
    if is_absent(engine):
        yield "note", f"{engine.url.database} is not there yet. The first start creates it."
        return
    with engine.connect() as connection:
        revision, known = revision_of(connection), known_revisions()
        if revision and revision not in known:
            yield "FAULT", f"Its schema, {revision}, is from a newer ISEbench. Update this one."
        elif revision != known[0]:
            yield "note", "Its schema is not up to date. The next start of the API sees to that."
        else:
            yield (
                "ok",
                f"{engine.url} holds {sum(runs.count_by_status(connection).values()):,} runs",
            )
            yield from _soundness(connection)
            yield from _lanes(connection)


def _soundness(connection: Connection) -> Iterator[Finding]:
    if connection.dialect.name == "sqlite":
        if (fault := connection.scalar(text("PRAGMA quick_check(1)"))) != "ok":
            yield "FAULT", f"It is damaged ({fault}). Restore a backup into a new folder."
        return
    theirs = connection.execute(select(func.clock_timestamp())).scalar_one()
    if (skew := abs((theirs - now()).total_seconds())) > _MAX_SKEW_SECONDS:
        yield "note", f"Its clock is {skew:.0f} s from ours. Leases go by its own. Run NTP on both."


def _lanes(connection: Connection) -> Iterator[Finding]:
    alive = workers.live(connection)
    for lane in lanes.LANES:
        ours = [worker for worker in alive if worker.lane == lane.name]
        queued = lanes.count(connection, lane, Status.QUEUED)
        if queued and not ours:
            yield "FAULT", f"The lane {lane.name} has {queued:,} queued and no worker. Start one."
        elif len({worker.environment_digest for worker in ours}) > 1:
            yield "note", f"The workers of {lane.name} differ in sources or tools. Update them all."
        else:
            yield "ok", f"The lane {lane.name}: workers: {len(ours)}, queued: {queued:,}"


def _redis(settings: Settings) -> Iterator[Finding]:
    if "redis_url" not in settings.model_fields_set:
        yield "ok", "ISEBENCH_REDIS_URL is not set; `up` starts its own"
    elif fault := Queue(settings.redis_url).fault():
        advice = "Check the address and password."
        if "CERTIFICATE_VERIFY_FAILED" in fault:
            advice = "For a private CA, add ?ssl_ca_certs=FILE."
        yield "FAULT", f"It does not answer at ISEBENCH_REDIS_URL: {fault.rstrip('.')}. {advice}"
    else:
        yield "ok", "It answers"


def _access(settings: Settings) -> Iterator[Finding]:
    if settings.token:
        yield "ok", f"{'Reading' if settings.private else 'Submitting'} needs the token"
    else:
        yield "ok", "There is no token, so only loopback is served without --allow-anonymous"


def _disk(folder: Path) -> Finding:
    folder = folder.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return "FAULT", f"{nearest} is not a folder that this user can write to."
    if (free := shutil.disk_usage(nearest).free >> 20) < _MIN_FREE_MB:
        return "FAULT", f"The disk of {folder} has only {free} MB free. Make room."
    return "ok", f"{folder} has {free:,} MB free"


_CHECKS = {
    "tools": _tools,
    "catalog": _catalog,
    "cache": _cache,
    "sandbox": _sandbox,
    "run": _run,
    "database": _database,
    "redis": _redis,
    "access": _access,
}
