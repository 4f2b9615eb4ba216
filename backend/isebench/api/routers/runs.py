"""Runs: submit, read, list, cancel, and download what they left."""

from collections.abc import Collection
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Query, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, Field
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
from isebench.api.pricing import Pricing, priced
from isebench.api.problems import documented
from isebench.domain.names import pick
from isebench.domain.payload import parse_payload, payload_label
from isebench.domain.profile import ADDRESS_COSTS, DISASSEMBLY, Profile, build_profile
from isebench.domain.run import Run, Status
from isebench.domain.spec import RunRequest, parse_extensions, resolve
from isebench.store import artifacts, jobs, runs, search

router = APIRouter(prefix="/runs", tags=["runs"], responses=documented(422))

EXAMPLES = {
    "named": Example(
        summary="AES-128-CCM on a Zigbee packet, with Zkne",
        value={"algorithm": "aes-128-ccm", "payload": "zigbee", "extensions": ["zkne"]},
    ),
    "sized": Example(
        summary="Decryption of 512 bytes with an 8-byte tag",
        value={
            "algorithm": "aes-256-ccm",
            "operation": "decrypt",
            "payload": {"message_bytes": 512, "ad_bytes": 13, "tag_bytes": 8},
        },
    ),
    "exact": Example(
        summary='SHA-256 of "abc", with Zknh',
        value={"algorithm": "SHA256", "extensions": "Zknh", "inputs": {"message": "61 62 63"}},
    ),
}


class RunPage(BaseModel):
    items: list[Run]
    next_cursor: str | None = Field(description="Pass it as `cursor` for the next page.")


@router.post(
    "",
    status_code=202,
    response_description="The run is queued or running.",
    responses={200: {"model": Run, "description": "The run is finished."}},
)
async def submit_run(
    request: Annotated[RunRequest, Body(openapi_examples=EXAMPLES)],
    response: Response,
    services: ServicesDep,
    wait: Wait = 0,
) -> Run:
    """Queue a run, or return the stored one with the same spec, sources and toolchain."""
    spec = await run_in_threadpool(resolve, request, services.catalog)
    submission = await services.store(runs.submit, [spec])
    await services.send(submission.queued)
    run = await _read(services, submission.ids[0], wait)
    response.headers["Location"] = f"/api/v1/runs/{run.id}"
    response.status_code = 200 if run.status.finished else 202
    return run


@router.get("", response_model=RunPage, responses=CSV_RESPONSE)
async def list_runs(
    services: ServicesDep,
    algorithm: str = "",
    operation: str = "",
    implementation: str = "",
    extension: Annotated[str, Query(description="Runs with all of these, or `none`.")] = "",
    payload: Annotated[str, Query(description="A name, or a size such as `100` or `100+8`.")] = "",
    status: Annotated[str, Query(description=f"One of {', '.join(Status)}.")] = "",
    sort: Annotated[
        search.Sort,
        Query(description="A minus reverses it. A figure lists only runs that have it."),
    ] = "-created",
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    cursor: Annotated[str, Query(pattern=r"^([0-9]{1,18}\.[0-9]{1,18})?$")] = "",
    format: Format = "json",
) -> RunPage | Response:
    """Stored runs, newest first. With `format=csv`, the next cursor is in `X-Next-Cursor`."""
    catalog = services.catalog

    def exact(name: str, known: Collection[str], field: str, noun: str) -> str | None:
        return pick(name, known, field, noun) if name else None

    wanted = search.Filter(
        algorithm=exact(algorithm, catalog.algorithms, "algorithm", "an algorithm"),
        operation=exact(operation, catalog.operation_ids, "operation", "an operation"),
        implementation=exact(implementation, catalog.style_ids, "implementation", "a style"),
        status=exact(status, list(Status), "status", "a status"),
        extensions=parse_extensions([extension], catalog, "extension") if extension else None,
        payload=payload_label(parse_payload(payload)) if payload else None,
    )
    items, next_cursor = await services.store(search.page, wanted, sort, limit, cursor)
    page = RunPage(items=items, next_cursor=next_cursor)
    if format == "json":
        return page
    table = csv_response(items, "runs")
    if page.next_cursor:
        table.headers["X-Next-Cursor"] = page.next_cursor
    return table


@router.get("/{id}", responses=documented(404))
async def get_run(run_id: Id, services: ServicesDep, technology: Pricing, wait: Wait = 0) -> Run:
    """A run as stored or, given a technology or any of its figures, priced again."""
    return priced(await _read(services, run_id, wait), technology)


@router.post("/{id}/cancel", responses=documented(404, 409))
async def cancel_run(run_id: Id, services: ServicesDep) -> Run:
    """Cancel a queued run, or stop a running one."""
    await services.store(jobs.cancel, [run_id])
    run = await _read(services, run_id, 0)
    if run.status != Status.CANCELLED:
        raise HTTPException(409, f"The run has already {run.status}, and stays as it is.")
    return run


@router.get("/{id}/profile", responses=documented(404, 409))
async def get_profile(run_id: Id, services: ServicesDep) -> Profile:
    """The call tree, each function's disassembly with its cycles, and the symbols' sizes."""
    run = await _read(services, run_id, 0)
    if run.result is None:
        raise HTTPException(
            409, f"Only a run that succeeded has a profile. This one is {run.status}."
        )
    files = {
        name: found(await services.store(artifacts.get, run_id, name), name)
        for name in (DISASSEMBLY, ADDRESS_COSTS)
    }
    return await run_in_threadpool(build_profile, run.result, files)


@router.get(
    "/{id}/artifacts/{name}",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}, **documented(404)},
)
async def get_artifact(run_id: Id, name: str, services: ServicesDep) -> Response:
    """One of the files that the run's `artifacts` names."""
    data = await services.store(artifacts.get, run_id, name)
    if data is None:
        names = (await _read(services, run_id, 0)).artifacts
        raise HTTPException(404, f"The run has no such file. It has: {', '.join(names) or 'none'}.")
    binary = name.endswith(".elf")
    return Response(
        data,
        media_type="application/octet-stream" if binary else "text/plain",
        headers={
            "Content-Disposition": f'{"attachment" if binary else "inline"}; filename="{name}"'
        },
    )


async def _read(services: Services, run_id: str, wait: float) -> Run:
    def settled(connection: Connection) -> bool:
        run = runs.get(connection, run_id)
        return run is None or run.status.finished

    await services.wait_for(settled, wait)
    return found(await services.store(runs.get, run_id), "run")
