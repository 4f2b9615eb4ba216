"""Simulated cycles per CPU second: each core with all measurement on, and Ibex's own simulator."""

import re
import resource
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.simple_system import build_simple_system
from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.build.firmware import compile_firmware
from isebench_worker.build.job import lay_out
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.simulate import simulate
from isebench_worker.runner.process import call
from isebench_worker.runner.tools import CROSS

ROUNDS = 5
# Of Ibex's cycles a second.
TARGETS = {"picorv32": 1.0, "cv32e40x": 1 / 6}


def measure(bench: Bench) -> list[Figure]:
    return [*_ibex(bench), *beside_ibex(bench), _cva6(bench)]


def _ibex(bench: Bench) -> list[Figure]:
    """Software SHA-256 of 64 KiB, which both can run. They take turns; each one's best counts."""
    baselines = [build_simple_system(bench, level) for level in ("-Os", "-O2")]
    model = bench.models["ibex"]
    spec = resolve(RunRequest(algorithm="sha-256"), bench.catalog)
    firmware = compile_firmware(spec, bench.catalog, bench.settings.cache_dir)
    # The simple system has no data-independent timing, so neither run asks for it.
    message = {"message": bytes(range(256)) * 256}
    job = lay_out(firmware.image.address_of("job"), message, {"digest": 32}, False)

    units = _most_extensions(model)
    model.build(units)

    def ours() -> int:
        return simulate(
            model, firmware, "hash", job, extensions=units, max_cycles=10**8
        ).total_cycles

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        # It cannot be handed inputs, so it loads the same program and job as one memory image.
        call([f"{CROSS}objcopy", "-O", "binary", str(firmware.elf), "program.bin"], work)
        start = firmware.image.address_of("_start") - 0x80
        image = (work / "program.bin").read_bytes().ljust(job.address - start, b"\0") + job.memory
        words = (image[at : at + 4].ljust(4, b"\0")[::-1].hex() for at in range(0, len(image), 4))
        (work / "image.vmem").write_text("\n".join(words))

        def theirs(baseline: Path) -> int:
            log = call([str(baseline), "--meminit=ram,image.vmem", "+ibex_tracer_enable=0"], work)
            return int(re.findall(r"Executed cycles: *(\d+)", log)[0])

        rivals: list[Callable[[], int]] = [
            ours,
            *(partial(theirs, baseline) for baseline in baselines),
        ]
        samples = [[timed(rival) for rival in rivals] for _ in range(ROUNDS)]

    (our_cycles, _), (their_cycles, _), _ = samples[0]
    if abs(our_cycles - their_cycles) > 100:
        raise RuntimeError(
            f"The two ran {our_cycles:,} and {their_cycles:,} cycles: not one program"
        )
    our_speed, as_shipped, tuned = (
        max(c / s for c, s in side) / 1e6 for side in zip(*samples, strict=True)
    )
    return [
        Figure("Our simulator, all measurement on", our_speed, "Mcycles per CPU second"),
        Figure("Ibex's simple system as shipped, tracer off", as_shipped, "Mcycles per CPU second"),
        Figure("The same, recompiled at -O2", tuned, "Mcycles per CPU second"),
        Figure(
            "Ours over the simple system as shipped", our_speed / as_shipped, "times", at_least=4
        ),
        Figure("Ours over the simple system at -O2", our_speed / tuned, "times", at_least=4),
    ]


def beside_ibex(bench: Bench) -> list[Figure]:
    """The other 32-bit cores. All take turns, and each one's best counts."""
    models = [model for model in bench.models.values() if model.core.xlen == 32]
    runs = [_hashing(bench, model, message_bytes=65536) for model in models]
    samples = [[timed(run) for run in runs] for _ in range(ROUNDS)]
    best = (max(c / s for c, s in side) for side in zip(*samples, strict=True))
    speeds = dict(zip((model.core.id for model in models), best, strict=True))
    return [
        Figure(
            f"{bench.catalog.cores[core].name} over Ibex, in cycles a second",
            speed / speeds["ibex"],
            "times",
            at_least=TARGETS.get(core),
        )
        for core, speed in speeds.items()
        if core != "ibex"
    ]


def _cva6(bench: Bench) -> Figure:
    """Both passes count."""
    run = _hashing(bench, bench.models["cva6"], message_bytes=16384)
    speed = max(cycles / seconds for cycles, seconds in (timed(run) for _ in range(ROUNDS)))
    return Figure("CVA6, all measurement on", speed / 1000, "kcycles per CPU second", at_least=50)


def _hashing(bench: Bench, model: Simulator, message_bytes: int) -> Callable[[], int]:
    """SHA-256 with Zknh and Zbkb, so that the units have work, and every other that fits."""
    units, payload = _most_extensions(model), {"message_bytes": message_bytes}
    request = RunRequest(algorithm="sha-256", extensions=units, payload=payload, core=model.core.id)
    run = prepare(resolve(request, bench.catalog), bench.catalog, bench.settings.cache_dir)
    model.build(units)
    measure = partial(simulate, model, run.firmware, "hash", run.job, extensions=units)
    return lambda: measure(max_cycles=10**8).total_cycles


def _most_extensions(model: Simulator) -> list[str]:
    """Every one that conflicts with none before it."""
    chosen: list[str] = []
    for name in model.catalog.extensions:
        if not model.catalog.hardware.conflict([*chosen, name]):
            chosen.append(name)
    return chosen


def timed(run: Callable[[], int]) -> tuple[int, float]:
    """Cycles, and the CPU seconds of the whole process that simulated them."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    return run(), spent() - before
