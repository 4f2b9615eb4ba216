"""Advice for five symmetric items over the whole catalog, through HTTP, Redis and Celery."""

import statistics
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.figure import Figure
from benchmarks.scratch import scratch
from isebench_worker.bench import Bench
from tools.servers import family, stack, wait_until

WORKLOAD = [
    {"algorithm": "aes-128-ccm", "payload": "zigbee", "count": 5000},
    {"algorithm": "aes-128-cmac", "payload": "ble", "count": 200},
    {"algorithm": "sha-256", "payload": "ipv6", "count": 100},
    {"algorithm": "ascon-aead128", "payload": "zigbee", "count": 1000},
    {"algorithm": "chacha20-poly1305", "payload": "ipv6", "count": 50},
]
WITH_GCM = [
    WORKLOAD[0],
    {"algorithm": "aes-128-gcm", "payload": "ble", "count": 200},
    *WORKLOAD[2:],
]
"""The hardest of its kind: GCM pairs every variant of AES with every variant of GHASH."""
BUDGETS = (300, 600, 1000, 1400, 2600, 3500, 5000, None)


def measure(bench: Bench) -> list[Figure]:
    """No style is fixed. In the first two, no firmware has been compiled either."""
    with scratch(bench) as place:
        figures = _measure(WORKLOAD, "five symmetric items, nothing compiled", *place)
    with scratch(bench) as (data, environment):
        name = "five with AES-GCM"
        figures += _measure(WITH_GCM, f"{name}, nothing compiled", data, environment)[:2]
        figures += _measure(WITH_GCM, f"{name}, firmware cached", data / "empty", environment)
    return figures


def _measure(
    items: list[dict[str, Any]], what: str, data: Path, environment: dict[str, str]
) -> list[Figure]:
    """From an empty database."""
    with (
        stack(data, environment=environment) as running,
        httpx.Client(base_url=running.url, timeout=90, trust_env=False) as client,
    ):
        wait_until(lambda: client.get("/readyz").is_success, "the workers")

        def ask(workload: list[dict[str, Any]], budget: int | None) -> tuple[float, int]:
            """The seconds to the final answer, and its number of runs."""
            request = {"workload": workload, "budget_ge": budget, "synthesize": False}
            start = time.perf_counter()
            advice = client.post("/api/v1/advice?wait=60", json=request).json()
            while advice.get("status") in ("queued", "running"):
                advice = client.get(f"/api/v1/advice/{advice['id']}?wait=60").json()
            if advice.get("status") != "succeeded" or any(r["left_out"] for r in advice["runs"]):
                raise RuntimeError(f"The advice, or one of its runs, failed: {advice}")
            return time.perf_counter() - start, len(advice["runs"])

        before = _processor_seconds(running.process.pid)
        first, runs = ask(items, 2000)
        processor = _processor_seconds(running.process.pid) - before
        counts = [
            ask([{**item, "count": 10 ** ((turn + i) % 5)} for i, item in enumerate(items)], 2000)
            for turn in range(5)
        ]
        budgets = [ask(items, budget) for budget in BUDGETS]

    def change(of: str, samples: list[tuple[float, int]]) -> list[Figure]:
        """A change that picks another chip includes running that with exactly its units."""
        name, seconds = f"Advice, {what}, then a change of {of}", [each for each, _ in samples]
        return [
            Figure(f"{name}: median of {len(seconds)}", statistics.median(seconds), "s", 0.3),
            Figure(f"{name}: slowest", max(seconds), "s", 0.3),
        ]

    name = f"Advice, {what}, no run stored ({runs} runs)"
    return [
        Figure(name, first, "s", at_most=15),
        Figure(f"{name}: processor time of the whole server", processor, "s"),
        *change("counts", counts),
        *change("budget", budgets),
    ]


def _processor_seconds(root: int) -> float:
    """With the tools that have ended."""
    total = 0.0
    for process in family(root):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total
