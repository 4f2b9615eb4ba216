"""ML-DSA on the RTL: what it must reject, the rare paths of signing, and the targets."""

import random
from functools import partial

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from dilithium_py.ml_dsa.default_parameters import DEFAULT_PARAMETERS
from dilithium_py.ml_dsa.ml_dsa import ML_DSA

from isebench_worker.bench import Conditions
from isebench_worker.oracles import ml_dsa
from tools.depth import TEST_ALL
from tools.record_cycles import read_records

RECORDED = {row["run"]: row for row in read_records()}
PK, SK = ML_DSA_44.key_derive(bytes(32))
OMEGA, HINT_BYTES, T0_BYTES = 80, 84, 416
STYLES = ("compact", "fast")
each_style = pytest.mark.parametrize("style", STYLES if TEST_ALL else ["fast"])
with_and_without_units = pytest.mark.parametrize("extensions", ["zbkb", "xkeccak+xmldsa"])


def message(number):
    return number.to_bytes(2, "little")


# With SK and no randomness, the first attempt signs this.
QUICK = message(8)
SIGNATURE = ML_DSA_44.sign(SK, QUICK, deterministic=True)


@pytest.fixture
def run(measure):
    def of(operation, style="fast", conditions=None, size=44, extensions="zbkb", **inputs):
        return measure(
            conditions,
            algorithm=f"ml-dsa-{size}",
            operation=operation,
            implementation=style,
            extensions=extensions,
            inputs={name: data.hex() for name, data in inputs.items()},
        )

    return of


def calls(result, function):
    return sum(n.calls for n in result.profile if n.function.partition(".")[0] == function)


def changed(data, at, *values):
    edited = bytearray(data)
    edited[at : at + len(values) or None] = values
    return bytes(edited)


@with_and_without_units
@pytest.mark.parametrize("style", STYLES)
def test_zero_randomness_gives_the_deterministic_signature_at_any_alignment(run, style, extensions):
    run = partial(run, extensions=extensions)
    skew = Conditions(7, {"sk": 1, "message": 2, "randomness": 3, "signature": 3})
    result = run("sign", style, skew, sk=SK, message=QUICK, randomness=bytes(32))
    assert result.outputs == {"signature": SIGNATURE.hex()}
    assert (result.accepted, result.tallies) == (True, {"attempts": 1})
    assert result.shares["other"] < 0.03 * result.cycles
    assert result.shares["sampling"] > 0.02 * result.cycles


@with_and_without_units
@each_style
def test_keygen_and_verify_at_any_alignment_with_the_longest_context(run, style, extensions):
    run = partial(run, extensions=extensions)
    skew = Conditions(7, {"key_seed": 3, "pk": 1, "sk": 2, "context": 1, "signature": 2})
    assert run("keygen", style, skew, key_seed=bytes(32)).outputs == {
        "pk": PK.hex(),
        "sk": SK.hex(),
    }
    signed = {"pk": PK, "message": bytes(range(200)), "context": bytes(range(255))}
    signature = ML_DSA_44.sign(SK, signed["message"], signed["context"], deterministic=True)
    assert run("verify", style, skew, **signed, signature=signature).accepted is True


@each_style
def test_a_change_to_anything_that_is_signed_is_rejected(run, style):
    good = {"pk": PK, "message": QUICK, "signature": SIGNATURE}
    changes = [
        {"signature": changed(SIGNATURE, 31, SIGNATURE[31] ^ 0x80)},
        {"message": QUICK[1:], "context": QUICK[:1]},
        {"signature": changed(SIGNATURE, 32, SIGNATURE[32] ^ 1)},
        {"pk": changed(PK, -1, PK[-1] ^ 0x80)},
    ]
    for change in changes if TEST_ALL else changes[:1]:
        result = run("verify", style, **good | change)
        assert (result.accepted, result.outputs) == (False, {})


def test_malformed_hints_and_wrong_lengths_are_rejected_before_any_hashing(run):
    hints, ends = SIGNATURE[-HINT_BYTES:], SIGNATURE[-4:]
    assert 2 <= ends[0] < ends[1]
    assert ends[3] < OMEGA
    repeated = [hints[0], *hints[: OMEGA - 1], *(end + 1 for end in ends)]
    signatures = [
        # These three name the same coefficients as the good one.
        changed(SIGNATURE, -HINT_BYTES, hints[1], hints[0]),
        changed(SIGNATURE, -HINT_BYTES, *repeated),
        changed(SIGNATURE, -5, 1),
        changed(SIGNATURE, -3, ends[0] - 1),
        changed(SIGNATURE, -HINT_BYTES, *range(OMEGA), OMEGA, OMEGA, OMEGA, OMEGA + 1),
        *(SIGNATURE[:-1], SIGNATURE + b"\0", b""),
    ]
    changes = [*({"signature": each} for each in signatures), {"pk": PK[:-1]}, {"pk": PK + b"\0"}]
    for change in changes:
        result = run("verify", **{"pk": PK, "message": QUICK, "signature": SIGNATURE} | change)
        assert (result.accepted, result.shares.get("hashing", 0)) == (False, 0)


