"""Ed25519 and X25519: the RFCs' vectors, encodings that are not canonical, and small orders."""

import hashlib
from itertools import count

import pytest
from cryptography_vectors import open_vector_file

from tools.curve_tables import Edwards25519
from tools.depth import TEST_ALL
from tools.vectors import cases

CURVE = Edwards25519()
P, L = CURVE.p, CURVE.order
SIGN_BIT = 2**255


def first(items, number):
    return items if TEST_ALL else items[:number]


def little(*numbers):
    return b"".join(number.to_bytes(32, "little") for number in numbers)


def encoded(point):
    x, y = point
    return little(y + x % 2 * SIGN_BIT)


def point_at(y):
    square = CURVE.divide(y * y - 1, CURVE.d * y * y + 1)
    root = pow(square, (P + 3) // 8, P)
    roots = (root, root * pow(2, (P - 1) // 4, P) % P)
    return next(((x, y) for x in roots if x * x % P == square), None)


def small_multiples():
    """The eight points of small order, as multiples of one."""
    for point in filter(None, map(point_at, count(2))):
        generator = CURVE.add(CURVE.multiply(L - 1, point), point)
        if CURVE.multiply(4, generator) != CURVE.neutral:
            return [CURVE.multiply(k, generator) for k in range(8)]
    raise AssertionError


SMALL = small_multiples()


def test_ed25519_by_its_authors_vectors(run):
    """RFC 8032's first four tests are among them. Line n has a message of n bytes."""
    with open_vector_file("asymmetric/Ed25519/sign.input", "r") as file:
        lines = file.read().split()
    # Around the lengths at which each of the two hashes takes another block.
    for length in first([1023, 0, 1, 2, 47, 48, 63, 64, 79, 80, 95, 96], 1):
        key, pk, message, signed, _ = map(bytes.fromhex, lines[length].split(":"))
        sk, signature = key[:32], signed[:64]
        assert run("ed25519", "keygen", key_seed=sk).outputs == {"pk": pk.hex(), "sk": sk.hex()}
        outputs = run("ed25519", "sign", sk=sk, message=message).outputs
        assert outputs == {"signature": signature.hex()}
        assert run("ed25519", "verify", pk=pk, message=message, signature=signature).accepted


def test_x25519_by_rfc_7748s_vectors(run):
    """The second has the top bit of u set, which does not count."""
    one, two, three = cases("asymmetric/X25519/rfc7748.txt")
    for record in first([two, one, three], 1):
        sk, u = (bytes.fromhex(record[f"input_{name}"]) for name in ("scalar", "u"))
        outputs = run("x25519", "agree", sk=sk, peer_pk=u).outputs
        assert outputs == {"shared_secret": record["output_u"]}
    assert run("x25519", "keygen", sk=little(9)).outputs == {"pk": three["output_u"]}


def test_x25519_rejects_an_all_zero_secret_and_a_wrong_length(run):
    of_small_order = {CURVE.divide(1 + y, 1 - y) for _, y in SMALL[1:]}
    points = [*sorted(of_small_order, reverse=True), P - 1, P, P + 1, SIGN_BIT]
    for peer_pk in (*first([little(u) for u in points], 1), b"", bytes([9] * 31), bytes([9] * 33)):
        result = run("x25519", "agree", peer_pk=peer_pk)
        assert (result.accepted, result.outputs) == (False, {})


def test_x25519_reduces_a_u_that_is_not_canonical_within_the_bounds(run_checked):
    for sk in first([b"\xff" * 32, bytes(32)], 1):
        outputs = run_checked("x25519", "agree", sk=sk, peer_pk=little(P + 9))
        assert outputs["shared_secret"] == run_checked("x25519", "keygen", sk=sk)["pk"]


def signature_under(pk, offset=CURVE.neutral):
    """With the secret scalar 5: a message for which the challenge is a multiple of 8."""
    commitment = encoded(CURVE.add(CURVE.multiply(3), offset))
    for message in (str(n).encode() for n in count()):
        k = int.from_bytes(hashlib.sha512(commitment + pk + message).digest(), "little") % L
        if k % 8 == 0:
            return {"message": message, "signature": commitment + little((3 + 5 * k) % L)}
    raise AssertionError


def is_rejected_early(result):
    doubles = any(node.function in ("point_double", "formula_double") for node in result.profile)
    return result.accepted is False and not doubles


def test_ed25519_rejects_a_malformed_signature_before_any_use(run):
    pk = encoded(CURVE.multiply(5))
    good = signature_under(pk)
    commitment, s = good["signature"][:32], int.from_bytes(good["signature"][32:], "little")
    not_reduced = [commitment + little(value) for value in (s + L, s + SIGN_BIT, L, 2**256 - 1)]
    for signature in (*not_reduced, b"", good["signature"][:-1], good["signature"] + b"\x00"):
        assert is_rejected_early(run("ed25519", "verify", pk=pk, **good | {"signature": signature}))


def test_ed25519_rejects_a_key_that_does_not_decode(run):
    """Under a lax reading, each of the first four is of small order, and this signature is good."""
    off_the_curve = next(y for y in count() if not point_at(y))
    keys = [little(y) for y in (P, P + 1, 1 + SIGN_BIT, P - 1 + SIGN_BIT, off_the_curve)]
    for pk in (*keys, b"", encoded(CURVE.base)[:-1], encoded(CURVE.base) + b"\x00"):
        signature = encoded(CURVE.base) + little(1)
        assert is_rejected_early(run("ed25519", "verify", pk=pk, signature=signature)), pk.hex()


def test_ed25519_verifies_without_the_cofactor(run):
    mixed = encoded(CURVE.add(CURVE.multiply(5), SMALL[1]))
    assert run("ed25519", "verify", pk=mixed, **signature_under(mixed)).accepted is True
    assert run("ed25519", "verify", pk=mixed, **signature_under(mixed, SMALL[4])).accepted is False


def test_ed25519_takes_the_neutral_key_but_only_a_canonical_commitment(run):
    for y, accepted in first([(P + 1, False), (1, True), (1 + SIGN_BIT, False)], 1):
        result = run("ed25519", "verify", pk=encoded(CURVE.neutral), signature=little(y, 0))
        assert result.accepted is accepted


@pytest.mark.parametrize("operation", first(["sign", "verify", "keygen"], 1))
def test_ed25519_keeps_the_bounds(run_checked, operation):
    assert run_checked("ed25519", operation, key_seed=b"\xff" * 32) is not None
