"""The Celery worker: takes a run from the store, through the pipeline, and back."""

import logging
import os
from contextlib import suppress
from functools import cache
from threading import Event, Thread
from typing import Any

from celery import Celery, bootsteps
from sqlalchemy import Engine, NullPool
from sqlalchemy.exc import SQLAlchemyError

from isebench.domain.run import Outcome, Stage
from isebench.queue import RUN_TASK, Queue
from isebench.store import jobs, workers
from isebench.store.database import connect
from isebench_worker.pipeline.bench import Bench
from isebench_worker.pipeline.errors import Cancelled
from isebench_worker.pipeline.provenance import environment_digest

log = logging.getLogger(__name__)


class Lease(Thread):
    """Keeps a claim alive while a run lasts, reports its stage, and notices a cancellation."""

    def __init__(self, engine: Engine, claim: jobs.Claim) -> None:
        super().__init__(daemon=True)
        self._engine, self._claim = engine, claim
        self._stage = Stage.COMPILE
        self.lapsed, self.ended = Event(), Event()

    def enter(self, stage: Stage) -> None:
        self._stage = stage

    def run(self) -> None:
        while not self.ended.wait(0.25):
            try:
                with self._engine.begin() as connection:
                    if not jobs.renew(connection, self._claim, self._stage):
                        self.lapsed.set()
            except SQLAlchemyError as error:
                log.warning("Could not renew the lease of run %s: %s", self._claim.run_id, error)


def execute(run_id: str, bench: Bench, engine: Engine) -> None:
    with engine.begin() as connection:
        claim = jobs.claim(connection, run_id)
    if claim is None:
        return  # Cancelled, or the message is a repeat.
    lease = Lease(engine, claim)
    lease.start()
    try:
        outcome = bench.run(claim.spec, lease.enter, lease.lapsed)
    except Cancelled:
        return
    except Exception as error:
        log.exception("Run %s met an unexpected error", run_id)
        outcome = Outcome(None, f"The worker failed: {type(error).__name__}: {error}", None, {})
    finally:
        lease.ended.set()
    with engine.begin() as connection:
        jobs.finish(connection, claim, outcome)


def sweep(engine: Engine, queue: Queue) -> None:
    """Send again the runs whose worker has died, or whose message Redis has lost."""
    idle = queue.length() == 0
    with engine.begin() as connection:
        run_ids = jobs.release_abandoned(connection) + (
            jobs.take_overdue(connection) if idle else []
        )
    queue.send(run_ids)


def create_worker(bench: Bench) -> Celery:
    queue = Queue(bench.settings.redis_url)
    environment = environment_digest(bench.catalog)
    # The parent keeps no connection open, so that the processes it forks inherit none.
    parent_engine = connect(bench.settings, poolclass=NullPool)

    @cache
    def engine_of(_process_id: int) -> Engine:
        return connect(bench.settings)

    @queue.celery.task(name=RUN_TASK)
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
