"""The time and memory that a thread allows the processes that it starts, and their cancellation."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event

from isebench_worker.runner.errors import RunError

_PRLIMIT = shutil.which("prlimit") or "prlimit"
# From the C++ library, the loader and GCC.
_OUT_OF_MEMORY = r"bad_alloc|failed to map segment|out of memory|memory exhausted|Cannot allocate"
# The limit on CPU time only ends a process that has outlived its worker.
_ORPHAN_SECONDS = 5


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory_mb: int
    adjustable: bool = True
    """Whether these come from the settings, which a message can then name."""

    @property
    def cpu_seconds(self) -> int:
        return self.seconds + _ORPHAN_SECONDS

    def wrap(self, command: Sequence[str]) -> list[str]:
        bounds = [f"--as={self.memory_mb << 20}", f"--cpu={self.cpu_seconds}"]
        return [_PRLIMIT, *bounds, "--core=0", "--", *command]

    def too_slow(self, what: str) -> RunError:
        advice = " Choose a smaller payload, or raise ISEBENCH_MAX_SECONDS." * self.adjustable
        return RunError(f"{what} was still running after {self.seconds:,} s, the limit.{advice}")

    def check_memory(self, what: str, printed: str) -> None:
        """Raise if a program that failed has printed that it met the limit."""
        if re.search(_OUT_OF_MEMORY, printed):
            advice = " Raise ISEBENCH_MAX_MEMORY_MB." * self.adjustable
            message = f"{what} needs more than {self.memory_mb:,} MB of memory, the limit.{advice}"
            raise RunError(message, log=printed)


TOOL_LIMITS = Limits(seconds=2 * 3600, memory_mb=32 * 1024, adjustable=False)
"""For work that outlasts a run, such as a simulator's build or a synthesis. They stop a runaway."""

_limits: ContextVar[Limits | None] = ContextVar("limits", default=None)
_cancellation: ContextVar[Event | None] = ContextVar("cancellation", default=None)


def current_limits() -> Limits | None:
    return _limits.get()


def current_cancellation() -> Event | None:
    return _cancellation.get()


@contextmanager
def limited(limits: Limits, cancelled: Event | None = None) -> Iterator[None]:
    """Holds for each process that this thread starts meanwhile. Setting `cancelled` ends it."""
    tokens = _limits.set(limits), _cancellation.set(cancelled)
    try:
        yield
    finally:
        _limits.reset(tokens[0])
        _cancellation.reset(tokens[1])
