"""A user's sources: places to start from, stored versions, and their check beside their rivals."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Path, Query, Request, Response
from fastapi.openapi.models import Example
from pydantic import Field

from isebench.api.dependencies import MAX_WAIT_SECONDS, Services, ServicesDep, Wait, found
from isebench.api.problems import documented
from isebench.api.replies import attachment
from isebench.catalog.authoring import folder, starts
from isebench.catalog.authoring.naming import described
from isebench.catalog.authoring.trial import TrialPlan, plan_trial
from isebench.catalog.diagnostics import diagnostics_of
from isebench.catalog.user_sources import with_sources
from isebench.schema.errors import ManifestError
from isebench.schema.playground import (
    MAX_FILES,
    MAX_SOURCE_BYTES,
    Folder,
    Playground,
    SourcesRequest,
    StoredSources,
    Trial,
    TrialRequest,
)
from isebench.schema.values.limits import Name
from isebench.settings import Settings
from isebench.store import trials
from isebench.store.content import sources
from isebench.store.work.admission import UserCodeRefused

router = APIRouter(tags=["sources"], responses=documented(422))

_ZIP = "application/zip"
_ARCHIVE = {
    "type": "string",
    "format": "binary",
    "maxLength": Settings.model_fields["max_upload_bytes"].default,
}
_EXAMPLE = Example(
    summary="A simple unit: one encoding and one expression",
    value={
        "files": {
            "extension.toml": 'id = "xxor"\n\n[instructions."xxor.rol7"]\n'
            'encoding = "0000000 ttttt sssss 000 ddddd 1111011"\nresult = "rol(rs1 ^ rs2, 7)"\n'
        }
    },
)
_STORES: dict[str, Any] = {
    "status_code": 201,
    "response_description": "A new version.",
    "responses": {200: {"model": StoredSources, "description": "It was stored already."}},
}


class Following(TrialRequest):
    wait: float = Field(
        0, ge=0, le=MAX_WAIT_SECONDS, description="Seconds to hold the answer until it is finished."
    )
    after: Name | None = Field(None, description="A `mark`. The wait ends at the next step.")


async def _sources_id(id: Annotated[Name, Path()], services: ServicesDep) -> str:
    if not re.fullmatch("[0-9a-f]{64}", exact := id.lower()):
        cause = "That is not the id of stored sources, which has 64 hex digits."
        raise HTTPException(404, f"{cause} Was a link cut short?")
    found(await services.glance(sources.created_at, exact), "sources")
    return exact


StoredId = Annotated[str, Depends(_sources_id)]
Choice = Annotated[TrialRequest, Body(default_factory=TrialRequest)]


@router.get("/playground")
async def get_playground(services: ServicesDep) -> Playground:
    """Whether this server takes sources, within what limits, and the places to start from."""
    refusal = None
    try:
        await services.require_user_code()
    except UserCodeRefused as error:
        refusal = str(error)
    return Playground(
        refusal=refusal,
        starts=await services.compute(starts.every_start),
        suffixes=list(folder.SUFFIXES),
        bare_names=list(folder.BARE_NAMES),
        max_files=MAX_FILES,
        max_source_bytes=MAX_SOURCE_BYTES,
        max_upload_bytes=services.settings.max_upload_bytes,
    )


@router.get("/playground/starts/{kind}/{name}")
async def get_start(kind: Name, name: Name, services: ServicesDep) -> Folder:
    """A template, or a built-in extension or variant, as a plug-in that works as it is."""
    return described(await services.compute(starts.files_of, kind, name, services.catalog))


@router.post("/sources", **_STORES)
async def store_sources(
    request: Annotated[SourcesRequest, Body(openapi_examples={"simple": _EXAMPLE})],
    response: Response,
    services: ServicesDep,
) -> StoredSources:
    """Store a plug-in's folder under its digest, even one with faults. Nothing of it is run."""
    await services.require_user_code()
    cleaned = await services.compute(folder.from_texts, request.files)
    return await _store(services, cleaned, response)


