"""The Celery worker of the synthesis queue. It is a process apart, so no run ever waits for it."""

from collections.abc import Callable
from threading import Event

from celery import Celery
from sqlalchemy import Engine

from isebench.catalog.catalog import Catalog
from isebench.catalog.user_sources import with_sources
from isebench.figures.area import AreaFigure, area_data, is_fresh
from isebench.figures.synthesis import basis_for
from isebench.figures.unit_energy import UnitEnergy, uncovered
from isebench.schema.errors import ManifestError
from isebench.settings import Settings
from isebench.store.work import leases, syntheses
from isebench.store.work.lanes import SYNTHESES
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.limits import TOOL_LIMITS, limited
from isebench_worker.service.consumer import create_consumer
from isebench_worker.service.lease import attempt
from isebench_worker.service.user_code import stored_sources
from isebench_worker.synthesis.area import synthesize_set
from isebench_worker.synthesis.library import load_library


def execute(
    job_id: str, catalog: Catalog, settings: Settings, engine: Engine, worker: str = ""
) -> None:
    with engine.begin() as connection:
        claim = syntheses.claim(connection, job_id, worker)
    if claim is None:
        return

    def work(lapsed: Event) -> AreaFigure | UnitEnergy | str:
        own = catalog
        try:
            with limited(TOOL_LIMITS, lapsed):
                if claim.sources:
                    own = with_sources(catalog, stored_sources(claim.sources, settings, engine))
                return (_calibrate if claim.kind == "energy" else _synthesize)(claim, own, settings)
        except (RunError, ManifestError) as error:
            return own.as_typed(str(error))

    attempt(
        engine,
        claim,
        work,
        failure=str,
        finish=lambda connection, outcome: syntheses.finish(connection, claim, outcome),
        renew=lambda connection: leases.renew(connection, claim),
    )


def _synthesize(claim: syntheses.Claim, catalog: Catalog, settings: Settings) -> AreaFigure:
    """The figure joins a table, so it must come from the same RTL and library as the rest."""
    data = area_data(catalog, claim.core, settings.calibration_dir)
    if basis_for(data, catalog, claim.extensions) != claim.basis or not is_fresh(data, catalog):
        raise RunError("This worker has other RTL or other area data than the API had.")
    if load_library(settings.cache_dir, settings.liberty).digest != data.library_digest:
        raise RunError(f"The area data is for {data.library}. Set ISEBENCH_LIBERTY to its file.")
    core = catalog.cores[claim.core]
    return synthesize_set(
        catalog, core, claim.extensions, settings.cache_dir, settings.liberty, data
    )


def _calibrate(claim: syntheses.Claim, catalog: Catalog, settings: Settings) -> UnitEnergy:
    # Imported here, since it loads SciPy, which no synthesis needs.
    from isebench_worker.synthesis.unit_calibration import calibrate_unit

    units = uncovered(catalog, claim.core, claim.extensions, settings.calibration_dir)
    if claim.basis not in units:
        raise RunError("This worker has other RTL or another energy model than the API had.")
    return calibrate_unit(catalog, catalog.cores[claim.core], units[claim.basis], settings)


def create_worker(current_catalog: Callable[[], Catalog], settings: Settings) -> Celery:
    def take(job_id: str, engine: Engine, worker: str) -> bool:
        execute(job_id, current_catalog(), settings, engine, worker)
        return False

    return create_consumer(settings, SYNTHESES, take)
