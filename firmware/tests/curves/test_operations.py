"""What every operation on a curve must withstand."""

import pytest

from isebench.catalog.catalog import default_catalog
from isebench_worker.bench import Conditions
from tools.depth import TEST_ALL

ALGORITHMS = default_catalog().algorithms
OPERATIONS = [
    (name, operation)
    for name in ("ecdsa-p256", "ecdh-p256", "ed25519", "x25519")
    for operation in ALGORITHMS[name].operations
]
WITH_SECRETS = [pair for pair in OPERATIONS if pair[1] != "verify"]


def each(pairs, *always):
    return pytest.mark.parametrize(("algorithm", "operation"), pairs if TEST_ALL else always)


@each(WITH_SECRETS, ("ecdsa-p256", "sign"))
@pytest.mark.usefixtures("each_formula")
def test_no_branch_or_address_depends_on_a_secret(
    measure, monkeypatch, algorithm, operation, firmware
):
    if not TEST_ALL:
        monkeypatch.setattr("isebench_worker.analyses.timing_check._CYCLE_BUDGET", 0)
    check = measure(
        algorithm=algorithm,
        operation=operation,
        timing_check=True,
        data_independent_timing=False,
        **firmware,
    ).timing_check
    assert (check.cycles.equal, check.instructions.equal, check.addresses.equal) == (True,) * 3
    assert check.public_functions == []


def odd_conditions(algorithm, operation):
    buffers = ALGORITHMS[algorithm].operations[operation]
    skew = {name: 1 + index % 3 for index, name in enumerate(buffers.inputs + buffers.outputs)}
    return Conditions(power_on_seed=7, misalignment=skew)


@each(OPERATIONS, ("ed25519", "keygen"))
@pytest.mark.parametrize("extensions", [[], ["xbignum"]], ids=["software", "xbignum"])
def test_any_alignment_and_power_on_state_without_optimisation(
    measure, algorithm, operation, extensions
):
    """At -O0 the compiler would keep a frame pointer in a register that the field overwrites."""
    request = {"operation": operation, "implementation": "fast", "optimization": "O0"}
    request |= {"algorithm": algorithm, "extensions": extensions}
    result = measure(odd_conditions(algorithm, operation), **request)
    assert result.accepted or result.outputs


@pytest.mark.skipif(not TEST_ALL, reason="needs TEST_ALL")
@each([pair for pair in OPERATIONS if pair[1] != "keygen"])
def test_any_alignment_on_cva6(measure, algorithm, operation):
    """Most of these are too long to have a recorded run."""
    request = {"algorithm": algorithm, "operation": operation, "core": "cva6"}
    assert measure(odd_conditions(algorithm, operation), **request).accepted is True


@pytest.mark.skipif(not TEST_ALL, reason="needs TEST_ALL")
@pytest.mark.parametrize("algorithm", ["ecdsa-p256", "ed25519"])
def test_a_long_message_takes_no_more_stack(measure, algorithm):
    request = {"algorithm": algorithm, "implementation": "fast", "extensions": ["zknh"]}
    short, long = (measure(**request, payload={"message_bytes": n}) for n in (200, 2**20))
    assert long.accepted is True
    assert long.memory == short.memory


@each(OPERATIONS, ("ecdh-p256", "keygen"), ("ed25519", "keygen"))
def test_any_alignment_in_the_compact_style(measure, algorithm, operation):
    """Its runs are too long for the tests of every combination, unless TEST_ALL is set."""
    request = {"algorithm": algorithm, "operation": operation, "implementation": "compact"}
    result = measure(odd_conditions(algorithm, operation), **request)
    assert result.accepted or result.outputs
