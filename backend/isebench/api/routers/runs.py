"""Runs: submit, read, cancel, and download what they left."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.openapi.models import Example
from starlette.concurrency import run_in_threadpool

from isebench.api.dependencies import Id, Services, ServicesDep, Wait, found
from isebench.api.pricing import Pricing, priced
from isebench.api.problems import documented
from isebench.domain import bundle
from isebench.domain.profile import ADDRESS_COSTS, DISASSEMBLY, Profile, build_profile
from isebench.domain.run import Run, Status
from isebench.domain.spec import RunRequest, resolve
from isebench.store import admission, artifacts, jobs, runs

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
    response_description="The run is queued or running.",
    responses={200: {"model": Run, "description": "The run is finished."}},
)
async def submit_run(
    request: Annotated[RunRequest, Body(openapi_examples=EXAMPLES)],
    response: Response,
    services: ServicesDep,
    wait: Wait = 0,
) -> Run:
    """Queue a run, or return one with the same spec that is under way or can be reused."""
    spec = await run_in_threadpool(resolve, request, services.catalog)
    submission = await services.store(admission.submit, [spec], services.terms)
    await services.wake(submission)
    run = await _read(services, submission.ids[0], wait)
    response.headers["Location"] = f"/api/v1/runs/{run.id}"
    response.status_code = 200 if run.status.finished else 202
    return run


@router.get("/{id}", responses=documented(404))
async def get_run(run_id: Id, services: ServicesDep, technology: Pricing, wait: Wait = 0) -> Run:
    """A run as stored or, given a technology or any of its figures, priced again."""
    return priced(await _read(services, run_id, wait), technology)


@router.post("/{id}/cancel", responses=documented(404, 409))
async def cancel_run(run_id: Id, services: ServicesDep) -> Run:
    """Cancel a queued run, or stop a running one, for everyone who shares it."""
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
    "/{id}/bundle",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}, **documented(404, 409)},
)
async def get_bundle(run_id: Id, services: ServicesDep) -> Response:
    """A zip file that builds by itself: firmware sources, the units' RTL, a Makefile, the spec."""
    run = await _read(services, run_id, 0)
    if run.result is None:
        raise HTTPException(
            409, f"Only a run that succeeded has a bundle. This one is {run.status}."
        )
    if not set(bundle.NEEDED) <= set(run.artifacts):
        raise HTTPException(409, "This run was stored without its build. Submit its spec again.")
    files = {
        name: found(await services.store(artifacts.get, run_id, name), name)
        for name in bundle.NEEDED
    }
    title = run.spec.describe(services.catalog)
    name, archive = await run_in_threadpool(bundle.make_bundle, run, title, files)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(archive, media_type="application/zip", headers=headers)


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
    binary = name.endswith((".elf", ".bin", ".fst"))
    return Response(
        data,
        media_type="application/octet-stream" if binary else "text/plain",
        headers={
            "Content-Disposition": f'{"attachment" if binary else "inline"}; filename="{name}"'
        },
    )


async def _read(services: Services, run_id: str, wait: float) -> Run:
    await services.wait_for(lambda connection: runs.is_settled(connection, run_id), wait)
    return found(await services.glance(runs.get, run_id), "run")
