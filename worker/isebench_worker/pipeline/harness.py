"""Runs the simulator's process."""

import subprocess
import tempfile
import time
from threading import Event

from isebench_worker.pipeline.errors import Cancelled, RunError
from isebench_worker.pipeline.limits import current_limits
from isebench_worker.pipeline.tools import check_machine

_WHAT = "The simulator"


def run_harness(command: list[str], job: bytes, cancelled: Event | None = None) -> bytes:
    pipe, limits, start = subprocess.PIPE, current_limits(), time.monotonic()
    # A file, because `communicate` stops feeding a pipe after its first time-out.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(job)
        stdin.seek(0)
        command = limits.wrap(command) if limits else command
        process = subprocess.Popen(command, stdin=stdin, stdout=pipe, stderr=pipe)
    with process:
        try:
            while True:
                try:
                    output, errors = process.communicate(timeout=0.1)
                    break
                except subprocess.TimeoutExpired:
                    if cancelled and cancelled.is_set():
                        raise Cancelled from None
                    if limits and time.monotonic() - start > limits.seconds:
                        raise limits.too_slow(_WHAT) from None
        finally:
            process.kill()
    if process.returncode != 0:
        cause = (errors or output).decode(errors="replace").strip()[:500]
        check_machine(_WHAT, process.returncode, errors.decode(errors="replace"))
        if limits:
            limits.check_memory(_WHAT, cause)
        raise RunError(f"{_WHAT} stopped with status {process.returncode}. {cause}".strip())
    return output
