"""What synthesis and gate-level simulation say: areas, and the energy model."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict

from isebench.api.dependencies import Services, ServicesDep
from isebench.api.problems import documented
from isebench.domain.area import AreaFigure, area_of, is_fresh, load_area
from isebench.domain.energy_model import EnergyModel, load_model
from isebench.domain.names import pick
from isebench.domain.spec import DEFAULT_CORE, ExtensionSet, parse_extensions
from isebench.domain.synthesis import AreaReport, basis_of
from isebench.queue import SYNTHESES
from isebench.store import syntheses

router = APIRouter(tags=["area and energy"], responses=documented(422))


class SynthesisRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    extensions: ExtensionSet
    core: str = DEFAULT_CORE


def _core(services: Services, name: str) -> str:
    return pick(name, services.catalog.cores, "core", "a core")


@router.get("/area")
async def get_area(services: ServicesDep, core: str = DEFAULT_CORE) -> AreaReport:
    """The base core, each unit alone, and every set that has been synthesized."""
    data = load_area(_core(services, core), services.settings.calibration_dir)
    jobs = await services.store(syntheses.of_basis, basis_of(data))
    sets = [*data.sets, *(job.figure for job in jobs if job.figure)]
    current = is_fresh(data, services.catalog)
    return AreaReport(**dict(data) | {"sets": sets}, current=current, syntheses=jobs)


@router.get("/area/{extensions}", responses=documented(409))
async def get_set_area(
    extensions: str, services: ServicesDep, core: str = DEFAULT_CORE
) -> AreaFigure:
    """One set, such as `zkne+zknh`: exact if it has been synthesized, and else an estimate."""
    report = await get_area(services, core)
    figure = area_of(report, parse_extensions([extensions], services.catalog))
    if figure is None or not report.current:
        raise HTTPException(409, "The area data is not for this RTL. `isebench area` renews it.")
    return figure


@router.post(
    "/area",
    status_code=202,
    response_description="The estimate. A synthesis is under way: ask again for the set.",
    responses={200: {"model": AreaFigure, "description": "The exact figure."}, **documented(409)},
)
async def synthesize_set(
    request: Annotated[
        SynthesisRequest,
        Body(openapi_examples={"three": Example(value={"extensions": ["zbkb", "zkne", "zknh"]})}),
    ],
    response: Response,
    services: ServicesDep,
) -> AreaFigure:
    """Ask for a set's exact area. It has a queue of its own, so no run waits for it."""
    core = _core(services, request.core)
    figure = await get_set_area("+".join(request.extensions), services, core)
    if figure.estimated:
        basis = basis_of(load_area(core, services.settings.calibration_dir))
        queued = await services.store(syntheses.submit, basis, core, figure.extensions)
        await services.send(queued, SYNTHESES)
    else:
        response.status_code = 200
    return figure


@router.get("/energy-model")
def get_energy_model(services: ServicesDep, core: str = DEFAULT_CORE) -> EnergyModel:
    """The fitted model, with every program that it was fitted to or validated on."""
    return load_model(_core(services, core), services.settings.calibration_dir)
