"""Calibrates one unit of a plug-in beside a core's shipped model."""

from statistics import fmean

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench.figures.energy_model import IHP, find_model, is_fresh, why_no_model
from isebench.figures.speed import load_speed, still_true
from isebench.figures.unit_energy import UnitEnergy, UnitInProcess, UnitMapping
from isebench.settings import Settings
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.energy.unit import fit_unit, fit_unit_in_process
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.speed import SpeedSizer


def calibrate_unit(catalog: Catalog, core: Core, unit: Unit, settings: Settings) -> UnitEnergy:
    """Raises `RunError`. With IHP's cells, it is fitted and mapped for speed in those too."""
    if (model := find_model(core, settings.calibration_dir)) is None:
        raise RunError(why_no_model(core))
    if not is_fresh(model, catalog.host or catalog):
        raise RunError(
            f"The energy model of {core.name} was fitted to earlier RTL, so no unit can be fitted "
            "beside it. `isebench calibrate` renews it."
        )
    library = load_library(settings.cache_dir, settings.liberty)
    if library.digest != model.provenance.library_digest:
        name = model.provenance.library
        raise RunError(f"The energy model is for {name}. Set ISEBENCH_LIBERTY to its file.")
    cells = settings.ihp_liberty and load_library(settings.cache_dir, settings.ihp_liberty)
    processes = _in_process(catalog, core, unit, cells, settings) if cells else {}
    cost, points = fit_unit(catalog, core, unit, library, model, settings.cache_dir)
    errors = [point.error_percent for point in points if point.held_out]
    return UnitEnergy(
        unit=unit.id,
        library=library.name,
        cost=cost,
        programs=len(points),
        held_out=len(errors),
        mean_error_percent=round(fmean(errors), 2),
        worst_error_percent=round(max(errors), 2),
        processes=processes,
        mapping=_mapping(catalog, core, unit, cells, settings) if cells else None,
    )


def _in_process(
    catalog: Catalog, core: Core, unit: Unit, cells: Library, settings: Settings
) -> dict[str, UnitInProcess]:
    if (model := find_model(core, settings.calibration_dir, IHP)) is None:
        return {}
    if cells.digest != model.provenance.library_digest:
        raise RunError(
            f"ISEBENCH_IHP_LIBERTY is not the file that {IHP} was fitted to: "
            f"{model.provenance.library}, with the SHA-256 {model.provenance.library_digest}."
        )
    fit = fit_unit_in_process(catalog, core, unit, cells, model, settings.cache_dir)
    figures = {name: getattr(fit, name) for name in ("cost", "glitches", "leakage_uw", "clock_mhz")}
    return {IHP: UnitInProcess(model=model.version, **figures)}


def _mapping(
    catalog: Catalog, core: Core, unit: Unit, cells: Library, settings: Settings
) -> UnitMapping | None:
    data = still_true(load_speed(core.id, settings.calibration_dir), catalog)
    if data is None or data.library_digest != cells.digest:
        return None
    mapper = SpeedSizer(catalog, core, cells, settings.cache_dir)
    figure = mapper.figure(unit.extensions)
    return UnitMapping(library_digest=cells.digest, alone=mapper.unit(unit), figure=figure)
