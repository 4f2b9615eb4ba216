"""What a run left: its profile, its bundle and its files."""

from fastapi import APIRouter, HTTPException, Response
from starlette.concurrency import run_in_threadpool

from isebench.api.dependencies import Id, ServicesDep, found
from isebench.api.problems import documented
from isebench.figures import bundle
from isebench.figures.profile import (
    ADDRESS_COSTS,
    DISASSEMBLY,
    SOURCE_LINES,
    Profile,
    build_profile,
)
from isebench.schema.values.limits import Name
from isebench.store.content import artifacts

router = APIRouter(prefix="/runs", tags=["runs"], responses=documented(422))


@router.get("/{id}/profile", responses=documented(404, 409))
async def get_profile(run_id: Id, services: ServicesDep) -> Profile:
    """The call tree, the symbols' sizes, and each instruction with its cycles and source line."""
    run = await services.run(run_id)
    if run.result is None:
        raise HTTPException(
            409, f"Only a run that succeeded has a profile. This one is {run.status}."
        )
    files = {
        name: found(await services.store(artifacts.get, run_id, name), name)
        for name in (DISASSEMBLY, ADDRESS_COSTS, *{SOURCE_LINES}.intersection(run.artifacts))
    }
    return await run_in_threadpool(build_profile, run.result, files)


@router.get(
    "/{id}/bundle",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}, **documented(404, 409)},
)
async def get_bundle(run_id: Id, services: ServicesDep) -> Response:
    """A zip file that builds by itself: firmware sources, the units' RTL, a Makefile, the spec."""
    run = await services.run(run_id)
    if run.result is None:
        raise HTTPException(
            409, f"Only a run that succeeded has a bundle. This one is {run.status}."
        )
    if run.spec.binary:
        where = f"/api/v1/binaries/{run.spec.binary}/file"
        raise HTTPException(409, f"A binary has no sources to bundle. The file is at {where}.")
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
async def get_artifact(run_id: Id, name: Name, services: ServicesDep) -> Response:
    """One of the files that the run's `artifacts` names."""
    data = await services.store(artifacts.get, run_id, name)
    if data is None:
        names = (await services.run(run_id)).artifacts
        raise HTTPException(404, f"The run has no such file. It has: {', '.join(names) or 'none'}.")
    binary = name.endswith((".elf", ".bin", ".fst"))
    return Response(
        data,
        media_type="application/octet-stream" if binary else "text/plain",
        headers={
            "Content-Disposition": f'{"attachment" if binary else "inline"}; filename="{name}"'
        },
    )
