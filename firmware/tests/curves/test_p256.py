"""ECDSA and ECDH on P-256: NIST's and RFC 6979's vectors, bad inputs, and points that collide."""

import hashlib
import random

import pytest
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature

from tools.curve_tables import P256
from tools.depth import TEST_ALL
from tools.vectors import cases

CURVE = P256()
P, N = CURVE.p, CURVE.order
MESSAGE = b"sample"
HASH = int.from_bytes(hashlib.sha256(MESSAGE).digest())
DOUBLING = ("point_double", "formula_double")
# RFC 6979, A.2.5
RFC_KEY = bytes.fromhex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721")


def published(path, section):
    return [case for case in cases(f"asymmetric/{path}") if case.get("section") == section]


def first(items, count):
    return items if TEST_ALL else items[:count]


def joined(*numbers):
    return b"".join(number.to_bytes(32) for number in numbers)


def encoded(point):
    return b"\x04" + joined(*point)


def field(record, *names):
    """NIST's numbers, of which one that is out of range may need another byte."""
    numbers = [int(record[name], 16) for name in names]
    return b"".join(n.to_bytes(max(32, (n.bit_length() + 7) // 8)) for n in numbers)


def key_of(record, name="q"):
    return b"\x04" + field(record, f"{name}x", f"{name}y")


def point_from(x):
    """The first point with this x or a larger one."""
    while True:
        square = (x**3 - 3 * x + CURVE.b) % P
        if (y := pow(square, (P + 1) // 4, P)) ** 2 % P == square:
            return x, y
        x += 1


def calls(result, *functions):
    return sum(node.calls for node in result.profile if node.function in functions)


def test_verification_by_nists_vectors(run):
    records = published("ECDSA/FIPS_186-3/SigVer.rsp", "p-256,sha-256")
    assert len(records) == 15
    for record in records if TEST_ALL else records[2:4]:
        inputs = {"message": bytes.fromhex(record["msg"]), "signature": field(record, "r", "s")}
        result = run("ecdsa-p256", "verify", pk=key_of(record), **inputs)
        assert result.accepted is record["result"].startswith("p")


def test_signatures_by_rfc_6979s_vectors(run):
    records = cases("asymmetric/ECDSA/RFC6979/evppkey_ecdsa_rfc6979.txt")
    ours = [r for r in records if (r.get("digestsign"), r.get("key")) == ("sha256", "p-256_priv")]
    assert len(ours) >= 2
    for record in ours:
        result = run("ecdsa-p256", "sign", sk=RFC_KEY, message=record["input"].strip('"').encode())
        expected = joined(*decode_dss_signature(bytes.fromhex(record["output"])))
        assert result.outputs == {"signature": expected.hex()}


def test_a_nonce_that_is_out_of_range_is_drawn_again(run):
    """One message in 2^32 has such a nonce. The authors of Go's library found this one."""
    result = run("ecdsa-p256", "sign", sk=RFC_KEY, message=b"wv[vnX")
    assert result.accepted is True
    assert calls(result, "nonce_draw") == 2


def test_key_pairs_by_nists_vectors(run):
    records = published("ECDSA/FIPS_186-3/SigGen.txt", "p-256,sha-256")
    assert len(records) == 15
    for record in first(records, 1):
        pk, sk = key_of(record).hex(), field(record, "d")
        assert run("ecdh-p256", "keygen", sk=sk).outputs == {"pk": pk}
        seed = (int.from_bytes(sk) - 1 + (N - 1) * (2**64 - 1)).to_bytes(40)
        assert run("ecdsa-p256", "keygen", key_seed=seed).outputs == {"pk": pk, "sk": sk.hex()}


def test_agreement_by_nists_vectors(run):
    records = published("ECDH/KASValidityTest_ECCStaticUnified_NOKC_ZZOnly_init.fax", "ec - sha256")
    good = [record for record in records if record["result"].startswith("p")]
    bad = [record for record in records if "cavs's static public key" in record["result"]]
    assert (len(good), len(bad)) == (18, 4)
    for record in first(good, 1) + bad:
        inputs = {"sk": field(record, "dsiut"), "peer_pk": key_of(record, "qscavs")}
        expected = {"shared_secret": record["z"]} if record in good else {}
        assert run("ecdh-p256", "agree", **inputs).outputs == expected


def bad_keys():
    x, y = CURVE.base
    small_x, its_y = point_from(0)
    return [
        b"",
        b"\x00",
        bytes(65),
        encoded((0, 0)),
        encoded((x, y + 1)),
        encoded((small_x + P, its_y)),
        encoded((x, P)),
        encoded((x, y))[1:],
        encoded((x, y))[:-1],
        encoded((x, y)) + b"\x00",
        # SEC 1's compressed form, and X9.62's hybrid one.
        bytes([2 + y % 2]) + joined(x),
        bytes([6 + y % 2]) + joined(x, y),
    ]


def test_a_bad_public_key_is_rejected_before_any_use(run):
    records = published("ECDSA/FIPS_186-3/PKV.rsp", "p-256")
    nists = [key_of(record) for record in records if record["result"].startswith("f")]
    assert len(nists) == 8
    for key in bad_keys() + nists:
        for result in (run("ecdh-p256", "agree", peer_pk=key), run("ecdsa-p256", "verify", pk=key)):
            assert (result.accepted, calls(result, *DOUBLING)) == (False, 0), key.hex()


def test_a_malformed_signature_is_rejected_before_any_use(run):
    out_of_range = [joined(*pair) for n in (0, N, 2**256 - 1) for pair in ((n, 1), (1, n))]
    for signature in (*out_of_range, joined(0, 0), b"", joined(1, 1)[1:], joined(1, 1) + b"\x00"):
        result = run("ecdsa-p256", "verify", signature=signature)
        assert (result.accepted, calls(result, *DOUBLING)) == (False, 0), signature.hex()


@pytest.mark.parametrize(
    ("algorithm", "operation", "key"),
    first(
        [
            ("ecdsa-p256", "sign", N),
            ("ecdh-p256", "keygen", 0),
            ("ecdsa-p256", "sign", 0),
            ("ecdh-p256", "keygen", N),
            ("ecdh-p256", "agree", 0),
            ("ecdh-p256", "agree", 2**256 - 1),
        ],
        2,
    ),
)
def test_a_private_key_out_of_range_is_rejected(run, algorithm, operation, key):
    result = run(algorithm, operation, sk=joined(key))
    assert (result.accepted, result.outputs) == (False, {})


def test_any_seed_gives_a_key(run):
    for seed in first([2**320 - 1, N - 2, 0, N - 1, 2**256 - 1, (N - 1) << 64, 2**288 - 1], 2):
        result = run("ecdsa-p256", "keygen", key_seed=seed.to_bytes(40))
        assert int(result.outputs["sk"], 16) == seed % (N - 1) + 1


def verify_with_sum(run, total, u, r=None):
    """Verifies a signature, under a key made for it, for which u G + v Q is the point `total`."""
    r = r or total[0] % N
    s = HASH * pow(u, -1, N) % N
    key = CURVE.multiply(s * pow(r, -1, N), CURVE.add(total, CURVE.multiply(-u)))
    return run("ecdsa-p256", "verify", pk=encoded(key), message=MESSAGE, signature=joined(r, s))


# Its last digit is 1, so verification ends by adding G.
ENDS_IN_G = random.Random(1).getrandbits(230) << 20 | 1


@pytest.mark.usefixtures("each_formula")
def test_verification_adds_a_point_to_itself(run):
    result = verify_with_sum(run, CURVE.multiply(2), ENDS_IN_G)
    callers = {result.profile[n.parent].function for n in result.profile if n.function in DOUBLING}
    assert result.accepted is True
    assert callers - {"point_multiply_both", "point_odd_multiples"}


@pytest.mark.usefixtures("each_formula")
def test_verification_passes_through_infinity(run):
    assert verify_with_sum(run, CURVE.base, ENDS_IN_G).accepted is True


def test_a_sum_at_infinity_is_rejected(run):
    assert verify_with_sum(run, CURVE.neutral, ENDS_IN_G, r=CURVE.base[0]).accepted is False


def test_an_x_above_the_order_is_reduced(run):
    assert verify_with_sum(run, point_from(N + 1), ENDS_IN_G).accepted is True


@pytest.mark.skipif(not TEST_ALL, reason="needs TEST_ALL")
def test_r_plus_the_order_does_not_wrap_around(run):
    point = point_from(1)
    for wrap in (P, 2**256):
        assert verify_with_sum(run, point, ENDS_IN_G, r=point[0] + wrap - N).accepted is False


def scalars_that_end_in_a_doubling(terms):
    """The odd k whose last digit, of these terms, is the point that the others sum to."""
    for signs in range(1 << len(terms)):
        digit = sum(1 << j if signs >> i & 1 else -(1 << j) for i, j in enumerate(terms))
        k = 2 * digit % N
        if k % 2 and all(k >> j + 1 & 1 == signs >> i & 1 for i, j in enumerate(terms)):
            yield k


LAST_DIGITS = {
    ("agree", "fast"): range(4),
    ("agree", "compact"): range(3),
    ("keygen", "fast"): range(0, 85, 17),
    ("keygen", "compact"): range(0, 255, 85),
}


@pytest.mark.parametrize("operation", ["agree", "keygen"])
def test_extreme_secret_scalars_keep_the_bounds(run_checked, firmware, operation):
    style = firmware["implementation"]
    doubling = list(scalars_that_end_in_a_doubling(LAST_DIGITS[operation, style]))
    assert (operation, style) != ("agree", "fast") or doubling == [N - 2]
    peer = CURVE.multiply(7)
    for k in first([*doubling, N - 1, 1, 2, 3, N - 2, 2**255, 2**255 - 1, N // 2], 1):
        if operation == "agree":
            outputs = run_checked("ecdh-p256", "agree", sk=joined(k), peer_pk=encoded(peer))
            assert outputs == {"shared_secret": joined(CURVE.multiply(k, peer)[0])}
        else:
            outputs = run_checked("ecdh-p256", "keygen", sk=joined(k))
            assert outputs == {"pk": encoded(CURVE.multiply(k))}


def test_a_signature_keeps_the_bounds(run_checked):
    signed = run_checked("ecdsa-p256", "sign", sk=RFC_KEY, message=MESSAGE)
    assert signed["signature"].hex().startswith("efd48b2aacb6a8fd")
    if TEST_ALL:
        assert run_checked("ecdsa-p256", "verify", sk=RFC_KEY, message=MESSAGE) == {}
