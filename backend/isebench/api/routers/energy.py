"""The energy model that was fitted to gate-level simulation."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query

from isebench.api.dependencies import ServicesDep
from isebench.api.problems import documented
from isebench.catalog.requests.resolve import pick_core
from isebench.figures.energy_model import EnergyModel, find_model, why_no_model
from isebench.figures.technologies import choose_technology
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.limits import Name

router = APIRouter(tags=["area and energy"], responses=documented(422))


@router.get("/energy-model", responses=documented(404))
def get_energy_model(
    services: ServicesDep,
    core: Name = DEFAULT_CORE,
    technology: Annotated[
        Name | None, Query(description="The profile whose model is wanted. A process has its own.")
    ] = None,
) -> EnergyModel:
    """The fitted model, with every program that it was fitted to or validated on."""
    host = pick_core(core, services.catalog)
    profile = choose_technology(services.technologies, technology, {})
    folder = services.settings.calibration_dir
    if (model := find_model(host, folder)) is None:
        raise HTTPException(404, why_no_model(host))
    if profile.is_process and (model := find_model(host, folder, profile.id)) is None:
        command = f"isebench calibrate --core {host.id} --technology {profile.id}"
        raise HTTPException(404, f"{host.name} has no model in {profile.id} until `{command}`.")
    return model
