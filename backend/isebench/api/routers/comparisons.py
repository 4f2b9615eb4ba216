"""Comparisons: plan, submit, read and follow."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response
from fastapi.openapi.models import Example
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel
from sqlalchemy import Connection
from starlette.concurrency import run_in_threadpool

from isebench.api.dependencies import (
    CSV_RESPONSE,
    Format,
    Id,
    Services,
    ServicesDep,
    Wait,
    csv_response,
    found,
)
from isebench.api.problems import documented
from isebench.domain.comparison import Comparison, Matrix, Plan, plan
from isebench.domain.run import Run, Status
from isebench.store import comparisons

router = APIRouter(prefix="/comparisons", tags=["comparisons"], responses=documented(422))

EXAMPLES = {
    "pair": Example(
        summary="AES-128-CCM on a Zigbee packet, with and without Zkne",
        value={"algorithms": ["aes-128-ccm"], "payloads": ["zigbee"], "extension_sets": [["zkne"]]},
    ),
    "matrix": Example(
        summary="Two algorithms on three payloads",
        value={
            "title": "Sensor node",
            "algorithms": ["sha-256", "aes-256-ccm"],
            "payloads": ["zigbee", "ipv6", {"message_bytes": 16, "ad_bytes": 8}],
            "extension_sets": [["zkne"], ["zknh"], ["zkne", "zknh"]],
            "implementations": ["compact"],
        },
    ),
}
MatrixBody = Annotated[Matrix, Body(openapi_examples=EXAMPLES)]


class Progress(BaseModel):
    finished: int
    total: int
    runs: list[Run]


@router.post("/plan")
def plan_comparison(matrix: MatrixBody, services: ServicesDep) -> Plan:
    """The runs that a matrix comes to, and the cells left out. Nothing is stored or queued."""
    return plan(matrix, services.catalog)


@router.post(
    "",
    status_code=202,
    response_description="Some runs are queued or running.",
    responses={200: {"model": Comparison, "description": "Every run is finished."}},
)
async def submit_comparison(
    matrix: MatrixBody, response: Response, services: ServicesDep, wait: Wait = 0
) -> Comparison:
    """Store a comparison and queue its runs. Its page is `/c/{id}`."""
    planned = await run_in_threadpool(plan, matrix, services.catalog)
    comparison_id, queued = await services.store(comparisons.submit, planned)
    await run_in_threadpool(services.queue.send, queued)
    comparison = await _read(services, comparison_id, wait)
    response.headers["Location"] = f"/api/v1/comparisons/{comparison.id}"
    response.status_code = 200 if comparison.finished else 202
    return comparison


@router.get("/{id}", response_model=Comparison, responses=CSV_RESPONSE | documented(404))
async def get_comparison(
    comparison_id: Id, services: ServicesDep, wait: Wait = 0, format: Format = "json"
) -> Comparison | Response:
    comparison = await _read(services, comparison_id, wait)
    if format == "csv":
        return await run_in_threadpool(csv_response, comparison.runs, f"comparison-{comparison.id}")
    return comparison


async def _existing_id(comparison_id: Id, services: ServicesDep) -> str:
    """A stream cannot answer 404 once it has begun."""
    found(await services.store(comparisons.states, comparison_id) or None, "comparison")
    return comparison_id


@router.get("/{id}/events", response_class=EventSourceResponse, responses=documented(404))
async def follow_comparison(
    comparison_id: Annotated[str, Depends(_existing_id)], services: ServicesDep
) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events, until every run is finished.

    A `progress` event holds `finished`, `total`, and the `runs` that changed since the last one;
    the first holds them all. One `done` event ends the stream.
    """
    sent: dict[str, Run] = {}
    while True:
        states = await services.store(comparisons.states, comparison_id)
        changed = [
            run_id
            for run_id, state in states.items()
            if run_id not in sent or (sent[run_id].status, sent[run_id].stage) != state
        ]
        if changed:
            runs = await services.store(comparisons.get_runs, comparison_id, changed)
            sent |= {run.id: run for run in runs}
            finished = sum(run.status.finished for run in sent.values())
            progress = Progress(finished=finished, total=len(sent), runs=runs)
            yield ServerSentEvent(event="progress", data=progress)
            if finished == len(sent):
                yield ServerSentEvent(event="done", data={"finished": finished, "total": finished})
                return
        # A large comparison is dearer to poll and to draw.
        await asyncio.sleep(0.05 + len(states) / 2000)


async def _read(services: Services, comparison_id: str, wait: float) -> Comparison:
    def settled(connection: Connection) -> bool:
        states = comparisons.states(connection, comparison_id)
        return all(Status(status).finished for status, _ in states.values())

    await services.wait_for(settled, wait)
    return found(await services.store(comparisons.get, comparison_id), "comparison")
