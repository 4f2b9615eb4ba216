"""GHASH and GCM on the RTL: published examples, nonces of any length, and the counter's wrap."""

import itertools
import random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from isebench.catalog.catalog import default_catalog
from isebench.catalog.combinations import label, offered
from isebench_worker.bench import Conditions
from isebench_worker.oracles import gcm

CATALOG = default_catalog()
GHASH_SPECS = [s for c in CATALOG.cores for s in offered(CATALOG, c) if s.algorithm == "ghash"]

# The test cases of McGrew and Viega's specification of GCM.
KEY = "feffe9928665731c6d6a8f9467308308"
NONCE = "cafebabefacedbaddecaf888"
LONG_NONCE = (
    "9313225df88406e555909c5aff5269aa6a7a9538534f7da1e4c303d2a318a728"
    "c3c0c95156809539fcf0e2429a6b525416aedbf5a0de6a57a637b39b"
)
AD = "feedfacedeadbeeffeedfacedeadbeefabaddad2"
MESSAGE = (
    "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
    "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39"
)
CASE_2_H = "66e94bd4ef8a2c3b884cfa59ca342b2e"
CASE_2_CIPHERTEXT = "0388dace60b6a392f328c2b971b2fe78"
CASE_2_X1 = "5e2ec746917062882c85b0685353deb7"
CASE_2_GHASH = "f38cbb1ad69223dcc3457ae5b6b0f885"
RFC_8998_MESSAGE = "".join(2 * 8 * digit for digit in "abcdefea")

TAG_BYTES = [4, 8, 12, 13, 14, 15, 16]

EXAMPLES = {
    "case 1": ("aes-128-gcm", "00" * 16, "00" * 12, "", "", "58e2fccefa7e3061367f1d57a4e7455a"),
    "case 4": ("aes-128-gcm", KEY, NONCE, AD, MESSAGE, "5bc94fbc3221a5db94fae95ae7121a47"),
    "case 5": ("aes-128-gcm", KEY, NONCE[:16], AD, MESSAGE, "3612d2e79e3b0785561be14aaca2fccb"),
    "case 6": ("aes-128-gcm", KEY, LONG_NONCE, AD, MESSAGE, "619cc5aefffe0bfa462af43c1699d050"),
    "case 10": (
        *("aes-192-gcm", KEY + KEY[:16], NONCE, AD, MESSAGE),
        "2519498e80f1478f37ba55bd6d27618c",
    ),
    "case 16": ("aes-256-gcm", 2 * KEY, NONCE, AD, MESSAGE, "76fc6ece0f4e1768cddf8853bb2d551b"),
    "rfc 8998": (
        *("sm4-gcm", "0123456789abcdeffedcba9876543210", "00001234567800000000abcd"),
        *(AD, RFC_8998_MESSAGE, "83de3541e4c2b58177e065a9bf7b62ec"),
    ),
}

each_style = pytest.mark.parametrize("style", ["compact", "fast"])
each_core = pytest.mark.parametrize("core", ["ibex", "cva6"])
each_cipher = pytest.mark.parametrize("algorithm", ["aes-128-gcm", "sm4-gcm"])


def each_ghash(operation):
    specs = [spec for spec in GHASH_SPECS if spec.operation == operation]
    return pytest.mark.parametrize("spec", specs, ids=label)


def accelerated(algorithm, style, core="ibex"):
    """The style constant-time has code of its own only in software."""
    extensions = ["zbkb", "zbkc", "zksed" if algorithm == "sm4-gcm" else "zkne"]
    extensions = [] if style == "constant-time" else extensions
    return {"algorithm": algorithm, "implementation": style, "extensions": extensions, "core": core}


def block_cipher(algorithm, key):
    cipher = algorithms.SM4 if algorithm == "sm4-gcm" else algorithms.AES
    return Cipher(cipher(key), modes.ECB()).encryptor().update


