"""Exercises an instrumented simulator, so that the compiler can optimise it by its profile."""

import subprocess
from contextlib import suppress
from pathlib import Path

from isebench.domain.catalog import Catalog
from isebench.domain.errors import SpecError
from isebench.domain.manifests import Core
from isebench.domain.spec import RunRequest, resolve
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.units import UnitLibrary

# SHA-256 is left out, because the benchmark runs it.
_RUNS = (("aes-128-ccm", ""), ("aes-128-ccm", "zkne"), ("sha-512", ""), ("ascon-128", ""))
_MAX_CYCLES = 100_000


def train(simulator: Path, catalog: Catalog, core: Core, cache_dir: Path) -> None:
    """Only the simulator's speed depends on this, so firmware that fails is passed over."""
    for algorithm, extension in _RUNS:
        request = RunRequest(
            algorithm=algorithm, extensions=[extension], payload="ipv6", core=core.id
        )
        with suppress(RunError, SpecError):
            spec = resolve(request, catalog)
            run = prepare(spec, catalog, cache_dir)
            units = (UnitLibrary(catalog, u, cache_dir) for u in catalog.units(spec.extensions))
            entry = run.firmware.image.address_of(run.operation.function)
            arguments = [f"elf={run.firmware.elf}", f"entry={entry}", f"job={run.job.address}"]
            arguments += [
                f"max_cycles={_MAX_CYCLES}",
                "seed=0",
                *(f"unit={u.path()}" for u in units),
            ]
            subprocess.run([simulator, *arguments], input=run.job.memory, capture_output=True)
