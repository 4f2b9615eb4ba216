"""What the routers share."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Concatenate, Literal, ParamSpec, TypeVar

from fastapi import Depends, HTTPException, Path, Query, Request, Response
from sqlalchemy import Connection, Engine
from starlette.concurrency import run_in_threadpool

from isebench.domain.catalog import Catalog
from isebench.domain.comparison import Comparison, Plan
from isebench.domain.run import ID_PATTERN, Run, Status
from isebench.domain.table import to_csv
from isebench.domain.technology import Technology, load_technologies
from isebench.queue import RUNS, Lane, Queue
from isebench.settings import Settings
from isebench.store import comparisons

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAIT_SECONDS = 60


@dataclass(frozen=True)
class Services:
    settings: Settings
    catalog: Catalog
    engine: Engine
    queue: Queue

    @cached_property
    def technologies(self) -> list[Technology]:
        return load_technologies(self.settings.calibration_dir)

    async def store(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call a function of `isebench.store` in a transaction, off the event loop."""

        def transact() -> T:
            with self.engine.begin() as connection:
                return work(connection, *args, **kwargs)

        return await run_in_threadpool(transact)

    async def submit(self, plan: Plan) -> str:
        """Store a comparison and queue its runs. Returns its id."""
        comparison_id, queued = await self.store(comparisons.submit, plan)
        await self.send(queued)
        return comparison_id

    async def send(self, ids: Sequence[str], lane: Lane = RUNS) -> None:
        await run_in_threadpool(self.queue.send, ids, lane)

    async def comparison(
        self, comparison_id: str, wait: float = 0, brief: bool = False
    ) -> Comparison:
        def settled(connection: Connection) -> bool:
            states = comparisons.states(connection, comparison_id)
            return all(Status(status).finished for status, _ in states.values())

        await self.wait_for(settled, wait)
        return found(await self.store(comparisons.get, comparison_id, brief), "comparison")

    async def wait_for(self, ready: Callable[[Connection], bool], seconds: float) -> None:
        """Poll the store until `ready`, often at first, since most runs take milliseconds."""
        start = time.monotonic()
        while (waited := time.monotonic() - start) < seconds and not await self.store(ready):
            await asyncio.sleep(min(0.01 + waited / 20, 0.25))


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


async def _id(id: Annotated[str, Path()]) -> str:
    if not re.fullmatch(ID_PATTERN, id):
        raise HTTPException(
            404, "That is not an id, which has 20 characters. Was a link cut short?"
        )
    return id


ServicesDep = Annotated[Services, Depends(_services)]
Id = Annotated[str, Depends(_id)]
Wait = Annotated[
    float,
    Query(
        ge=0, le=MAX_WAIT_SECONDS, description="Seconds to hold the answer until it is finished."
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


def csv_response(runs: list[Run], name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return Response(to_csv(runs), media_type="text/csv", headers=headers)
