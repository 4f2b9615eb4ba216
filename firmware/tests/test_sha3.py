"""SHA-3, SHAKE, TurboSHAKE and their permutation: known answers, long outputs and footprints."""

import hashlib
import random

import pytest

from isebench_worker.bench import Conditions
from isebench_worker.oracles.sha3 import keccak_f1600
from tools.depth import TEST_ALL


def variants(*extensions):
    return [
        pytest.param({"implementation": style, "extensions": [name]}, id=f"{style}-{name}")
        for style in ("compact", "fast")
        for name in extensions
    ]


EVERY_VARIANT = variants("none", "zbkb", "xkeccak", "xsha3")
# XSHA3 has the sponges of Zbkb.
VARIANTS = EVERY_VARIANT if TEST_ALL else variants("none", "zbkb", "xkeccak")
QUICKEST = {"implementation": "fast", "extensions": ["zbkb"]}

# How the outputs start: NIST's 1600-bit example message, and ptn(17**2) of RFC 9861.
NIST_MESSAGE = b"\xa3" * 200
KNOWN_ANSWERS = [
    ("sha3-256", NIST_MESSAGE, "79f38adec5c20307a98ef76e8324afbf"),
    ("sha3-512", NIST_MESSAGE, "e76dfad22084a8b1467fcf2ffa58361b"),
    ("shake128", NIST_MESSAGE, "131ab8d2b594946b9c81333f9bb6e0ce"),
    ("shake256", NIST_MESSAGE, "cd8a920ed141aa0407a22d59288652e9"),
    ("turboshake128", bytes(i % 251 for i in range(17**2)), "96c77c279e0126f7fc07c9b07f5cdae1"),
]


def test_a_sponge_on_the_permutation_model_is_shake128():
    message = random.Random(0).randbytes(167)
    state, output = message + b"\x9f" + bytes(32), b""
    for _ in range(4):
        state = keccak_f1600(state)
        output += state[:168]
    assert output == hashlib.shake_128(message).digest(len(output))


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_known_answers(variant, measure):
    for algorithm, message, start in KNOWN_ANSWERS:
        result = measure(algorithm=algorithm, inputs={"message": message.hex()}, **variant)
        assert result.outputs["digest"].startswith(start), algorithm
    result = measure(algorithm="keccak-f1600", inputs={"state": "00" * 200}, **variant)
    assert result.outputs["state"].startswith("e7dde140798f25f18a47c033f9ccd584")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_message_may_end_in_every_lane_and_at_every_byte_of_one(variant, fault_of):
    for lane in range(21):
        payload = {"message_bytes": 8 * lane + lane % 8}
        assert fault_of(algorithm="turboshake128", payload=payload, **variant) is None


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("algorithm", "rate", "usual"), [("turboshake128", 168, 32), ("shake256", 136, 64)]
)
def test_outputs_around_the_shortened_last_round(algorithm, rate, usual, variant, measure):
    for size in (1, usual - 1, usual + 1, rate, rate + 1, rate + usual, rate + usual + 1):
        skew = Conditions(misalignment={"digest": size % 4})
        payload = {"message_bytes": 3, "output_bytes": size}
        result = measure(skew, algorithm=algorithm, payload=payload, **variant)
        assert len(result.outputs["digest"]) == 2 * size


def test_the_longest_message_and_output(fault_of):
    payload = {"message_bytes": 65536, "output_bytes": 65536}
    assert fault_of(algorithm="turboshake128", payload=payload, **QUICKEST) is None


@pytest.mark.usefixtures("same_compiler")
@pytest.mark.parametrize("variant", VARIANTS)
def test_footprint(variant, measure):
    memory = measure(algorithm="shake128", **variant).memory
    budget = {"compact": 2048, "fast": 16384}[variant["implementation"]]
    assert memory.code_bytes + memory.static_bytes <= budget
    assert memory.stack_bytes <= 512


def test_xsha3_is_a_quarter_quicker_than_zbkb(measure):
    zbkb, xsha3 = (
        measure(algorithm="keccak-f1600", implementation="fast", extensions=[name]).cycles
        for name in ("zbkb", "xsha3")
    )
    assert zbkb >= 1.25 * xsha3


def test_the_quicker_unit_is_used_where_a_chip_has_several(measure):
    request = {"algorithm": "keccak-f1600", "implementation": "fast"}
    assert measure(**request, extensions=["zbkb", "xsha3"]).unused_extensions == ["zbkb"]
    assert measure(**request, extensions=["xkeccak", "xsha3"]).unused_extensions == ["xsha3"]


@pytest.mark.parametrize("variant", variants("xkeccak", "xsha3"))
def test_the_units_pass_the_timing_check(variant, measure):
    for algorithm in ("kmac128", "sha3-256") if TEST_ALL else ("kmac128",):
        check = measure(algorithm=algorithm, timing_check=True, **variant).timing_check
        assert (check.cycles.equal, check.instructions.equal, check.addresses.equal) == (True,) * 3


@pytest.mark.skipif(not TEST_ALL, reason="it takes long; set TEST_ALL")
@pytest.mark.parametrize("core", ["ibex-micro", "ibex-maxperf", "picorv32", "cv32e40x"])
def test_the_units_on_the_other_cores_at_odd_addresses(core, catalog, measure):
    view = catalog.on(core)
    assert {"xkeccak", "xsha3"} - view.extensions.keys() == (
        {"xsha3"} if core == "picorv32" else set()
    )
    skew = Conditions(misalignment={"message": 1, "digest": 3}, power_on_seed=3)
    for name in sorted({"xkeccak", "xsha3"} & view.extensions.keys()):
        for style in view.firmware.styles(view.algorithms["shake128"]):
            request = {"core": core, "implementation": style, "extensions": [name]}
            result = measure(skew, algorithm="shake128", payload="207/output=205", **request)
            assert result.unused_extensions == []
