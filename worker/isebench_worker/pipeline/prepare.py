"""From a spec to what the simulator needs, and what its outputs are held to."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from isebench.domain.catalog import Catalog
from isebench.domain.kinds import Operation
from isebench.domain.manifests import Algorithm
from isebench.domain.payload import resolve_sizes
from isebench.domain.spec import RunSpec
from isebench_worker.oracles import Oracle, Outputs, load_oracle
from isebench_worker.pipeline.compile import Firmware, compile_firmware
from isebench_worker.pipeline.inputs import make_inputs
from isebench_worker.pipeline.job import Job, lay_out
from isebench_worker.pipeline.verify import verify


@dataclass(frozen=True)
class Prepared:
    algorithm: Algorithm
    operation: Operation
    oracle: Oracle
    sizes: dict[str, int]
    inputs: dict[str, bytes]
    firmware: Firmware
    job: Job

    def verify(self, after: bytes) -> Outputs | None:
        """The outputs in the job's memory after the run, or None for inputs rightly rejected."""
        expected = self.oracle.operations[self.operation.id](self.inputs, self.sizes)
        checked = "key" if self.operation.checks_key else "tag"
        return verify(self.job, after, expected, self.oracle.description, checked)


def prepare(
    spec: RunSpec, catalog: Catalog, cache_dir: Path, misalignment: Mapping[str, int] | None = None
) -> Prepared:
    algorithm = catalog.algorithms[spec.algorithm]
    operation, oracle = algorithm.operations[spec.operation], load_oracle(algorithm.oracle)
    sizes = resolve_sizes(algorithm, operation, spec.payload, spec.inputs)
    inputs = make_inputs(spec, operation, sizes, oracle)
    firmware = compile_firmware(spec, catalog, cache_dir)
    job = lay_out(
        firmware.image.address_of("job"),
        inputs,
        operation.output_sizes(sizes),
        spec.data_independent_timing,
        misalignment,
        catalog.cores[spec.core].xlen,
    )
    return Prepared(algorithm, operation, oracle, sizes, inputs, firmware, job)