@each_cipher
@pytest.mark.parametrize("nonce_bytes", [8, 12, 16, 61, 128])
def test_the_model_agrees_with_the_packages(algorithm, nonce_bytes):
    rng = random.Random(nonce_bytes)
    key, nonce, ad, message = map(rng.randbytes, (16, nonce_bytes, 21, 70))
    oracle = gcm.SM4_GCM if algorithm == "sm4-gcm" else gcm.AES_GCM
    inputs = {"key": key, "nonce": nonce, "ad": ad, "message": message}
    sealed = oracle.operations["encrypt"](inputs, {"tag_bytes": 16})
    assert gcm.seal_by_model(block_cipher(algorithm, key), nonce, ad, message) == (
        sealed["ciphertext"],
        sealed["tag"],
    )


@each_ghash("multiply")
def test_one_step_of_case_2(measure, spec):
    inputs = {"key": CASE_2_H, "state": "00" * 16, "block": CASE_2_CIPHERTEXT}
    assert measure(**spec.model_dump() | {"inputs": inputs}).outputs == {"state": CASE_2_X1}


@each_ghash("hash")
def test_the_hash_of_case_2(measure, spec):
    request = {"inputs": {"key": CASE_2_H, "message": CASE_2_CIPHERTEXT}, "payload": None}
    assert measure(**spec.model_dump() | request).outputs == {"digest": CASE_2_GHASH}


@pytest.mark.usefixtures("same_compiler")
@pytest.mark.parametrize(
    ("core", "form", "pairs", "total"),
    [
        ("ibex", "schoolbook-multiply", 20, 80),
        ("ibex", "schoolbook-shift", 16, 116),
        ("ibex", "karatsuba-multiply", 13, 82),
        ("ibex", "karatsuba-shift", 9, 118),
        ("cva6", "schoolbook-multiply", 6, 24),
        ("cva6", "schoolbook-shift", 4, 42),
        ("cva6", "karatsuba-multiply", 5, 26),
        ("cva6", "karatsuba-shift", 3, 44),
    ],
)
def test_the_forms_of_marshalls_table_6(measure, core, form, pairs, total):
    """His model has every operand in a register, the reduction's constant too, and no call."""

    def step(style):
        result = measure(**accelerated("ghash", style, core), operation="multiply")
        return result.instructions - result.counters["loads"] - result.counters[
            "stores"
        ] - 1, result

    arithmetic, result = step(f"fast-{form}")
    used = result.counters
    assert (used["clmul"], used["clmulh"]) == (pairs, pairs)
    assert arithmetic <= total + (form == "schoolbook-multiply")
    assert step("fast")[0] <= total


@each_core
def test_the_table_grows_where_that_pays(measure, core):
    """So a block more never saves cycles, and never costs as much as two."""
    request = {"algorithm": "ghash", "implementation": "fast", "core": core}
    cycles = [measure(**request, payload=16 * blocks).cycles for blocks in range(4, 16)]
    steps = [after - before for before, after in itertools.pairwise(cycles)]
    assert steps[-1] < 0.75 * steps[0]
    assert all(0 < step < 1.5 * steps[0] for step in steps)


@each_core
@each_style
@pytest.mark.parametrize("example", EXAMPLES)
def test_published_examples(measure, core, style, example):
    """The tag covers the ciphertext."""
    algorithm, *values, tag = EXAMPLES[example]
    inputs = dict(zip(("key", "nonce", "ad", "message"), values, strict=True))
    assert measure(**accelerated(algorithm, style, core), inputs=inputs).outputs["tag"] == tag


def nonce_for(first_counter, h):
    """The 16-byte nonce that hashes to this block: two steps of GHASH, undone."""
    inverse = 1 << 127
    for _ in range(127):  # h to the power 2^128 - 2
        h = gcm.multiply(h, h)
        inverse = gcm.multiply(inverse, h)
    return gcm.multiply(gcm.multiply(first_counter, inverse) ^ 128, inverse).to_bytes(16)


