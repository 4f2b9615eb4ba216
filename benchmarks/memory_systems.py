"""What the model of flash costs the simulator: against the release's, and against ideal memory."""

import json
import os
import subprocess
from functools import partial

from benchmarks.figure import Figure
from benchmarks.release import release
from benchmarks.simulator import timed
from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.runner.process import run_harness

ROUNDS = 9

_ITS_SIMULATOR = (
    "from isebench_worker.pipeline.bench import Bench\n"
    "print(Bench.create().models['ibex'].executable())"
)
_CACHED = ["wait_states=3", "line_bytes=16", "prefetch=1", "cache_bytes=4096", "tables=flash"]


def measure(bench: Bench) -> list[Figure]:
    """Software AES-128-CCM of 16 KiB, whose tables are in flash too. Each best round counts."""
    old = release()
    asked = [str(old.python), "-P", "-c", _ITS_SIMULATOR]
    released = subprocess.check_output(asked, env=os.environ | old.environment, text=True).strip()
    spec = resolve(RunRequest(algorithm="aes-128-ccm", payload=16384), bench.catalog)
    run = prepare(spec, bench.catalog, bench.settings.cache_dir)
    entry = run.firmware.image.address_of(run.operation.function)
    arguments = [f"elf={run.firmware.elf}", f"entry={entry}", f"job={run.job.address}", "seed=0"]

    def cycles(simulator: object, *memory: str) -> int:
        command = [str(simulator), *arguments, "max_cycles=100000000", *memory]
        return int(json.loads(run_harness(command, run.job.memory))["total_cycles"])

    ours = bench.models["ibex"].executable()
    rivals = [partial(cycles, released), partial(cycles, ours), partial(cycles, ours, *_CACHED)]
    samples = [[timed(rival) for rival in rivals] for _ in range(ROUNDS)]
    before, ideal, cached = (max(c / s for c, s in side) for side in zip(*samples, strict=True))
    return [
        Figure(
            "Simulated cycles a second on ideal memory, over the release's",
            ideal / before,
            "times",
            at_least=0.95,
        ),
        Figure(
            "Simulated cycles a second with flash and a cache, over the release's",
            cached / before,
            "times",
            at_least=0.75,
        ),
    ]
