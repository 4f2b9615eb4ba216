"""The time and memory that a worker allows the compiler and the simulator of one run."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from isebench_worker.pipeline.errors import RunError

# From the C++ library, the loader and GCC.
_OUT_OF_MEMORY = r"bad_alloc|failed to map segment|out of memory|memory exhausted|Cannot allocate"
# The limit on CPU time only ends a process that has outlived its worker.
_ORPHAN_SECONDS = 5


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory_mb: int

    def wrap(self, command: Sequence[str]) -> list[str]:
        bounds = [f"--as={self.memory_mb << 20}", f"--cpu={self.seconds + _ORPHAN_SECONDS}"]
        return ["prlimit", *bounds, "--core=0", "--", *command]

    def too_slow(self, what: str) -> RunError:
        return RunError(
            f"{what} was still running after {self.seconds:,} s, the limit. "
            "Choose a smaller payload, or raise ISEBENCH_MAX_SECONDS."
        )

    def check_memory(self, what: str, printed: str) -> None:
        """Raise if a program that failed has printed that it met the limit."""
        if re.search(_OUT_OF_MEMORY, printed):
            raise RunError(
                f"{what} needs more than {self.memory_mb:,} MB of memory, the limit. "
                "Raise ISEBENCH_MAX_MEMORY_MB.",
                log=printed,
            )


_current: ContextVar[Limits | None] = ContextVar("limits", default=None)


def current_limits() -> Limits | None:
    return _current.get()


@contextmanager
def limited(limits: Limits) -> Iterator[None]:
    """Holds for each compiler and simulator that this thread starts meanwhile."""
    token = _current.set(limits)
    try:
        yield
    finally:
        _current.reset(token)
