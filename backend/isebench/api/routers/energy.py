"""The energy model that was fitted to gate-level simulation."""

from fastapi import APIRouter, HTTPException

from isebench.api.dependencies import ServicesDep
from isebench.api.problems import documented
from isebench.catalog.requests.resolve import pick_core
from isebench.figures.energy_model import EnergyModel, find_model, why_no_model
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.limits import Name

router = APIRouter(tags=["area and energy"], responses=documented(422))


@router.get("/energy-model", responses=documented(404))
def get_energy_model(services: ServicesDep, core: Name = DEFAULT_CORE) -> EnergyModel:
    """The fitted model, with every program that it was fitted to or validated on."""
    host = pick_core(core, services.catalog)
    if (model := find_model(host, services.settings.calibration_dir)) is None:
        raise HTTPException(404, why_no_model(host))
    return model
