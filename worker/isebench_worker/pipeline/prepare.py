"""From a spec to what the simulator needs, and what its outputs are held to."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.operations import Operation
from isebench.catalog.requests.sizes import resolve_sizes
from isebench.figures.bundle import JOB, UNIT_RTL
from isebench.figures.calibration import UNIT_PORT
from isebench.figures.profile import INPUTS
from isebench.schema.spec import RunSpec
from isebench_worker.build.firmware import Firmware, compile_firmware
from isebench_worker.build.job import Job, lay_out
from isebench_worker.oracles import Oracle, Outputs
from isebench_worker.pipeline.folder_code import faults_of, oracle_of, oracle_path
from isebench_worker.pipeline.inputs import make_inputs
from isebench_worker.pipeline.verify import verify
from isebench_worker.runner.errors import RunError


@dataclass(frozen=True)
class Prepared:
    spec: RunSpec
    xlen: int
    algorithm: Algorithm
    operation: Operation
    oracle: Oracle
    sizes: dict[str, int]
    inputs: dict[str, bytes]
    firmware: Firmware
    job: Job

    def artifacts(self, catalog: PlatformCatalog) -> dict[str, bytes]:
        """All that a bundle of the run is made from, and its inputs to read."""
        rtl = {UNIT_PORT: catalog.sources[UNIT_PORT]} if self.spec.extensions else {}
        for unit in catalog.hardware.units(self.spec.extensions):
            rtl |= catalog.hardware.unit_files(unit)
        texts = {
            INPUTS: {name: data.hex() for name, data in self.inputs.items()},
            UNIT_RTL: {path: data.decode(errors="replace") for path, data in rtl.items()},
        }
        documents = {name: json.dumps(table, indent=2).encode() for name, table in texts.items()}
        return {**self.firmware.files, **documents, JOB: self.job.memory}

    def with_inputs(self, inputs: dict[str, bytes]) -> "Prepared":
        outputs, timing = self.operation.output_sizes(self.sizes), self.spec.data_independent_timing
        job = lay_out(self.job.address, inputs, outputs, timing, xlen=self.xlen)
        return replace(self, inputs=inputs, job=job)

    def verdicts(self, accepted: bool) -> dict[str, bool | None]:
        """A result's `accepted`, `tag_valid` and `key_valid`. None where it checks nothing."""
        operation, checked = self.operation, self.operation.authenticator
        authenticates = checked is not None and len(self.inputs[checked]) > 0
        has_tag = authenticates and operation.size_of(checked or "") == "tag_bytes"
        can_reject = authenticates or operation.checks_key or not accepted
        applies = {"accepted": can_reject, "tag_valid": has_tag, "key_valid": operation.checks_key}
        return {name: accepted if holds else None for name, holds in applies.items()}

    def expected(self) -> Outputs | None:
        """The oracle's outputs, or None if it rejects the inputs."""
        with faults_of(path := oracle_path(self.algorithm)):
            expected = self.oracle.operations[self.operation.oracle_operation](
                self.inputs, self.sizes
            )
        sizes = self.operation.output_sizes(self.sizes)
        if expected is not None and not _has_sizes(expected, sizes):
            wanted = " and ".join(f"{size} bytes as {name}" for name, size in sizes.items())
            raise RunError(f"{path}: the oracle must return a dict with {wanted}.")
        return expected

    def verify(self, after: bytes) -> Outputs | None:
        """The outputs in the job's memory after the run, or None for inputs rightly rejected."""
        checked = self.operation.authenticator or "key"
        return verify(self.job, after, self.expected(), self.oracle.description, checked)


def _has_sizes(outputs: object, sizes: Mapping[str, int]) -> bool:
    return isinstance(outputs, dict) and all(
        isinstance(data := outputs.get(name), bytes | bytearray) and len(data) == size
        for name, size in sizes.items()
    )


def prepare(
    spec: RunSpec, catalog: Catalog, cache_dir: Path, misalignment: Mapping[str, int] | None = None
) -> Prepared:
    algorithm = catalog.algorithms[spec.algorithm]
    if catalog.for_spec(spec).firmware.library(algorithm, spec.implementation, spec.operation):
        algorithm = algorithm.without_function_names()
    operation, oracle = (
        algorithm.operations[spec.operation],
        oracle_of(algorithm, spec.operation, catalog, cache_dir),
    )
    sizes = resolve_sizes(algorithm, operation, spec.payload, spec.inputs)
    with faults_of(oracle_path(algorithm)):
        inputs = make_inputs(spec, operation, sizes, oracle)
    # What the oracle works out may have a length of its own, as a hash-based signature does.
    sizes |= {operation.size_of(name): len(data) for name, data in inputs.items()}
    firmware = compile_firmware(spec, catalog, cache_dir)
    xlen = catalog.for_spec(spec).platform.xlen
    job = lay_out(
        firmware.image.address_of("job"),
        inputs,
        operation.output_sizes(sizes),
        spec.data_independent_timing,
        misalignment,
        xlen,
    )
    return Prepared(spec, xlen, algorithm, operation, oracle, sizes, inputs, firmware, job)
