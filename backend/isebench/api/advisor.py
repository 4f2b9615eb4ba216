"""Takes unfinished advice a step further whenever its runs are finished.

Every API process does this for all advice, whoever asks or does not. The database holds all the
state, and lets only one process record each step, so any process can start or stop at any time.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from threading import Lock

from anyio import CapacityLimiter
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from isebench.api.dependencies import Services
from isebench.catalog.catalog import Catalog
from isebench.figures.advice.answer import advise
from isebench.figures.advice.exact import wanted_synthesis
from isebench.figures.advice.measured import Measured, measured
from isebench.figures.advice.question import Question, pose
from isebench.logs import logger
from isebench.queue import SYNTHESES
from isebench.schema.advice import AdviceRequest
from isebench.schema.errors import SpecError
from isebench.schema.run import Status
from isebench.schema.technology import Technology
from isebench.store import advice, comparisons
from isebench.store.advice import Due
from isebench.store.rows import baseline_digest, to_run, with_results
from isebench.store.work import calibrations
from isebench.store.work.admission import QueueFull, UserCodeRefused

_THREADS = 2
_IDLE_SECONDS = 1
_REST_SECONDS = 2
_MOST_STEPS = 100
"""Two is usual: one to choose a chip, and one to confirm it."""
_KEPT_RUNS = 4096
_RESULTS_AT_ONCE = 64

log = logger(__name__)


class _Measurements:
    """Reads each result once, so that a question with other counts needs none of them again."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, Technology], Measured] = OrderedDict()
        self._lock = Lock()

    def of(self, connection: Connection, comparison_id: str, price: Technology) -> list[Measured]:
        rows = comparisons.members(connection, comparison_id)
        rows = [row for row in rows if Status(row.status).finished]
        with self._lock:
            found = {row.id: run for row in rows if (run := self._kept.get((row.id, price)))}
        new = [row for row in rows if row.id not in found]
        for start in range(0, len(new), _RESULTS_AT_ONCE):
            for row in with_results(connection, new[start : start + _RESULTS_AT_ONCE]):
                found[row.id] = measured(to_run(row), price, baseline_digest(row))
        with self._lock:
            self._kept.update(((row.id, price), found[row.id]) for row in new)
            while len(self._kept) > _KEPT_RUNS:
                self._kept.popitem(last=False)
        return [found[row.id] for row in rows]


async def posed(services: Services, request: AdviceRequest) -> Question:
    settings, catalog = services.settings, (await services.with_sources(request.sources)).catalog
    calibrated = partial(calibrations.results, services.engine)
    return await services.compute(
        pose, request, catalog, settings.calibration_dir, settings.max_cycles, calibrated
    )


class Advisor:
    def __init__(self, services: Services, current_catalog: Callable[[], Catalog]) -> None:
        self._services = replace(services, threads=CapacityLimiter(_THREADS))
        self._current_catalog = current_catalog
        self._measurements = _Measurements()
        self._steps: dict[str, asyncio.Task[None]] = {}
        self._nudged, self._nudged_at = asyncio.Event(), 0.0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            tasks = [watching, *self._steps.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def nudge(self) -> None:
        """Runs have been queued, and most take milliseconds, so look often for a while."""
        self._nudged_at = time.monotonic()
        self._nudged.set()

    def start(self, advice_id: str, question: Question | None = None) -> asyncio.Task[None]:
        """Take the steps that need no new run. The task ends at once if a run is unfinished."""
        if advice_id not in self._steps:
            task = self._steps[advice_id] = asyncio.create_task(self._advance(advice_id, question))
            task.add_done_callback(lambda _: self._steps.pop(advice_id))
        return self._steps[advice_id]

    async def _watch(self) -> None:
        while True:
            pending: dict[str, bool] = {}
            # Requests and the probes already say when the database is unavailable.
            with suppress(SQLAlchemyError):
                pending = await self._services.store(advice.pending)
            for advice_id in (each for each, waits in pending.items() if not waits):
                self.start(advice_id)
            pause = min(0.01 + (time.monotonic() - self._nudged_at) / 20, 0.2)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nudged.wait(), pause if pending else _IDLE_SECONDS)
            self._nudged.clear()

    async def _advance(self, advice_id: str, question: Question | None) -> None:
        try:
            while taken := await self._services.store(advice.due, advice_id):
                await self._step_or_fail(taken, question)
        except (SQLAlchemyError, QueueFull) as error:
            log.warning(
                "advice has to wait", id=advice_id, cause=str(getattr(error, "orig", error))
            )
            await asyncio.sleep(_REST_SECONDS)
        self.nudge()

    async def _step_or_fail(self, taken: Due, question: Question | None) -> None:
        try:
            await self._step(taken, question)
            return
        except (SQLAlchemyError, QueueFull):
            raise
        except (SpecError, UserCodeRefused) as error:
            cause = str(error)
        except Exception:
            log.exception("advice met an error", id=taken.id)
            cause = "ISEbench met an error of its own. The server's log has the details."
        await self._services.store(advice.fail, taken, cause)

    async def _step(self, taken: Due, question: Question | None) -> None:
        if taken.steps >= _MOST_STEPS:
            raise SpecError("workload", f"No chip was confirmed in {_MOST_STEPS} rounds of runs.")
        catalog = question.catalog if question else self._current_catalog()
        services = replace(self._services, catalog=catalog, client=taken.client)
        question = question or await posed(services, AdviceRequest(**taken.request))
        runs = await services.store(self._measurements.of, taken.comparison_id, question.technology)
        exact = await services.store(advice.exact_areas, question)
        step = await services.compute(advise, question, runs, exact)
        wanted = None if step.missing else wanted_synthesis(question, step.answer)
        synthesize = question.request.synthesize
        if new := await services.store(
            advice.record, taken, step, wanted, synthesize, services.terms
        ):
            await services.wake(new.runs)
            await services.send(new.syntheses, SYNTHESES)
