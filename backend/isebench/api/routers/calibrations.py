"""Calibrated energy for a plug-in's unit, on request."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.openapi.models import Example

from isebench.api.dependencies import Services, ServicesDep, ServicesWithSources, Wait
from isebench.api.problems import documented
from isebench.api.routers.area import SynthesisRequest
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.requests.extensions import extensions_on
from isebench.catalog.requests.resolve import pick_core
from isebench.catalog.sources import Origin
from isebench.figures.energy_model import find_model, why_no_model
from isebench.figures.unit_energy import Calibrations, uncovered
from isebench.queue import SYNTHESES
from isebench.schema.run import Status
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.limits import Name
from isebench.store.work import calibrations

router = APIRouter(prefix="/calibrations", tags=["area and energy"], responses=documented(409, 422))


def _units(names: Sequence[str], services: Services, core: str) -> tuple[str, dict[str, Unit]]:
    host, folder = pick_core(core, services.catalog), services.settings.calibration_dir
    members = extensions_on(host, names, services.catalog)
    if find_model(host, folder) is None:
        raise HTTPException(409, why_no_model(host))
    return host.id, uncovered(services.catalog, host.id, members, folder)


@router.post(
    "",
    status_code=202,
    response_description="Some are under way: ask again for the set.",
    responses={200: {"model": Calibrations, "description": "Every unit is calibrated."}},
)
async def calibrate_units(
    request: Annotated[
        SynthesisRequest, Body(openapi_examples={"one": Example(value={"extensions": ["zkne"]})})
    ],
    response: Response,
    services: ServicesDep,
) -> Calibrations:
    """Fit the energy of each plug-in's unit in a set, on the queue of syntheses.

    Runs that are submitted afterwards include it. A stored run stays as it is.
    """
    services = await services.with_sources(request.sources)
    core, units = _units(request.extensions, services, request.core)
    for key, unit in units.items():
        sources = request.sources if unit.origin == Origin.USER else None
        job = (key, core, unit, services.terms, sources)
        await services.send(await services.store(calibrations.submit, *job), SYNTHESES)
    found = await services.store(calibrations.of_units, core, units)
    if all(each.status == Status.SUCCEEDED for each in found.units):
        response.status_code = 200
    return found


@router.get("/{extensions}")
async def get_calibrations(
    extensions: Name, services: ServicesWithSources, core: Name = DEFAULT_CORE, wait: Wait = 0
) -> Calibrations:
    """How far the calibration of each unit of a set, such as `xmine+zkne`, has come."""
    host, units = _units([extensions], services, core)
    await services.wait_for(lambda c: calibrations.of_units(c, host, units).finished, wait)
    return await services.store(calibrations.of_units, host, units)


@router.post("/{extensions}/cancel")
async def cancel_calibrations(
    extensions: Name, services: ServicesWithSources, core: Name = DEFAULT_CORE
) -> Calibrations:
    """Cancel those that are queued or running, for everyone who asked for them."""
    host, units = _units([extensions], services, core)
    return await services.store(calibrations.cancel, host, units)
