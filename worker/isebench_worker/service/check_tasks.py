"""The check of a user's sources, as a job that the worker of runs takes between runs."""

import time
from threading import Event

from sqlalchemy import Engine

from isebench.schema.check import CheckStep
from isebench.store.work import checks
from isebench_worker.bench import Bench
from isebench_worker.pipeline.provenance import environment_digest
from isebench_worker.plugins.steps import check_sources
from isebench_worker.runner.cache import undisturbed
from isebench_worker.runner.errors import Cancelled, RunError
from isebench_worker.runner.limits import Limits, limited
from isebench_worker.service.lease import attempt
from isebench_worker.service.user_code import bench_for


def check_next(bench: Bench, engine: Engine, worker: str = "") -> bool:
    """Do the check whose turn it is. False if there is none."""
    with engine.begin() as connection:
        claim = checks.claim_next(connection, worker)
    if claim:
        _check(claim, bench, engine)
    return claim is not None


def _check(claim: checks.Claim, bench: Bench, engine: Engine) -> None:
    steps: list[CheckStep] = []
    settings, environment = bench.settings, environment_digest(bench.catalog, bench.calibrations)

    def work(lapsed: Event) -> str | None:
        """Why the check did not come to its end, if so."""
        deadline = time.monotonic() + settings.max_seconds
        try:
            with (
                limited(Limits(settings.max_seconds, settings.max_memory_mb), lapsed),
                undisturbed(),
            ):
                if claim.core not in bench.catalog.cores:
                    return f"This worker does not know {claim.core}."
                for step in check_sources(bench_for(claim.sources, bench, engine), claim.core):
                    steps.append(step)
                    if lapsed.is_set():
                        raise Cancelled
                    if time.monotonic() > deadline:
                        return f"The check was stopped after {settings.max_seconds:,} s, the limit."
        except RunError as error:
            return str(error)
        return None

    attempt(
        engine,
        claim,
        work,
        failure=str,
        finish=lambda connection, error: checks.finish(
            connection, claim, steps, error, environment
        ),
        renew=lambda connection: checks.renew(connection, claim, steps[:]),
    )