@router.post(
    "/sources/zip",
    openapi_extra={"requestBody": {"required": True, "content": {_ZIP: {"schema": _ARCHIVE}}}},
    **_STORES,
)
async def store_zip(request: Request, response: Response, services: ServicesDep) -> StoredSources:
    """The same, from the bytes of a zip file of the folder."""
    await services.require_user_code()
    cleaned = await services.compute(folder.from_zip, await request.body())
    return await _store(services, cleaned, response)


async def _store(services: Services, cleaned: folder.Cleaned, response: Response) -> StoredSources:
    sources_id, is_new = await services.store(sources.put, cleaned.files)
    response.status_code = 201 if is_new else 200
    response.headers["Location"] = f"/api/v1/sources/{sources_id}"
    stored = await _stored(services, sources_id, cleaned.files)
    return stored.model_copy(update={"notices": cleaned.notices})


async def _stored(services: Services, sources_id: str, files: Mapping[str, bytes]) -> StoredSources:
    created_at = found(await services.glance(sources.created_at, sources_id), "sources")

    def describe() -> StoredSources:
        faults = []
        try:
            with_sources(services.catalog, files)
        except ManifestError as error:
            faults = diagnostics_of(str(error), files)
        fields = dict(described(files))
        return StoredSources(**fields, id=sources_id, created_at=created_at, diagnostics=faults)

    return await services.compute(describe)


@router.get("/sources/{id}", responses=documented(404))
async def get_sources(sources_id: StoredId, services: ServicesDep) -> StoredSources:
    """A stored version. Whoever has its id can read it."""
    files = found(await services.store(sources.get, sources_id), "sources")
    return await _stored(services, sources_id, files)


@router.get(
    "/sources/{id}/zip",
    response_class=Response,
    responses={200: {"content": {_ZIP: {}}}, **documented(404)},
)
async def get_sources_zip(sources_id: StoredId, services: ServicesDep) -> Response:
    """A zip file of the plug-in's folder, for `isebench check` and `--plugins`."""
    files = found(await services.store(sources.get, sources_id), "sources")
    name = (await services.compute(described, files)).name
    archive = await services.compute(folder.to_zip, name, files)
    return Response(archive, headers=attachment(f"{name}-{sources_id[:8]}.zip"), media_type=_ZIP)


@router.post(
    "/sources/{id}/check",
    status_code=202,
    response_description="The check or some runs are queued or running.",
    responses={200: {"model": Trial, "description": "All is finished."}, **documented(404)},
)
async def check_sources(
    sources_id: StoredId, choice: Choice, response: Response, services: ServicesDep, wait: Wait = 0
) -> Trial:
    """Check the sources, and measure them beside software and their rivals, with timing checks."""
    plan = await _plan(services, sources_id, choice)
    await services.wake(await services.store(trials.submit, sources_id, plan, services.terms))
    trial = await _read(services, trials.Reader(sources_id, plan), wait)
    response.status_code = 200 if trial.finished else 202
    return trial


@router.get("/sources/{id}/check", responses=documented(404))
async def get_check(
    sources_id: StoredId, following: Annotated[Following, Query()], services: ServicesDep
) -> Trial:
    """What there is of that check and those runs. Nothing is queued."""
    choice = TrialRequest(**following.model_dump(exclude={"wait", "after"}))
    reader = trials.Reader(sources_id, await _plan(services, sources_id, choice))
    return await _read(services, reader, following.wait, following.after)


@router.post("/sources/{id}/check/cancel", responses=documented(404))
async def cancel_check(sources_id: StoredId, choice: Choice, services: ServicesDep) -> Trial:
    """Stop the check, and those runs of the sources that no other submission waits for."""
    plan = await _plan(services, sources_id, choice)
    await services.store(trials.cancel, sources_id, plan)
    return await _read(services, trials.Reader(sources_id, plan))


async def _plan(services: Services, sources_id: str, choice: TrialRequest) -> TrialPlan:
    catalog = (await services.with_sources(sources_id)).catalog
    return await services.compute(plan_trial, choice, catalog, services.settings.max_cycles)


async def _read(
    services: Services, reader: trials.Reader, wait: float = 0, after: str | None = None
) -> Trial:
    await services.wait_for(lambda connection: reader.has_moved(connection, after), wait)
    return await services.store(reader.read)