@pytest.mark.parametrize(("number", "margin", "accepted"), [(122, 79, True), (164, 78, False)])
def test_a_z_at_its_bound_is_rejected_though_all_else_is_right(run, number, margin, accepted):
    lenient = ML_DSA(DEFAULT_PARAMETERS["ML_DSA_44"])
    lenient.beta -= 1
    signature = lenient.sign(SK, message(number), deterministic=True)
    z = lenient._unpack_sig(signature)[1]
    assert z.check_norm_bound(2**17 - margin)
    assert not z.check_norm_bound(2**17 - margin + 1)
    assert lenient.verify(PK, message(number), signature)
    assert run("verify", pk=PK, message=message(number), signature=signature).accepted is accepted


@pytest.mark.parametrize(("size", "sk_bytes", "bits"), [(44, 2560, 3), (65, 4032, 4)])
def test_a_private_key_with_a_secret_out_of_range_signs_nothing(run, size, sk_bytes, bits):
    count = 256 * sum(divmod(size, 10))
    for index, field in [
        (0, 2 ** (bits - 1) + 1),
        (7, 2 ** (bits - 1) + 2),
        (count - 1, 2**bits - 1),
    ]:
        sk = (field << 8 * 128 + bits * index).to_bytes(sk_bytes, "little")
        result = run("sign", size=size, sk=sk)
        assert (result.accepted, result.key_valid, result.outputs) == (False, False, {})


def with_extreme_t0(sk):
    """Two rows at random ends of the range and two of zeros: c t0 is large, and hints are few."""
    rng = random.Random(0)
    rows = ([rng.choice((0, 8191)) for _ in range(256)], [4096] * 256)
    extreme, zero = (sum(f << 13 * i for i, f in enumerate(row)) for row in rows)
    t0 = b"".join(row.to_bytes(T0_BYTES, "little") for row in (extreme, extreme, zero, zero))
    return sk[: -len(t0)] + t0


@each_style
@pytest.mark.parametrize(
    ("sk", "number"), [(SK, 1038), (with_extreme_t0(SK), 187)], ids=["too many hints", "large c t0"]
)
def test_an_attempt_that_fails_only_at_its_hints_is_followed_by_another(run, style, sk, number):
    inputs = {"sk": sk, "message": message(number), "context": b"", "randomness": bytes(32)}
    signature, attempts = ml_dsa.sign(44, inputs)
    result = run("sign", style, **inputs)
    assert (result.outputs, result.tallies) == (
        {"signature": signature.hex()},
        {"attempts": attempts},
    )
    assert calls(result, "sign_hints") == 2


@pytest.mark.skipif(not TEST_ALL, reason="only with TEST_ALL")
def test_a_message_past_the_cycle_limit_is_refused_whatever_the_attempts(bench, spec):
    request = {"operation": "sign", "implementation": "fast", "payload": "1 MiB"}
    assert "would take about 1" in bench.run(spec("ml-dsa-44", **request)).error


@pytest.mark.skipif(not TEST_ALL, reason="only with TEST_ALL")
@pytest.mark.parametrize("level", ["O0", "O3"])
@pytest.mark.parametrize("style", STYLES)
def test_other_optimisation_levels_sign_alike(measure, style, level):
    inputs = {"sk": SK.hex(), "message": QUICK.hex(), "randomness": "00" * 32}
    request = {"algorithm": "ml-dsa-44", "operation": "sign", "implementation": style}
    result = measure(**request, optimization=level, inputs=inputs)
    assert (result.outputs, result.tallies) == ({"signature": SIGNATURE.hex()}, {"attempts": 1})


def recorded(size, operation, style, column):
    payload = "block" if operation == "keygen" else "zigbee"
    return int(RECORDED[f"ml-dsa-{size}/{operation}/{style}/none/{payload}"][column])


def test_the_recorded_cycles_meet_the_targets():
    targets = {(44, "keygen"): 2.0, (44, "verify"): 2.1, (65, "keygen"): 3.5, (65, "verify"): 3.5}
    for where, millions in targets.items():
        assert recorded(*where, "fast", "cycles") <= millions * 1e6, where


def test_the_compact_style_keeps_to_its_memory():
    for operation, most in {"keygen": 6000, "sign": 6000, "verify": 3000}.items():
        assert recorded(44, operation, "compact", "stack_bytes") <= most
        # The twiddle factors and Keccak's round constants, so nothing that is written.
        assert recorded(44, operation, "compact", "static_bytes") == 1024 + 192
