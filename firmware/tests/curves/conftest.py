"""Ways to run the curves' firmware."""

import pytest

from isebench_worker.build.firmware import compile_firmware
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.simulate import simulate
from tools.depth import TEST_ALL


def pytest_generate_tests(metafunc):
    """A test of `firmware` takes the quickest, and software too if it uses `each_formula`."""
    if "firmware" in metafunc.fixturenames:
        chosen = [("fast", ["xbignum"]), ("fast", []), ("compact", ["xbignum"]), ("compact", [])]
        if not TEST_ALL:
            chosen = chosen[: 2 if "each_formula" in metafunc.fixturenames else 1]
        requests = [{"implementation": style, "extensions": names} for style, names in chosen]
        ids = ["+".join([style, *names]) for style, names in chosen]
        metafunc.parametrize("firmware", requests, ids=ids)


@pytest.fixture
def each_formula():
    """For a test of the point formulas, of which XBignum's `fast` code has its own."""


def _hex(inputs):
    return {name: data.hex() for name, data in inputs.items()}


@pytest.fixture
def run(measure, firmware):
    """The result of an operation on these bytes, which the oracle has agreed with."""
    return lambda algorithm, operation, **inputs: measure(
        algorithm=algorithm, operation=operation, inputs=_hex(inputs), **firmware
    )


@pytest.fixture
def run_checked(bench, spec, firmware):
    """The outputs of a build that traps on a broken bound, or None if it rejects the inputs."""

    def outputs(algorithm, operation, **inputs):
        chosen = spec(algorithm, operation=operation, inputs=_hex(inputs), **firmware)
        where = bench.catalog, bench.settings.cache_dir
        prepared = prepare(chosen, *where)
        program = compile_firmware(chosen, *where, ["-DCHECK_BOUNDS"])
        simulator = bench.models[chosen.core]
        simulator.build(chosen.extensions)
        function = prepared.operation.function
        limits = {"extensions": chosen.extensions, "max_cycles": 50_000_000}
        report = simulate(simulator, program, function, prepared.job, **limits)
        return prepared.verify(report.job)

    return outputs