@each_core
@pytest.mark.parametrize(
    ("style", "algorithm"),
    [
        *itertools.product(["compact", "fast"], ["aes-128-gcm", "sm4-gcm"]),
        ("constant-time", "aes-128-gcm"),
    ],
)
def test_the_counter_wraps_at_32_bits_in_constant_time(measure, core, style, algorithm):
    key = bytes.fromhex(KEY)
    encrypt = block_cipher(algorithm, key)
    cycles = set()
    for count in (2**32 - 1, 2**32 - 3, 2**31 - 2, 2**16 - 2, 1):
        nonce = nonce_for(2**128 - 2**32 + count, int.from_bytes(encrypt(bytes(16))))
        inputs = {"key": KEY, "nonce": nonce.hex(), "message": "00" * 53}
        result = measure(**accelerated(algorithm, style, core), inputs=inputs)
        counters = (b"\xff" * 12 + ((count + i) % 2**32).to_bytes(4) for i in range(1, 5))
        assert result.outputs["ciphertext"] == encrypt(b"".join(counters))[:53].hex()
        cycles.add(result.cycles)
    assert len(cycles) == 1


@each_style
@pytest.mark.parametrize("message_bytes", [253 * 16 + 1, 254 * 16, 254 * 16 + 1, 65536])
def test_the_usual_counter_passes_255(fault_of, style, message_bytes):
    assert fault_of(**accelerated("aes-128-gcm", style), payload=message_bytes) is None


@each_cipher
def test_the_longest_nonce_and_associated_data(fault_of, algorithm):
    payload = {"message_bytes": 1, "ad_bytes": 65536, "nonce_bytes": 65536}
    assert fault_of(**accelerated(algorithm, "fast"), payload=payload) is None


@pytest.mark.parametrize(
    ("algorithm", "operation"), [("aes-128-gcm", "encrypt"), ("sm4-gcm", "decrypt")]
)
@each_core
def test_every_partial_block_at_any_alignment(fault_of, core, algorithm, operation):
    """The 12-byte nonce has a path of its own."""
    rng = random.Random(core)
    names = ("key", "nonce", "ad", "message", "ciphertext", "plaintext", "tag")
    for n in range(1, 18):
        for nonce_bytes in (n, 12) if core == "ibex" else (n,):
            sizes = {"message_bytes": 16 + n, "ad_bytes": 34 - n, "tag_bytes": TAG_BYTES[n % 7]}
            skew = Conditions(misalignment={name: rng.choice((0, 0, 1, 4, 6)) for name in names})
            request = {"operation": operation, "payload": sizes | {"nonce_bytes": nonce_bytes}}
            assert fault_of(skew, **accelerated(algorithm, "fast", core), **request) is None


@pytest.mark.parametrize("tag_bytes", [4, 13, 15])
def test_every_byte_of_a_short_tag_is_checked(measure, tag_bytes):
    request = accelerated("aes-128-gcm", "fast")
    request["payload"] = {"message_bytes": 5, "ad_bytes": 0, "tag_bytes": tag_bytes}
    sealed = measure(**request).outputs
    for byte in range(tag_bytes):
        tag = f"{int(sealed['tag'], 16) ^ 1 << 8 * byte:0{2 * tag_bytes}x}"
        result = measure(**request, operation="decrypt", inputs=sealed | {"tag": tag})
        assert result.tag_valid is False


@pytest.mark.parametrize("level", ["O0", "O3"])
@pytest.mark.parametrize(
    ("algorithm", "style", "extensions"),
    [
        ("aes-128-gcm", "fast", []),
        ("aes-128-gcm", "fast", ["zkne", "zbkc"]),
        ("sm4-gcm", "compact", ["zbkb", "xsboxaddr"]),
    ],
)
def test_other_optimisation_levels_verify_too(fault_of, algorithm, style, extensions, level):
    request = {"implementation": style, "extensions": extensions, "optimization": level}
    assert fault_of(algorithm=algorithm, **request) is None
