"""The Celery worker: takes a run from the store, through the pipeline, and back."""

import logging
import os
from contextlib import suppress
from functools import cache
from typing import Any

from celery import Celery, bootsteps
from sqlalchemy import Engine, NullPool
from sqlalchemy.exc import SQLAlchemyError

from isebench.domain.run import Outcome, Stage
from isebench.queue import RUNS, SYNTHESES, Queue
from isebench.store import jobs, tables, workers
from isebench.store.database import connect
from isebench_worker.lease import leased
from isebench_worker.pipeline.bench import Bench
from isebench_worker.pipeline.errors import Cancelled
from isebench_worker.pipeline.provenance import environment_digest

log = logging.getLogger(__name__)


def execute(run_id: str, bench: Bench, engine: Engine) -> None:
    with engine.begin() as connection:
        claim = jobs.claim(connection, run_id)
    if claim is None:
        return  # Cancelled, or the message is a repeat.
    stages = [Stage.COMPILE]
    # Renewing also reports the stage and notices a cancellation, so it is frequent.
    with leased(
        engine, lambda connection: jobs.renew(connection, claim, stages[-1]), 0.25
    ) as lapsed:
        try:
            outcome = bench.run(claim.spec, stages.append, lapsed)
        except Cancelled:
            return
        except Exception as error:
            log.exception("Run %s met an unexpected error", run_id)
            outcome = Outcome(None, f"The worker failed: {type(error).__name__}: {error}", None, {})
    with engine.begin() as connection:
        jobs.finish(connection, claim, outcome)


def sweep(engine: Engine, queue: Queue) -> None:
    """Send again the jobs whose worker has died, or whose message Redis has lost."""
    for lane, table in ((RUNS, tables.runs), (SYNTHESES, tables.syntheses)):
        idle = queue.length(lane) == 0
        with engine.begin() as connection:
            ids = jobs.release_abandoned(connection, table)
            if idle:
                ids += jobs.take_overdue(connection, table)
        queue.send(ids, lane)


def create_worker(bench: Bench) -> Celery:
    queue = Queue(bench.settings.redis_url)
    environment = environment_digest(bench.catalog, bench.calibrations)
    # The parent keeps no connection open, so that the processes it forks inherit none.
    parent_engine = connect(bench.settings, poolclass=NullPool)

    @cache
    def engine_of(_process_id: int) -> Engine:
        return connect(bench.settings)

    @queue.celery.task(name=RUNS.task)
    def run(run_id: str) -> None:
        execute(run_id, bench, engine_of(os.getpid()))

    class Presence(bootsteps.StartStopStep):
        """Runs only while the worker is connected to Redis, on the loop that takes its messages."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None

        def start(self, parent: Any) -> None:
            self.beat(parent.hostname)
            seconds = workers.HEARTBEAT.total_seconds()
            self.timer = parent.timer.call_repeatedly(seconds, self.beat, (parent.hostname,))

        def beat(self, name: str) -> None:
            try:
                with parent_engine.begin() as connection:
                    workers.announce(connection, name, environment)
                sweep(parent_engine, queue)
            except SQLAlchemyError as error:
                log.warning("The database is unavailable: %s", error)

        def stop(self, parent: Any) -> None:
            if self.timer:
                self.timer.cancel()
                self.timer = None
                with suppress(SQLAlchemyError), parent_engine.begin() as connection:
                    workers.withdraw(connection, parent.hostname)

        shutdown = stop

    queue.celery.steps["consumer"].add(Presence)
    return queue.celery
