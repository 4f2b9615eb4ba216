"""Runs the simulator's process."""

import subprocess
import tempfile
from threading import Event

from isebench_worker.pipeline.errors import Cancelled, RunError


def run_harness(command: list[str], job: bytes, cancelled: Event | None = None) -> bytes:
    pipe = subprocess.PIPE
    # A file, because `communicate` stops feeding a pipe after its first time-out.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(job)
        stdin.seek(0)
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
        finally:
            process.kill()
    if process.returncode != 0:
        cause = (errors or output).decode(errors="replace").strip()[:500]
        raise RunError(f"The simulator stopped with status {process.returncode}. {cause}".strip())
    return output
