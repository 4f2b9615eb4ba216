"""Runs: submit, read and cancel."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.openapi.models import Example
from sqlalchemy import Connection

from isebench.api.dependencies import Id, Services, ServicesDep, Wait, found
from isebench.api.pricing import Pricing
from isebench.api.problems import documented
from isebench.api.replies import JSON, json_response
from isebench.catalog.requests.binaries import binary_notices, resolve_binary
from isebench.catalog.requests.resolve import check_cycles, notices_of, resolve
from isebench.schema.errors import SpecError
from isebench.schema.run import Run, Status
from isebench.schema.spec import RunRequest
from isebench.schema.technology import Technology
from isebench.store import baselines, documents, runs
from isebench.store.content import binaries
from isebench.store.documents import View
from isebench.store.rows import given_in
from isebench.store.work import admission, jobs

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


@router.post(
    "",
    status_code=202,
    response_model=Run,
    response_description="The run is queued or running.",
    responses={200: {"model": Run, "description": "The run is finished."}},
)
async def submit_run(
    request: Annotated[RunRequest, Body(openapi_examples=EXAMPLES)],
    response: Response,
    services: ServicesDep,
    wait: Wait = 0,
    technology: Pricing = None,
) -> Response:
    """Queue a run, or return one with the same spec that is under way or can be reused."""
    services = await services.with_sources(request.sources)

    def submit(connection: Connection) -> tuple[admission.Submission, list[str]]:
        if request.binary:
            if (binary := binaries.find(connection, request.binary)) is None:
                raise SpecError("binary", "This server has no binary with that id.")
            spec = resolve_binary(request, services.catalog, binary.xlen)
            notices = binary_notices(request, spec, services.catalog)
            return admission.submit(connection, [spec], services.terms), notices
        spec = resolve(request, services.catalog)
        check_cycles(spec, services.catalog, services.settings.max_cycles)
        notices = notices_of(request, spec, services.catalog)
        return admission.submit(connection, [spec], services.terms), notices

    submission, notices = await services.store(submit)
    await services.wake(submission)
    (run_id,) = submission.ids
    status, document = await _read(services, run_id, wait, technology, notices)
    response.headers["Location"] = f"/api/v1/runs/{run_id}"
    return Response(document, 200 if status.finished else 202, response.headers, JSON)


@router.get("/{id}", response_model=Run, responses=documented(404))
async def get_run(
    run_id: Id, services: ServicesDep, technology: Pricing, wait: Wait = 0
) -> Response:
    """A run as stored or, given a technology or any of its figures, priced again."""
    _, document = await _read(services, run_id, wait, technology)
    return json_response(document)


async def _read(
    services: Services,
    run_id: str,
    wait: float,
    technology: Technology | None,
    notices: Sequence[str] = (),
) -> tuple[Status, str]:
    def read(connection: Connection) -> tuple[Status, str]:
        row = found(runs.row_of(connection, run_id), "run")
        pairing = baselines.in_store(connection, [row])[0].get(run_id)
        view, loaded = View(technology=technology), given_in(connection, [row])
        return Status(row.status), documents.render(row, view, pairing, loaded, notices)

    await services.wait_for(lambda connection: runs.is_settled(connection, run_id), wait)
    return await services.glance(read)


@router.post("/{id}/cancel", responses=documented(404, 409))
async def cancel_run(run_id: Id, services: ServicesDep) -> Run:
    """Cancel a queued run, or stop a running one, for everyone who shares it."""
    await services.store(jobs.cancel, [run_id])
    run = await services.run(run_id)
    if run.status != Status.CANCELLED:
        raise HTTPException(409, f"The run has already {run.status}, and stays as it is.")
    return run
