"""Makes the optimised simulators at low priority, while quick builds answer the runs."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread, get_native_id

from isebench.logs import logger
from isebench_worker.bench import Bench
from isebench_worker.build.progress import watch_builds
from isebench_worker.build.units import precompiled
from isebench_worker.commands.progress import everyday_simulators, missing_units
from isebench_worker.commands.supervisor import end_with_parent
from isebench_worker.runner.errors import Cancelled, RunError

# About a tenth of a busy processor, so that a long queue does not put the build off for good.
_NICENESS = 10

log = logger(__name__)


def build_beside_worker(bench: Bench) -> None:
    """Returns at once. Builds the quick simulators, the optimised ones, and then the units."""
    if all(m.is_optimised() and not missing_units(m) for m in everyday_simulators(bench)):
        return
    # A process, since the worker is about to fork, and a fork inherits what a thread has locked.
    builder = multiprocessing.get_context("fork").Process(target=_build, args=[bench], daemon=True)
    builder.start()
    Thread(target=builder.join, daemon=True).start()


def _build(bench: Bench) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        # An exception ends the compilers and removes their files.
        signal.signal(number, lambda *_: sys.exit())
    end_with_parent()
    simulators = everyday_simulators(bench)
    try:
        for simulator in simulators:
            simulator.executable()
        os.nice(_NICENESS)
        for simulator in simulators:
            simulator.optimise()
        watch_builds(None)  # Nobody has asked for these units yet.
        for simulator in simulators:
            for library in missing_units(simulator):
                library.path()
        # So that the first edit of a unit is as quick as the next.
        precompiled(bench.settings.cache_dir)
    except (RunError, OSError) as error:
        log.warning("a build ahead of the runs failed", cause=str(error))


@contextmanager
def optimising(bench: Bench) -> Iterator[None]:
    """For a command that may take long. A build that is unfinished at its end is given up."""
    ended = Event()

    def optimise() -> None:
        # On Linux this holds for the one thread, and the processes that it starts.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), _NICENESS)
        with suppress(Cancelled, RunError, OSError):
            for simulator in everyday_simulators(bench):
                simulator.optimise(ended)

    builder = Thread(target=optimise)
    builder.start()
    try:
        yield
    finally:
        ended.set()
        builder.join()
