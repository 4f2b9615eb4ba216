"""Exercises an instrumented simulator, so that the compiler can optimise it by its profile."""

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from isebench.domain.catalog import Catalog
from isebench.domain.combinations import offered
from isebench.domain.kinds import size_name
from isebench.domain.manifests import Core
from isebench.domain.payload import resolve_sizes
from isebench.domain.spec import RunSpec
from isebench_worker.pipeline.compile import compile_firmware
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.job import lay_out

# Between them they use every shipped unit. SHA-256 is left out, because the benchmark runs it.
_ALGORITHMS = ("aes-128-ccm", "sha-512", "ascon-128")
_ALL_UNITS = 2**64 - 1
_MAX_CYCLES = 100_000


def train(simulator: Path, catalog: Catalog, core: Core, cache_dir: Path) -> None:
    """Only the simulator's speed depends on this, so firmware that fails is passed over."""
    for spec in _specs(catalog, core):
        algorithm = catalog.algorithms[spec.algorithm]
        operation = algorithm.operations[spec.operation]
        sizes = resolve_sizes(algorithm, operation, spec.payload, {})
        with suppress(RunError):
            firmware = compile_firmware(spec, catalog, cache_dir)
            entry, address = map(firmware.image.address_of, (operation.function, "job"))
            inputs = {name: bytes(sizes[size_name(name)]) for name in operation.inputs}
            outputs = operation.output_sizes(sizes)
            numbers = map(str, (entry, address, _ALL_UNITS, _MAX_CYCLES, 0))
            job = lay_out(address, inputs, outputs, data_independent_timing=True)
            subprocess.run(
                [simulator, firmware.elf, *numbers], input=job.memory, capture_output=True
            )


def _specs(catalog: Catalog, core: Core) -> Iterator[RunSpec]:
    for spec in offered(catalog):
        usual = spec.implementation == "compact" and spec.operation in ("hash", "encrypt")
        if spec.algorithm in _ALGORITHMS and usual and len(spec.extensions) < 2:
            yield spec.model_copy(update={"core": core.id, "payload": "ipv6"})
