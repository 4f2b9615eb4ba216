"""Areas from synthesis: those that were shipped, and exact ones on request."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.openapi.models import Example

from isebench.api.dependencies import Services, ServicesDep, ServicesWithSources
from isebench.api.problems import documented
from isebench.catalog.requests.extensions import extensions_on
from isebench.catalog.requests.resolve import pick_core
from isebench.figures.area import AreaFigure, area_data, area_of, is_fresh
from isebench.figures.silicon import memory_method
from isebench.figures.speed import load_speed, still_true
from isebench.figures.synthesis import AreaReport, Synthesis, basis_for, basis_of
from isebench.queue import SYNTHESES
from isebench.schema.options import SourcesId
from isebench.schema.run import Status
from isebench.schema.spec import DEFAULT_CORE, ExtensionSet
from isebench.schema.values.limits import Name, Request
from isebench.store.work import syntheses

router = APIRouter(tags=["area and energy"], responses=documented(422))


class SynthesisRequest(Request):
    extensions: ExtensionSet
    core: Name = DEFAULT_CORE
    sources: SourcesId | None = None


@router.get("/area")
async def get_area(services: ServicesWithSources, core: Name = DEFAULT_CORE) -> AreaReport:
    """The base core, each unit alone, and every set that has been synthesized.

    A core that is not synthesized has only its units.
    """
    host = pick_core(core, services.catalog)
    data = area_data(services.catalog, host.id, services.settings.calibration_dir)
    with_plugins = basis_for(data, services.catalog, services.catalog.every_extension)
    jobs = await services.store(syntheses.of_basis, basis_of(data), with_plugins)
    sets = [*data.sets, *(job.figure for job in jobs if job.figure)]
    current = is_fresh(data, services.catalog)
    speed = still_true(load_speed(host.id, services.settings.calibration_dir), services.catalog)
    return AreaReport(
        **dict(data) | {"sets": sets},
        current=current,
        syntheses=jobs,
        speed=speed,
        memory_method=memory_method(speed.sram) if speed and speed.sram else None,
    )


@router.get("/area/{extensions}", responses=documented(409))
async def get_set_area(
    extensions: Name, services: ServicesWithSources, core: Name = DEFAULT_CORE
) -> AreaFigure:
    """One set, such as `zkne+zknh`: exact if it has been synthesized, and else an estimate."""
    report, members = await _look_up([extensions], services, core)
    if (figure := area_of(report, members)) is None:
        advice = "POST /area" if report.core_ge else "`isebench area --plugins`"
        raise HTTPException(409, f"The area data lacks a unit of this set. {advice} can size it.")
    return figure


async def _look_up(
    names: Sequence[str], services: Services, core: str
) -> tuple[AreaReport, list[str]]:
    report = await get_area(services, core)
    members = extensions_on(pick_core(core, services.catalog), names, services.catalog)
    if not report.current:
        raise HTTPException(409, "The area data is not for this RTL. `isebench area` renews it.")
    return report, members


@router.post(
    "/area",
    status_code=202,
    response_description="The estimate, or null with a plug-in's unit. A synthesis is under way: "
    "ask again for the set.",
    responses={200: {"model": AreaFigure, "description": "The exact figure."}, **documented(409)},
)
async def synthesize_set(
    request: Annotated[
        SynthesisRequest,
        Body(openapi_examples={"three": Example(value={"extensions": ["zbkb", "zkne", "zknh"]})}),
    ],
    response: Response,
    services: ServicesDep,
) -> AreaFigure | None:
    """Ask for a set's exact area. It has a queue of its own, so no run waits for it."""
    services = await services.with_sources(request.sources)
    core = pick_core(request.core, services.catalog)
    report, members = await _look_up(request.extensions, services, core.id)
    figure = area_of(report, members)
    if figure and not figure.estimated:
        response.status_code = 200
    elif core.synthesis is None:
        reason = f"{core.name} is not synthesized, so a set's area is the sum of its units."
        raise HTTPException(409, reason)
    else:
        basis = basis_for(report, services.catalog, members)
        # The basis of a set with a plug-in's unit covers the units of all plug-ins.
        sources = request.sources if basis != basis_of(report) else None
        job = (basis, core.id, sorted(members), services.terms, sources)
        await services.send(await services.store(syntheses.submit, *job), SYNTHESES)
    return figure


@router.post("/area/{extensions}/cancel", responses=documented(404, 409))
async def cancel_synthesis(
    extensions: Name, services: ServicesWithSources, core: Name = DEFAULT_CORE
) -> Synthesis:
    """Cancel a set's synthesis, queued or running, for everyone who asked for it."""
    report, members = await _look_up([extensions], services, core)
    basis = basis_for(report, services.catalog, members)
    job = await services.store(syntheses.cancel, basis, report.core, sorted(members))
    if job is None:
        raise HTTPException(404, "No synthesis of this set has been asked of this server.")
    if job.status != Status.CANCELLED:
        raise HTTPException(409, f"The synthesis has already {job.status}, and stays as it is.")
    return job
