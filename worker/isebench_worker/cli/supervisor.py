"""Starts the processes of `isebench up`, and makes sure that they end with it."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from isebench.domain.errors import SetupError

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 3


class Supervisor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = {**os.environ, **environment}
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, name: str, command: Sequence[str], pass_fds: Sequence[int] = ()) -> None:
        """In a process group of its own, so that Ctrl-C reaches only us and we choose the order."""
        self._children[name] = subprocess.Popen(
            command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            pass_fds=pass_fds,
            start_new_session=True,
            preexec_fn=_end_with_parent,
        )

    def check(self) -> None:
        for name, child in self._children.items():
            if (status := child.poll()) is not None:
                raise SetupError(
                    f"{name} stopped with status {status}, so the rest was stopped too."
                )

    def stop(self) -> None:
        """The last to start ends first. A run that is cut short is taken up at the next start."""
        for child in reversed(self._children.values()):
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()

    def watch(self) -> None:
        """Returns only by an exception: a child's end, or an interrupt."""
        while True:
            self.check()
            time.sleep(0.2)


def _end_with_parent() -> None:
    """Covers a parent that is killed outright."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
