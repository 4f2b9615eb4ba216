"""Comparisons: plan, submit, read and follow."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Response
from fastapi.openapi.models import Example
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, TypeAdapter, WithJsonSchema
from sqlalchemy import Connection

from isebench.api import replies, watchers
from isebench.api.dependencies import (
    CSV_RESPONSE,
    Brief,
    Format,
    Id,
    Services,
    ServicesDep,
    Summary,
    Wait,
    found,
)
from isebench.api.pricing import Pricing
from isebench.api.problems import documented
from isebench.catalog.requests.planning import plan
from isebench.figures.baselines import Pairing, choose, choose_run, with_baselines
from isebench.figures.gains import gains_of
from isebench.figures.table import csv_chunks, file_name
from isebench.schema.matrix import MAX_RUNS, Comparison, Matrix, Plan, Selection
from isebench.schema.run import Run, RunId
from isebench.schema.values.limits import Name, items
from isebench.store import baselines, comparisons, documents
from isebench.store.documents import View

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


_CREATES: dict[str, Any] = {
    "status_code": 202,
    "response_model": Comparison,
    "response_description": "Some runs are queued or running.",
    "responses": {200: {"model": Comparison, "description": "Every run is finished."}},
}
# The head of a comparison may list thousands of cells that were left out.
_LONGEST_LIGHT_HEAD = 64 * 1024


class Progress(BaseModel):
    """The data of a `progress` event."""

    finished: int
    total: int
    runs: list[Run]


@router.post("/plan", response_model=Plan)
async def plan_comparison(
    matrix: MatrixBody, services: ServicesDep, summary: Summary = False
) -> Response:
    """The runs that a matrix comes to, and the cells left out. Nothing is stored or queued."""
    services = await services.with_sources(matrix.sources)

    def parts() -> Iterator[str]:
        planned = plan(matrix, services.catalog, services.settings.max_cycles)
        specs = ((s.abridged() if summary else s).model_dump_json() for s in planned.specs)
        yield from replies.listing(planned.model_dump_json(exclude={"specs"}), "specs", specs)

    return await replies.streamed(services, parts())


@router.post("", **_CREATES)
async def submit_comparison(
    matrix: MatrixBody,
    response: Response,
    services: ServicesDep,
    wait: Wait = 0,
    summary: Summary = False,
    technology: Pricing = None,
) -> Response:
    """Store a comparison and queue its runs. Its page is `/c/{id}`."""
    services = await services.with_sources(matrix.sources)
    planned = await services.compute(plan, matrix, services.catalog, services.settings.max_cycles)
    view = View(summary=summary, technology=technology)
    comparison_id, notices = await services.submit(planned), planned.notices
    del planned  # It may be large, and the wait long.
    return await _created(services, comparison_id, response, wait, view, notices)


@router.post("/from-runs", **_CREATES)
async def compare_runs(
    selection: Selection,
    response: Response,
    services: ServicesDep,
    wait: Wait = 0,
    summary: Summary = False,
    technology: Pricing = None,
) -> Response:
    """Store a comparison of runs that exist already."""
    comparison_id, added = await services.store(
        comparisons.submit_selection, selection, services.terms
    )
    await services.wake(added)
    view = View(summary=summary, technology=technology)
    return await _created(services, comparison_id, response, wait, view)


async def _created(
    services: Services,
    comparison_id: str,
    response: Response,
    wait: float,
    view: View,
    notices: Sequence[str] = (),
) -> Response:
    await services.wait_for(lambda c: comparisons.is_settled(c, comparison_id), wait)
    reply, finished = await _reply(services, comparison_id, view, notices)
    response.headers["Location"] = f"/api/v1/comparisons/{comparison_id}"
    reply.headers.update(response.headers)
    reply.status_code = 200 if finished else 202
    return reply


async def _reply(
    services: Services, comparison_id: str, view: View, notices: Sequence[str] = ()
) -> tuple[Response, bool]:
    """The comparison as JSON, and whether that shows it finished."""

    def at_once(connection: Connection) -> tuple[Response, bool] | None:
        stored = found(comparisons.head(connection, comparison_id), "comparison")
        if len(stored.matrix or "") + len(stored.skipped) > _LONGEST_LIGHT_HEAD:
            return None
        rows = comparisons.members_if_few(connection, comparison_id, replies.RUNS_AT_ONCE)
        if rows is None or not replies.is_light(rows, view):
            return None
        pairs = baselines.among(rows)
        runs = [documents.render(row, view, pairs.get(row.id)) for row in rows]
        head = comparisons.head_json(connection, stored, rows, notices)
        reply = replies.json_response(documents.with_list(head, "runs", runs))
        return reply, comparisons.is_finished(rows)

    def in_parts(connection: Connection) -> tuple[Iterator[str], bool]:
        stored = found(comparisons.head(connection, comparison_id), "comparison")
        rows = comparisons.members(connection, comparison_id)
        head = comparisons.head_json(connection, stored, rows, notices)
        runs = replies.rendered(services.engine, rows, view, baselines.among(rows))
        return replies.listing(head, "runs", runs), comparisons.is_finished(rows)

    if whole := await services.glance(at_once):
        return whole
    parts, finished = await services.store(in_parts)
    return await replies.streamed(services, parts), finished


@router.get("/{id}", response_model=Comparison, responses=CSV_RESPONSE | documented(404))
async def get_comparison(
    comparison_id: Id,
    services: ServicesDep,
    technology: Pricing,
    wait: Wait = 0,
    format: Format = "json",
    brief: Brief = False,
    summary: Summary = False,
    baseline: Annotated[
        Name | None, Query(description="Take speed-ups over this set, such as `zkne`.")
    ] = None,
    baseline_style: Annotated[
        Name | None, Query(description="Take every speed-up over this style, such as `fast`.")
    ] = None,
    baseline_run: Annotated[
        RunId | None, Query(description="Take every speed-up over this run, such as a binary's.")
    ] = None,
) -> Response:
    """A comparison as stored or, given a technology or any of its figures, priced again."""
    await services.wait_for(lambda c: comparisons.is_settled(c, comparison_id), wait)
    view = View(brief, summary, technology)
    if format == "json" and not (baseline or baseline_style or baseline_run):
        return (await _reply(services, comparison_id, view))[0]
    stored = found(await services.store(comparisons.head, comparison_id), "comparison")
    rows = await services.store(comparisons.members, comparison_id)
    runs = await services.compute(replies.summaries, services.engine, rows, technology)
    against = choose([run.spec for run in runs], baseline, baseline_style)
    if baseline_run:
        against = choose_run(runs, baseline_run, bool(baseline or baseline_style))
    if format == "csv":
        table, name = csv_chunks(runs, against, medians=True), file_name(stored.title, "csv")
        return await replies.streamed(services, table, "text/csv", replies.attachment(name))
    paired = await services.compute(with_baselines, runs, against=against)
    pairs = {run.id: Pairing(run.baseline_id, run.no_baseline) for run in paired}
    head = await services.store(comparisons.head_json, stored, rows)
    gains = await services.compute(gains_of, runs, against)
    texts = replies.rendered(services.engine, rows, view, pairs, gains)
    return await replies.streamed(services, replies.listing(head, "runs", texts))


async def _existing_id(comparison_id: Id, services: ServicesDep) -> str:
    found(await services.store(comparisons.title, comparison_id), "comparison")
    return comparison_id


ExistingId = Annotated[str, Depends(_existing_id)]
OnlyRun = Annotated[
    list[RunId] | None,
    Query(max_length=MAX_RUNS, description="Only this run of the comparison. It may be repeated."),
    # One id, which the release took, is the same in a URL as a list of one.
    WithJsonSchema(
        TypeAdapter(RunId | Annotated[list[RunId], items(MAX_RUNS)] | None).json_schema()
    ),
]


@router.post("/{id}/cancel", response_model=Comparison, responses=documented(404))
async def cancel_comparison(
    comparison_id: ExistingId, services: ServicesDep, run: OnlyRun = None, summary: Summary = False
) -> Response:
    """Cancel every run that is not finished. One that another submission shares goes on there."""
    await services.store(comparisons.cancel, comparison_id, run)
    return (await _reply(services, comparison_id, View(summary=summary)))[0]


@router.post("/{id}/retry", response_model=Comparison, responses=documented(404))
async def retry_comparison(
    comparison_id: ExistingId, services: ServicesDep, run: OnlyRun = None, summary: Summary = False
) -> Response:
    """Put a new run in the place of each failed or cancelled one, which stays as it is."""
    await services.wake(await services.store(comparisons.retry, comparison_id, run, services.terms))
    return (await _reply(services, comparison_id, View(summary=summary)))[0]


_EVENTS = "text/event-stream"
_EVENT = {
    "type": "object",
    "properties": {name: {"type": "string"} for name in ("data", "event", "id")}
    | {"retry": {"type": "integer", "minimum": 0}},
}


@router.get(
    "/{id}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {_EVENTS: {"itemSchema": _EVENT}}}, **documented(404)},
)
async def follow_comparison(
    comparison_id: ExistingId, services: ServicesDep, summary: Summary = False
) -> Response:
    """Server-sent events, until every run is finished.

    A `progress` event holds `finished`, `total`, and the `runs` that changed since the last one;
    the first holds them all. One `done` event ends the stream.
    """
    events = watchers.events(services, comparison_id, View(summary=summary))
    # The second keeps nginx from holding events back.
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(events, headers=headers, media_type=_EVENTS)
