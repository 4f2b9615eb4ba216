"""The Celery worker of the synthesis queue. It is a process apart, so no run ever waits for it."""

import logging

from celery import Celery
from sqlalchemy import Engine

from isebench.domain.area import AreaFigure, is_fresh, load_area
from isebench.domain.catalog import Catalog
from isebench.domain.synthesis import basis_of
from isebench.queue import SYNTHESES, Queue
from isebench.settings import Settings
from isebench.store import syntheses
from isebench.store.database import connect
from isebench_worker.lease import leased
from isebench_worker.pipeline.errors import RunError
from isebench_worker.synthesis.area import synthesize_set
from isebench_worker.synthesis.library import load_library

log = logging.getLogger(__name__)


def execute(job_id: str, catalog: Catalog, settings: Settings, engine: Engine) -> None:
    with engine.begin() as connection:
        claim = syntheses.claim(connection, job_id)
    if claim is None:
        return
    outcome: AreaFigure | str
    with leased(engine, lambda connection: syntheses.renew(connection, claim), 2):
        try:
            outcome = _synthesize(claim, catalog, settings)
        except RunError as error:
            outcome = str(error)
        except Exception as error:
            log.exception("Synthesis %s met an unexpected error", job_id)
            outcome = f"The worker failed: {type(error).__name__}: {error}"
    with engine.begin() as connection:
        syntheses.finish(connection, claim, outcome)


def _synthesize(claim: syntheses.Claim, catalog: Catalog, settings: Settings) -> AreaFigure:
    """The figure joins a table, so it must come from the same RTL and library as the rest."""
    data = load_area(claim.core, settings.calibration_dir)
    if basis_of(data) != claim.basis or not is_fresh(data, catalog):
        raise RunError("This worker has other RTL or other area data than the API.")
    if load_library(settings.cache_dir, settings.liberty).digest != data.library_digest:
        raise RunError(f"The area data is for {data.library}. Set ISEBENCH_LIBERTY to its file.")
    core = catalog.cores[claim.core]
    return synthesize_set(catalog, core, claim.extensions, settings.cache_dir, settings.liberty)


def create_worker(catalog: Catalog, settings: Settings) -> Celery:
    """For the solo pool, which forks nothing, so one engine serves."""
    celery, engine = Queue(settings.redis_url).celery, connect(settings)

    @celery.task(name=SYNTHESES.task)
    def synthesize(job_id: str) -> None:
        execute(job_id, catalog, settings, engine)

    return celery
