"""What the units for Keccak gain, and how much XKeccak slows the simulator."""

from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.figure import Figure
from benchmarks.simulator import timed
from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.simulate import simulate
from tools.tables.figures import measured

ROUNDS = 3


def measure(bench: Bench) -> list[Figure]:
    zbkb, xsha3 = (
        measured(algorithm="keccak-f1600", implementation="fast", extensions=[unit]).cycles
        for unit in ("zbkb", "xsha3")
    )
    gain = Figure(
        "Keccak-f[1600]: XSHA3's speed-up over Zbkb", zbkb / xsha3, "times", at_least=1.25
    )
    return [gain, *_simulator(bench)]


def _simulator(bench: Bench) -> list[Figure]:
    """Over the speed of SHAKE128 in software. All take turns, and each one's best counts."""
    shake = {"algorithm": "shake128", "payload": {"message_bytes": 16384}}
    rivals = {
        "enabled and idle": _run(bench, ["xkeccak"], 1, **shake),
        "in ML-KEM-768 decapsulation": _run(
            bench,
            ["xkeccak"],
            4,
            algorithm="ml-kem-768",
            operation="decaps",
            extensions=["xkeccak"],
        ),
        "in SLH-DSA key generation, its busiest use": _run(
            bench,
            ["xkeccak"],
            3,
            algorithm="slh-dsa-shake-128f",
            operation="keygen",
            extensions=["xkeccak"],
        ),
    }
    runs = (_run(bench, [], 1, **shake), *rivals.values())
    samples = [[timed(run) for run in runs] for _ in range(ROUNDS)]
    base, *speeds = (max(c / s for c, s in side) for side in zip(*samples, strict=True))
    return [
        Figure(f"Simulator's speed with XKeccak {name}", speed / base, "times", at_least=0.5)
        for name, speed in zip(rivals, speeds, strict=True)
    ]


def _run(bench: Bench, units: list[str], repeats: int, **request: Any) -> Callable[[], int]:
    """The chip has `units`. Each is repeated up to about 1.3 million cycles."""
    spec = resolve(RunRequest(implementation="fast", **request), bench.catalog)
    run = prepare(spec, bench.catalog, bench.settings.cache_dir)
    model = bench.models["ibex"]
    model.build(units)
    function = bench.catalog.algorithms[spec.algorithm].operations[spec.operation].function
    once = partial(simulate, model, run.firmware, function, run.job, extensions=units)
    return lambda: sum(once(max_cycles=10**8).total_cycles for _ in range(repeats))
