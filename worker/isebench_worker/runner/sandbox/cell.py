"""One sandboxed process: how it is started, watched and ended."""

import os
import shutil
import signal
import stat
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from isebench_worker.runner.errors import RunError
from isebench_worker.runner.limits import Limits
from isebench_worker.runner.quarantine import OUTPUT_PREFIX
from isebench_worker.runner.sandbox import grants

PROGRAM = "confine"
FILTERS = {True: "tool.bpf", False: "alone.bpf"}
"""By whether the process may start others."""
MOST_ABI = 6
"""The last version of Landlock whose rights confine.c knows."""

DEFAULT_LIMITS = Limits(seconds=600, memory_mb=4096, adjustable=False)
"""Where the settings' limits do not hold: on the command line, and in a synthesis."""
MAX_PROCESSES = 16
MAX_FILES = 20_000
MAX_BUILD_BYTES = 256 * 2**20
MAX_TRACE_BYTES = 2 * 2**30
_NEARLY_FULL_BYTES = 16 * 2**20


class Cell:
    most_output = 16 * 2**20

    def __init__(
        self,
        launcher: Path,
        command: Sequence[str],
        cwd: Path | None,
        limits: Limits | None,
        may_fork: bool,
    ) -> None:
        """`launcher` is the folder with `PROGRAM` and `FILTERS`."""
        is_short = limits and (limits.adjustable or limits.seconds < DEFAULT_LIMITS.seconds)
        self.limits = limits if limits and is_short else DEFAULT_LIMITS
        self._folders = grants.writable(command, cwd) if command else []
        is_traced = any(f"/{OUTPUT_PREFIX}" in folder for folder in self._folders)
        self._most_bytes = MAX_TRACE_BYTES if is_traced else MAX_BUILD_BYTES
        bounds = (MOST_ABI, self.limits.memory_mb << 20, self.limits.cpu_seconds, self._most_bytes)
        self.command = [
            *(f"{launcher}/{name}" for name in (PROGRAM, FILTERS[may_fork])),
            *map(str, bounds),
            *(f"r:{path}" for path in (grants.readable(command, cwd) if command else ())),
            *(f"w:{path}" for path in (os.devnull, *self._folders)),
            "--",
            *([grants.program_of(command), *command[1:]] if command else []),
        ]
        temporary = next(iter(self._folders), None)
        self.environment = grants.environment(command, temporary) if command else {}

    def watch(self, leader: int, what: str) -> None:
        """Raise if the running process has passed a limit that the kernel does not hold."""
        if _group_size(leader) > MAX_PROCESSES:
            raise RunError(f"{what} started over {MAX_PROCESSES} processes, the limit.")
        self.check_files(what)

    def check_files(self, what: str) -> None:
        """Whoever reads the folders afterwards meets only plain files of a bounded size."""
        count = size = 0
        folders = list(self._folders)
        while folders:
            with suppress(FileNotFoundError), os.scandir(folders.pop()) as items:
                for item in items:
                    status = item.stat(follow_symlinks=False)
                    if stat.S_ISDIR(status.st_mode):
                        folders.append(item.path)
                    elif not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
                        raise RunError(f"{what} left {item.name}, which is not a plain file.")
                    count, size = count + 1, size + status.st_size
                    if count > MAX_FILES or size >= self._most_bytes:
                        raise RunError(
                            f"{what} wrote over {self._most_bytes >> 20:,} MiB or {MAX_FILES:,} "
                            "files, the limit."
                        )

    def disk_is_full(self) -> bool:
        """What the process prints is no evidence of that, since a user's text may be in it."""
        return any(shutil.disk_usage(each).free < _NEARLY_FULL_BYTES for each in self._folders)

    @staticmethod
    def end(leader: int) -> None:
        """It leads a process group, which none of its descendants can leave."""
        with suppress(ProcessLookupError):
            os.killpg(leader, signal.SIGKILL)


def _group_size(leader: int) -> int:
    count = 0
    for name in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):
            count += os.getpgid(int(name)) == leader
    return count
