"""From Ctrl+Enter after an edit in the playground to the painted result, in Chromium."""

import json
import statistics
import subprocess
import sys

from benchmarks.figure import Figure
from benchmarks.scratch import scratch
from isebench import resources
from isebench_worker.bench import Bench
from tools.servers import stack

ROUNDS = 7
TARGETS = {"firmware": 1, "unit": 3}
"""In seconds, to the result."""
MOMENTS = {
    "result": "the cycles and the timing verdict",
    "area": "the estimated area",
    "checked": "the end of the check",
}


def measure(bench: Bench) -> list[Figure]:
    """The exact syntheses that the page asks for run meanwhile, as they would for a user."""
    with scratch(bench) as (data, environment), stack(data, environment=environment) as running:
        output = data / "timings.json"
        npm = [sys.executable, str(resources.ROOT / "tools/frontend.py"), "npm"]
        arguments = [str(output), running.url, str(ROUNDS)]
        subprocess.run([*npm, "run", "--silent", "benchmark:play", "--", *arguments], check=True)
        measured = json.loads(output.read_text())
    return [
        Figure(
            f"Playground, from an edit of the {what} to {name}: median of {ROUNDS}",
            statistics.median(each[moment] for each in measured[what]) / 1000,
            "s",
            target if moment == "result" else None,
        )
        for what, target in TARGETS.items()
        for moment, name in MOMENTS.items()
    ]
