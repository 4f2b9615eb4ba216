"""A user's own ELF files, for runs that name one in `binary`."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Request, Response

from isebench.api.dependencies import ServicesDep, found
from isebench.api.problems import documented
from isebench.api.replies import attachment
from isebench.schema.binary import Binary, width_of
from isebench.schema.errors import SpecError
from isebench.schema.values.limits import Name
from isebench.settings import Settings
from isebench.store.content import binaries

router = APIRouter(prefix="/binaries", tags=["binaries"], responses=documented(422))

_BYTES = "application/octet-stream"
_FILE = {
    "type": "string",
    "format": "binary",
    "maxLength": Settings.model_fields["max_upload_bytes"].default,
}


async def _stored(id: Annotated[Name, Path()], services: ServicesDep) -> Binary:
    if not re.fullmatch("[0-9a-f]{64}", exact := id.lower()):
        cause = "That is not the id of a binary, which has 64 hex digits."
        raise HTTPException(404, f"{cause} Was a link cut short?")
    return found(await services.glance(binaries.find, exact), "binary")


Stored = Annotated[Binary, Depends(_stored)]


@router.post(
    "",
    status_code=201,
    response_description="A new file.",
    responses={200: {"model": Binary, "description": "It was stored already."}},
    openapi_extra={"requestBody": {"required": True, "content": {_BYTES: {"schema": _FILE}}}},
)
async def store_binary(request: Request, response: Response, services: ServicesDep) -> Binary:
    """Store a bare-metal ELF file, which is the whole body. Only its header is read here."""
    await services.require_user_code()
    data = await request.body()
    if request.headers.get("content-type", "").startswith(("multipart/", "application/json")):
        how = "as `curl --data-binary @program.elf` does"
        if not data.startswith(b"\x7fELF"):
            raise SpecError("body", f"Send the ELF file's own bytes as the body, {how}.")
    binary, is_new = await services.store(binaries.put, data, width_of(data, "body"))
    response.status_code = 201 if is_new else 200
    response.headers["Location"] = f"/api/v1/binaries/{binary.id}"
    return binary


@router.get("/{id}", responses=documented(404))
async def get_binary(binary: Stored) -> Binary:
    """Anyone who has its id, or the link of one of its runs, can read it. No listing has it."""
    return binary


@router.get(
    "/{id}/file",
    response_class=Response,
    responses={200: {"content": {_BYTES: {}}}, **documented(404)},
)
async def get_binary_file(binary: Stored, services: ServicesDep) -> Response:
    """The file as it was uploaded."""
    data = await services.store(binaries.content, binary.id)
    return Response(data, media_type=_BYTES, headers=attachment(f"{binary.id[:8]}.elf"))
