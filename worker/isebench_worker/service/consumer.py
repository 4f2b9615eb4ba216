"""The Celery worker of one lane. It also reports that it is alive, sweeps, and watches itself."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from celery import Celery, bootsteps, signals
from celery.worker import state
from sqlalchemy import Engine, NullPool
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from isebench.logs import logger
from isebench.queue import Queue
from isebench.settings import Settings
from isebench.store.database import connect
from isebench.store.work import leases, workers
from isebench.store.work.lanes import CHECKS, LANES, Lane
from isebench_worker.runner.cache import trim_if_due
from isebench_worker.service.lease import TryAgain
from isebench_worker.service.user_code import refusal

# After a fault of its machine, a worker stands back, so that healthy ones get the work and a
# short fault does not use up the attempts of a whole queue.
_REST_SECONDS = 1
# Counted in heartbeats, not seconds: a loop that was held up had no chance to take a message.
_STALL_BEATS = 8
# A worker takes job after job for so long on one message, which costs about a tenth of a short run.
# Only between two messages can it shut down.
_SHIFT_SECONDS = 0.5

log = logger(__name__)


def sweep(engine: Engine, queue: Queue) -> None:
    """Send again the jobs whose worker has died, or whose message Redis has lost."""
    for lane in (*LANES, CHECKS):
        idle = queue.length(lane) == 0
        with engine.begin() as connection:
            abandoned = leases.release_abandoned(connection, lane)
            overdue = leases.take_overdue(connection, lane) if idle else []
        if abandoned:
            log.warning("jobs lost their worker and are queued again", jobs=abandoned)
        queue.wake([*abandoned, *overdue], lane)


def create_consumer(
    settings: Settings,
    lane: Lane,
    take: Callable[[str, Engine, str], bool],
    environment: Callable[[], str] = str,
) -> Celery:
    """`take` gets a message's job id, an engine and this worker's name, in a forked process.

    It tells whether to call it again, for another job.
    """
    queue = Queue(settings.redis_url)
    refusal(settings)  # Tries the sandbox once, for all the processes that are forked.
    # The parent keeps no connection open, so that the processes it forks inherit none.
    parent_engine = connect(settings, poolclass=NullPool)
    # A receiver of this signal keeps Celery from setting the log up its own way.
    signals.setup_logging.connect(lambda **_: None, weak=False)

    @cache
    def engine_of(_process_id: int) -> Engine:
        return connect(settings)

    @queue.celery.task(name=lane.task, bind=True)
    def consume(task: Any, job_id: str) -> None:
        end = time.monotonic() + _SHIFT_SECONDS
        try:
            while take(job_id, engine_of(os.getpid()), task.request.hostname):
                if time.monotonic() > end:
                    queue.send([job_id], lane)
                    break
        except TryAgain:
            queue.send([job_id], lane)
            time.sleep(_REST_SECONDS)
        except OperationalError as error:
            # The job is still queued, or its lease will lapse. Either way a sweep sends it again.
            log.warning("the database is unavailable", cause=str(error.orig))
            time.sleep(_REST_SECONDS)
        trim_if_due(settings.cache_dir, settings.max_cache_mb)

    class Presence(bootsteps.StartStopStep):
        """Runs only while the worker is connected to Redis, on the loop that takes its messages."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None
        accepted = 0
        idle_beats = 0

        def start(self, parent: Any) -> None:
            self.idle_beats = 0
            self.beat(parent.hostname)
            seconds = workers.HEARTBEAT.total_seconds()
            self.timer = parent.timer.call_repeatedly(seconds, self.beat, (parent.hostname,))

        def beat(self, name: str) -> None:
            try:
                if self.is_stalled(name):
                    self.give_up(name)
                with parent_engine.begin() as connection:
                    workers.announce(connection, name, environment(), lane, refusal(settings))
                sweep(parent_engine, queue)
            except SQLAlchemyError as error:
                self.idle_beats = 0
                log.warning("the database is unavailable", cause=str(getattr(error, "orig", error)))

        def is_stalled(self, name: str) -> bool:
            """Whether messages have long been waiting, while it took none and worked on none."""
            before, self.accepted = self.accepted, state.all_total_count[0]
            with parent_engine.connect() as connection:
                busy = (leases.is_busy(connection, each, name) for each in (lane, CHECKS))
                working = self.accepted > before or any(busy)
            self.idle_beats = 0 if working or not queue.length(lane) else self.idle_beats + 1
            return self.idle_beats >= _STALL_BEATS

        def give_up(self, name: str) -> None:
            """At once, since an orderly end would wait for whatever is stuck."""
            log.error("this worker has stopped consuming, and ends so that it is restarted")
            self.withdraw(name)
            os._exit(1)

        def stop(self, parent: Any) -> None:
            if self.timer:
                self.timer.cancel()
                self.timer = None
                self.withdraw(parent.hostname)

        shutdown = stop

        def withdraw(self, name: str) -> None:
            with suppress(SQLAlchemyError), parent_engine.begin() as connection:
                workers.withdraw(connection, name)

    queue.celery.steps["consumer"].add(Presence)
    return queue.celery
