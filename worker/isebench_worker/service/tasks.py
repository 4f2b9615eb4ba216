"""The worker of runs: takes one from the store, through the pipeline, and back."""

from collections.abc import Callable
from functools import partial
from threading import Event

from celery import Celery
from sqlalchemy import Engine

from isebench.schema.run import Outcome, Stage
from isebench.store.work import calibrations, jobs
from isebench.store.work.lanes import RUNS, Lane
from isebench_worker.bench import Bench
from isebench_worker.pipeline.provenance import environment_digest
from isebench_worker.runner.cache import undisturbed
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.limits import Limits, limited
from isebench_worker.service.check_tasks import check_next
from isebench_worker.service.consumer import create_consumer
from isebench_worker.service.lease import attempt
from isebench_worker.service.user_code import bench_for, stored_binary


def execute_next(lane: Lane, bench: Bench, engine: Engine, worker: str = "") -> bool:
    """Measure the run whose turn it is. False if none is queued."""
    with engine.begin() as connection:
        claim = jobs.claim_next(connection, lane, worker)
    if claim:
        measure_claim(claim, bench, engine)
    return claim is not None


def create_worker(current_bench: Callable[[], Bench], lane: Lane = RUNS) -> Celery:
    """`current_bench` is called for each run and each heartbeat, and is the only way to a bench."""

    def environment() -> str:
        bench = current_bench()
        return environment_digest(bench.catalog, bench.calibrations)

    def take(_run_id: str, engine: Engine, worker: str) -> bool:
        bench = current_bench()
        checked = lane == RUNS and check_next(bench, engine, worker)
        # A run follows each check, so that a queue of checks holds up none for long.
        return execute_next(lane, bench, engine, worker) or checked

    environment()  # Loads the calibrations once, for all the processes that are forked.
    return create_consumer(current_bench().settings, lane, take, environment)


def measure_claim(claim: jobs.Claim, bench: Bench, engine: Engine) -> None:
    stages, calibrated = [Stage.COMPILE], partial(calibrations.results, engine)

    def work(lapsed: Event) -> Outcome:
        limits = Limits(bench.settings.max_seconds, bench.settings.max_memory_mb)
        with limited(limits, lapsed), undisturbed():
            try:
                own = bench_for(claim.spec.sources, bench, engine)
                binary = stored_binary(claim.spec.binary, bench.settings, engine)
            except RunError as error:
                return Outcome(None, str(error), Stage.COMPILE, {})
            return own.run(claim.spec, stages.append, lapsed, binary=binary, calibrated=calibrated)

    attempt(
        engine,
        claim,
        work,
        failure=lambda error: Outcome(None, error, stages[-1], {}),
        finish=lambda connection, outcome: jobs.finish(connection, claim, outcome),
        renew=lambda connection: jobs.renew(connection, claim, stages[-1]),
    )
