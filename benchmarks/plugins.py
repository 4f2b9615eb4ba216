"""From an edit of a plug-in, or of a user's sources, to its result on a running server."""

import os
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from benchmarks.figure import Figure
from benchmarks.scratch import scratch
from isebench_worker.bench import Bench
from isebench_worker.build.units import precompiled
from isebench_worker.plugins.scaffold import scaffold
from isebench_worker.plugins.steps import check_sources
from isebench_worker.runner.process import run_process
from isebench_worker.runner.quarantine import work_folder
from tools.servers import stack

ROUNDS = 5
SPEC = {"algorithm": "chacha20-poly1305", "extensions": ["xmine"]}
EDITS = {"unit": ("ise_xmine.sv", 3), "firmware": ("chacha_step.h", 1)}
"""Each with its file, and its target in seconds."""


def measure(bench: Bench) -> list[Figure]:
    return [*_of_the_operator(bench), *_of_a_user(bench), *_processor_time(bench)]


def _of_the_operator(bench: Bench) -> list[Figure]:
    """An edit of the unit means Verilating, compiling and synthesizing it again."""
    with scratch(bench) as (data, environment):
        _, folder = scaffold("extension", "xmine", data / "plugins", bench.catalog)
        with (
            stack(data, f"--plugins={folder.parent}", environment=environment) as running,
            httpx.Client(base_url=running.url, timeout=90, trust_env=False) as client,
        ):
            digests = set()

            def seconds(edited: Path) -> float:
                start = time.perf_counter()
                edited.write_text(_edited(edited.read_text()))
                run = client.post("/api/v1/runs?wait=60", json=SPEC).json()
                result = run["result"]
                if not result or result["area"]["added_ge"] is None:
                    raise RuntimeError(f"A run gave no result, or no area: {run}")
                if (digest := result["provenance"]["plugins"]["xmine"]) in digests:
                    raise RuntimeError("An edit was missed")
                digests.add(digest)
                return time.perf_counter() - start

            unit = [seconds(folder / "ise_xmine.sv") for _ in range(ROUNDS)]
            firmware = [seconds(folder / "chacha_step.h") for _ in range(ROUNDS)]
    name = f"to a new result: slowest of {ROUNDS}"
    return [
        Figure(f"Edit of a plug-in's unit {name}", max(unit), "s", at_most=30),
        Figure(f"Edit of a plug-in's firmware {name}", max(firmware), "s", at_most=1),
    ]


def _of_a_user(bench: Bench) -> Iterator[Figure]:
    """As the playground does it: stored, checked and run in the sandbox, with a timing check."""
    with scratch(bench) as (data, environment):
        files = _template(bench, data)
        with (
            stack(data, environment=environment) as running,
            httpx.Client(base_url=f"{running.url}/api/v1", timeout=90, trust_env=False) as client,
        ):
            # Each process of the worker loads its code, and the header is precompiled.
            for _ in range(2):
                _trial(client, files, "ise_xmine.sv")
            for what, (name, target) in EDITS.items():
                checked, sized = zip(
                    *(_trial(client, files, name) for _ in range(ROUNDS)), strict=True
                )
                edit, of = f"Edit of a user's {what}", f"slowest of {ROUNDS}"
                yield Figure(f"{edit} to the checked result: {of}", max(checked), "s", target)
                if what == "unit":
                    yield Figure(f"{edit} to its area: {of}", max(sized), "s")


def _trial(client: httpx.Client, files: dict[str, str], edited: str) -> tuple[float, float]:
    """The seconds until the firmware's check and all runs have passed, and until the area."""
    files[edited] = _edited(files[edited])
    start, checked = time.perf_counter(), None
    stored = client.post("/sources", json={"files": files}).raise_for_status().json()
    trial = client.post(path := f"/sources/{stored['id']}/check", json={}).raise_for_status().json()
    while True:
        steps = trial["check"]["steps"]
        has_results = all(row["run"] and row["run"]["result"] for row in trial["rows"])
        if has_results and any(step["text"].startswith("verified") for step in steps):
            checked = checked or time.perf_counter() - start
        if trial["finished"]:
            break
        trial = client.get(path, params={"wait": 60, "after": trial["mark"]}).json()
    if not (checked and trial["check"]["passed"] and steps[-1]["added_ge"]):
        raise RuntimeError(f"A check failed, or gave no area: {trial}")
    return checked, time.perf_counter() - start


def _processor_time(bench: Bench) -> Iterator[Figure]:
    """These hold on a busy machine too."""
    precompiled(bench.settings.cache_dir)
    with work_folder(untrusted=False) as folder:
        files = _template(bench, folder)

    def check(edited: str) -> float:
        files[edited] = _edited(files[edited])
        start = _cpu_seconds()
        for step in check_sources(bench.with_sources({n: t.encode() for n, t in files.items()})):
            if not step.ok:
                raise RuntimeError(f"A check failed: {step}")
            if step.text.startswith("verified"):
                break
        return _cpu_seconds() - start

    def start_process(untrusted: bool, count: int = 200) -> float:
        with work_folder(untrusted) as work:
            start = _cpu_seconds()
            for _ in range(count):
                run_process(["true"], "true", cwd=work)
            return (_cpu_seconds() - start) / count * 1000

    check("ise_xmine.sv")
    for what, (name, _) in EDITS.items():
        middle = sorted(check(name) for _ in range(ROUNDS))[ROUNDS // 2]
        yield Figure(f"Check after an edit of a user's {what}: median CPU time", middle, "s")
    cost = start_process(untrusted=True) - start_process(untrusted=False)
    yield Figure("What the sandbox adds to a process: CPU time", cost, "ms")


def _edited(text: str) -> str:
    """A unit gets a new signal, since a comment alone would spare it the synthesis."""
    mark = secrets.token_hex()
    signal = f"  logic unused_{mark};\n  assign unused_{mark} = en_i;\nendmodule"
    return f"{text.replace('endmodule', signal)}// {mark}\n"


def _template(bench: Bench, within: Path) -> dict[str, str]:
    _, folder = scaffold("extension", "xmine", within / "template", bench.catalog)
    return {path.name: path.read_text() for path in folder.iterdir()}


def _cpu_seconds() -> float:
    """Of this process, and of those that it has waited for."""
    return sum(os.times()[:4])
