"""Finding stored runs: a page of them, or all as a stream."""

import json
from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from isebench.api import replies
from isebench.api.dependencies import CSV_RESPONSE, Brief, Format, ServicesDep, Summary
from isebench.api.pricing import Pricing
from isebench.api.problems import documented
from isebench.api.replies import attachment, json_response
from isebench.catalog.requests.extensions import parse_extensions
from isebench.figures.table import counter_names, counters_in, csv_header, csv_rows, tally_names
from isebench.schema.compilers import COMPILERS
from isebench.schema.errors import SpecError
from isebench.schema.memory import memory_text, parse_memory
from isebench.schema.payload import parse_payload, payload_label
from isebench.schema.run import Run, Status
from isebench.schema.technology import Technology
from isebench.schema.values.limits import Name
from isebench.schema.values.names import pick
from isebench.store import baselines, documents, search
from isebench.store.documents import View

router = APIRouter(prefix="/runs", tags=["runs"], responses=documented(422))

_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}
# So many runs are read with their results. The results of a longer page are read in batches.
_SHORT_PAGE = 100


class RunPage(BaseModel):
    items: list[Run]
    next_cursor: str | None = Field(description="Pass it as `cursor` for the next page.")


async def _filter(
    services: ServicesDep,
    algorithm: Name = "",
    operation: Name = "",
    implementation: Name = "",
    extension: Annotated[Name, Query(description="Runs with all of these, or `none`.")] = "",
    payload: Annotated[Name, Query(description="A name, or a size such as `100` or `100+8`.")] = "",
    status: Annotated[Name, Query(description=f"One of {', '.join(Status)}.")] = "",
    core: Name = "",
    memory_system: Annotated[
        Name, Query(description="A preset, or values as in `flash/wait_states=5`.")
    ] = "",
    compiler: Name = "",
) -> search.Filter:
    catalog = services.catalog

    def exact(name: str, known: Collection[str], field: str, noun: str) -> str | None:
        return pick(name, known, field, noun) if name else None

    return search.Filter(
        algorithm=exact(algorithm, catalog.algorithms, "algorithm", "an algorithm"),
        operation=exact(operation, catalog.operation_ids, "operation", "an operation"),
        implementation=exact(implementation, catalog.style_ids, "implementation", "a style"),
        status=exact(status, list(Status), "status", "a status"),
        extensions=parse_extensions([extension], catalog, "extension") if extension else None,
        payload=payload_label(parse_payload(payload)) if payload else None,
        core=exact(core, catalog.cores, "core", "a core"),
        memory_system=memory_text(parse_memory(memory_system)) if memory_system else None,
        compiler=exact(compiler, COMPILERS, "compiler", "a compiler"),
    )


Wanted = Annotated[search.Filter, Depends(_filter)]
Sort = Annotated[
    search.Sort, Query(description="A minus reverses it. A figure lists only runs that have it.")
]


def _check_order(sort: search.Sort, technology: Technology | None) -> None:
    if technology and "energy" in sort:
        raise SpecError(
            "sort", "Runs are sorted by their energy as stored. Leave the technology or this out."
        )


@router.get("", response_model=RunPage, responses=CSV_RESPONSE)
async def list_runs(
    services: ServicesDep,
    wanted: Wanted,
    sort: Sort = "-created",
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    cursor: Annotated[str, Query(pattern=r"^([0-9]{1,18}\.[0-9]{1,18})?$")] = "",
    format: Format = "json",
    brief: Brief = False,
    summary: Summary = False,
    technology: Pricing = None,
) -> Response:
    """Stored runs, newest first, less those with `inputs` of their own.

    With `format=csv`, the next cursor is in `X-Next-Cursor`.
    """
    _check_order(sort, technology)
    view, is_short = View(brief, summary, technology), limit <= _SHORT_PAGE

    def read(connection: Connection) -> Response | tuple[Iterator[str], str | None]:
        rows, next_cursor = search.page(connection, wanted, sort, limit, cursor, is_short)
        pairs, bases = baselines.in_store(connection, rows)

        def table() -> Iterator[str]:
            runs = replies.summaries(services.engine, rows, technology)
            counters = counters_in(runs)
            tallies = sorted({name for run in runs if run.result for name in run.result.tallies})
            yield csv_header(counters, tallies) + csv_rows(runs, counters, bases, tallies)

        if format == "csv":
            return table(), next_cursor
        head = json.dumps({"next_cursor": next_cursor})
        if is_short and replies.is_light(rows, view):
            items = [documents.render(row, view, pairs.get(row.id)) for row in rows]
            return json_response(documents.with_list(head, "items", items))
        runs = replies.rendered(services.engine, rows, view, pairs)
        return replies.listing(head, "items", runs), next_cursor

    if isinstance(page := await (services.glance if is_short else services.store)(read), Response):
        return page
    parts, next_cursor = page
    if format == "json":
        return await replies.streamed(services, parts)
    headers = attachment("runs.csv") | ({"X-Next-Cursor": next_cursor} if next_cursor else {})
    return await replies.streamed(services, parts, "text/csv", headers)


@router.get(
    "/export",
    response_class=StreamingResponse,
    responses={200: {"content": {kind: {} for kind in _MEDIA_TYPES.values()}}},
)
async def export_runs(
    services: ServicesDep,
    wanted: Wanted,
    sort: Sort = "-created",
    format: Literal["csv", "jsonl"] = "csv",
    technology: Pricing = None,
) -> Response:
    """Every run that the listing has, as one stream: a table, or a JSON object a line."""
    _check_order(sort, technology)
    view = View(technology=technology)
    counters, tallies = counter_names(services.catalog), tally_names(services.catalog)

    def lines() -> Iterator[str]:
        header = csv_header(counters, tallies)
        cursor: str | None = ""
        while cursor is not None:
            with services.engine.connect() as connection:
                rows, cursor = search.page(connection, wanted, sort, _SHORT_PAGE, cursor)
                pairs, bases = baselines.in_store(connection, rows)
            if format == "csv":
                runs = replies.summaries(services.engine, rows, technology)
                yield header + csv_rows(runs, counters, bases, tallies)
                header = ""
            else:
                yield from (f"{documents.render(r, view, pairs.get(r.id))}\n" for r in rows)

    headers = attachment(f"runs.{format}")
    return await replies.streamed(services, lines(), _MEDIA_TYPES[format], headers, whole_below=1)
