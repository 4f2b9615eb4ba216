"""What the routers share."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Concatenate, Literal, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, HTTPException, Path, Query, Request
from sqlalchemy import Connection, Engine
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from isebench.api.access import Access, client_of
from isebench.catalog.catalog import Catalog
from isebench.catalog.reuse import mark_of
from isebench.catalog.user_sources import with_sources
from isebench.figures.unit_energy import calibration_keys
from isebench.queue import RUNS, Lane, Queue
from isebench.schema.errors import ManifestError, SpecError
from isebench.schema.matrix import Comparison, Plan
from isebench.schema.options import SourcesId
from isebench.schema.run import ID_PATTERN, Run
from isebench.schema.technology import Technology
from isebench.schema.values.limits import Name
from isebench.settings import Settings
from isebench.store import comparisons, runs
from isebench.store.content import sources
from isebench.store.work import workers
from isebench.store.work.admission import Submission, Terms, require_user_code

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Services:
    """As one request sees them."""

    settings: Settings
    catalog: Catalog
    technologies: list[Technology]
    engine: Engine
    queue: Queue
    access: Access
    threads: CapacityLimiter
    """Shared by the requests that are like this one in only reading, or in writing."""
    client: str = ""
    has_left: Callable[[], Awaitable[bool]] | None = None
    """Whether the client has closed its connection."""
    watchers: dict[str, Any] = field(default_factory=dict)
    """By the id of a comparison that is being followed. See watchers.py."""
    refusal: str | None = None
    """Why this request may not have a user's code run, if so."""

    @property
    def terms(self) -> Terms:
        slow = [core.id for core in self.catalog.cores.values() if core.slow]
        settings = self.settings
        limits = settings.max_queued_runs, settings.max_queued_runs_per_client
        marks = partial(mark_of, catalog=self.catalog)
        syntheses = settings.max_queued_syntheses, settings.max_queued_syntheses_per_client
        checks = settings.max_queued_checks, settings.max_queued_checks_per_client
        keys = calibration_keys(self.catalog, settings.calibration_dir)
        return Terms(self.client, slow, *limits, "", *syntheses, *checks, self.refusal, marks, keys)

    async def require_user_code(self) -> None:
        """Raises unless the operator allows users' code, and a worker can sandbox it."""
        require_user_code(self.terms, await self.glance(workers.live))

    async def with_sources(self, sources_id: str | None) -> "Services":
        """The same, with a user's stored sources in the catalog."""
        if sources_id is None:
            return self
        if (files := await self.store(sources.get, sources_id)) is None:
            raise SpecError("sources", "This server has no sources with that id.")
        try:
            return replace(self, catalog=await self.compute(with_sources, self.catalog, files))
        except ManifestError as error:
            raise SpecError("sources", str(error)) from None

    async def compute(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call it off the event loop, and with few others at once."""
        return await to_thread.run_sync(partial(work, *args, **kwargs), limiter=self.threads)

    async def store(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call a function of `isebench.store` in a transaction, off the event loop."""

        def transact() -> T:
            with self.engine.begin() as connection:
                return work(connection, *args, **kwargs)

        return await self.compute(transact)

    async def glance(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Like `store`, for a short read.

        A reader of SQLite waits for no lock and no network, and a thread costs more than the read.
        """
        if self.engine.dialect.name != "sqlite":
            return await self.store(work, *args, **kwargs)
        with self.engine.connect() as connection:
            return work(connection, *args, **kwargs)

    async def submit(self, plan: Plan) -> str:
        """Store a comparison and queue its runs. Returns its id."""
        comparison_id, submission = await self.store(comparisons.submit, plan, self.terms)
        await self.wake(submission)
        return comparison_id

    async def wake(self, submission: Submission) -> None:
        """Tell the workers of the new runs."""
        for lane, ids in submission.queued.items():
            await self.send(ids, lane)

    async def send(self, ids: Sequence[str], lane: Lane = RUNS) -> None:
        await run_in_threadpool(self.queue.wake, ids, lane)

    async def run(self, run_id: str, wait: float = 0) -> Run:
        await self.wait_for(lambda connection: runs.is_settled(connection, run_id), wait)
        return found(await self.glance(runs.get, run_id), "run")

    async def comparison(
        self, comparison_id: str, wait: float = 0, brief: bool = False
    ) -> Comparison:
        await self.wait_for(lambda c: comparisons.is_settled(c, comparison_id), wait)
        return found(await self.store(comparisons.get, comparison_id, brief), "comparison")

    async def wait_for(self, ready: Callable[[Connection], bool], seconds: float) -> None:
        """Poll the store until `ready`, often at first, since most runs take milliseconds."""
        start = time.monotonic()
        while (waited := time.monotonic() - start) < seconds and not await self.store(ready):
            await asyncio.sleep(min(0.01 + waited / 20, 0.25))
            if self.has_left and await self.has_left():
                raise ClientDisconnect


async def _services(request: Request) -> Services:
    """The one place where the API gets its catalog, which stays the same for a whole request."""
    state = request.app.state
    shared: Services = state.services
    threads = shared.threads if request.method in ("GET", "HEAD") else state.writing_threads
    return replace(
        shared,
        catalog=state.current_catalog(),
        threads=threads,
        client=client_of(request),
        has_left=request.is_disconnected,
        refusal=shared.access.refusal_of_user_code(request),
    )


async def _id(id: Annotated[Name, Path()]) -> str:
    if not re.fullmatch(ID_PATTERN, id):
        raise HTTPException(
            404, "That is not an id, which has 20 characters. Was a link cut short?"
        )
    return id


ServicesDep = Annotated[Services, Depends(_services)]


async def _services_with_sources(
    services: ServicesDep,
    sources: Annotated[
        SourcesId | None, Query(description="Also with the plug-in of these stored sources.")
    ] = None,
) -> Services:
    return await services.with_sources(sources)


ServicesWithSources = Annotated[Services, Depends(_services_with_sources)]
Id = Annotated[str, Depends(_id)]
Wait = Annotated[
    float,
    Query(
        ge=0, le=MAX_WAIT_SECONDS, description="Seconds to hold the answer until it is finished."
    ),
]
Brief = Annotated[
    bool, Query(description="Leave each result's `profile`, `symbols` and `activity` empty.")
]
Summary = Annotated[
    bool,
    Query(
        description="Only what a table or a chart needs of each run. An input of over 64 bytes is "
        "`sha256:` and its digest, and the outputs, profile, artifacts and flags are empty."
    ),
]
Format = Annotated[Literal["json", "csv"], Query()]

CSV_RESPONSE: dict[int | str, dict[str, Any]] = {
    200: {"content": {"text/csv": {"schema": {"type": "string"}}}}
}


def found(thing: T | None, noun: str) -> T:
    if thing is None:
        raise HTTPException(404, f"This server has no {noun} with that id.")
    return thing
