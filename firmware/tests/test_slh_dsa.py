"""SLH-DSA: published keys and signatures, contexts, forgeries, and what passes the cycle limit."""

import hashlib
from dataclasses import replace

import pytest
from slhdsa.lowlevel.parameters import Sha2_1Parameter, ShakeParameter

from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.resolve import check_cycles, resolve
from isebench.schema.errors import SpecError
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench, Conditions
from isebench_worker.oracles import load_oracle, slh_dsa
from tools.depth import TEST_ALL
from tools.record_cycles import read_records

SETS = ["slh-dsa-sha2-128s", "slh-dsa-sha2-128f", "slh-dsa-shake-128s", "slh-dsa-shake-128f"]
QUICKEST = {"implementation": "fast", "extensions": ["zbkb", "zknh"]}
MANIFEST = "firmware/algorithms/slh-dsa/algorithm.toml"

exhaustive = pytest.mark.skipif(not TEST_ALL, reason="it takes long; set TEST_ALL")


def in_hex(inputs):
    return {name: data.hex() for name, data in inputs.items()}


def result_of(bench, conditions=None, **request):
    outcome = bench.run(resolve(RunRequest(**request), bench.catalog), conditions=conditions)
    assert outcome.error is None, outcome.error
    return outcome.result


@pytest.fixture(scope="module")
def published(vectors):
    """By algorithm: a key, a message, and a test of that message's deterministic signature."""

    def read(algorithm):
        case = next(
            c for c in vectors("slh_dsa_128.json") if c["parameter_set"].lower() == algorithm
        )
        digest = hashlib.sha3_256 if "shake" in algorithm else hashlib.sha256
        wanted = bytes.fromhex(case["digest_of_deterministic_signature"])
        inputs = {name: bytes.fromhex(case[name]) for name in ("sk", "pk", "message")}
        return inputs, lambda signature: digest(signature).digest() == wanted

    return read


@pytest.fixture(scope="module")
def small(bench):
    """A bench whose `f` sets have two layers of two leaves, and so sign in a few million cycles."""
    text = bench.catalog.files[MANIFEST].replace(
        b"SLH_XMSS_HEIGHT = 3, SLH_LAYERS = 22, SLH_FORS_HEIGHT = 6, SLH_FORS_TREES = 33",
        b"SLH_XMSS_HEIGHT = 1, SLH_LAYERS = 2, SLH_FORS_HEIGHT = 3, SLH_FORS_TREES = 3",
    )
    text = text.replace(b"default = 17088", b"default = %d" % (16 * (1 + 3 * 4 + 2 * 36)))
    with pytest.MonkeyPatch.context() as patch:
        for name, family in (("SHA2_128F", Sha2_1Parameter), ("SHAKE_128F", ShakeParameter)):
            parameters = family(oid_no=0, n=16, h=2, d=2, h_m=1, a=3, k=3, lgw=4, m=4)
            patch.setattr(slh_dsa, f"SMALL_{name}", slh_dsa.oracle_for(name, parameters), False)
            text = text.replace(name.encode(), b"SMALL_" + name.encode())
        catalog = load_catalog({**bench.catalog.files, MANIFEST: text})
        yield replace(bench, catalog=catalog)


@pytest.mark.parametrize("algorithm", SETS if TEST_ALL else SETS[1::2])
def test_the_oracle_gives_the_published_keys_and_signatures(algorithm, published, catalog):
    inputs, is_published = published(algorithm)
    oracle = load_oracle(catalog.algorithms[algorithm].oracle).operations
    keys = oracle["keygen"]({"key_seed": inputs["sk"][:48]}, {})
    assert keys == {"pk": inputs["pk"], "sk": inputs["sk"]}
    assert is_published(
        oracle["sign"](inputs | {"context": b"", "randomness": b""}, {})["signature"]
    )


@pytest.mark.parametrize("algorithm", SETS if TEST_ALL else SETS[1:2])
def test_the_published_signatures_are_accepted(algorithm, published, measure):
    """The oracle signs with the given key, and the test above holds that to the published one."""
    inputs, _ = published(algorithm)
    assert measure(algorithm=algorithm, **QUICKEST, inputs=in_hex(inputs)).accepted is True


@pytest.mark.parametrize("algorithm", SETS[1::2] if TEST_ALL else SETS[1:2])
def test_the_published_keys(algorithm, published, measure):
    inputs, _ = published(algorithm)
    seed = {"key_seed": inputs["sk"][:48].hex()}
    result = measure(algorithm=algorithm, operation="keygen", **QUICKEST, inputs=seed)
    assert result.outputs == {"pk": inputs["pk"].hex(), "sk": inputs["sk"].hex()}


@exhaustive
def test_the_published_signature_with_the_limit_raised(published, bench):
    inputs, is_published = published("slh-dsa-sha2-128f")
    patient = Bench.create(bench.settings.model_copy(update={"max_cycles": 200_000_000}))
    given = in_hex({name: inputs[name] for name in ("sk", "message")})
    result = result_of(patient, algorithm=SETS[1], operation="sign", **QUICKEST, inputs=given)
    assert is_published(bytes.fromhex(result.outputs["signature"]))


@pytest.mark.parametrize(
    ("algorithm", "style", "inputs"),
    [
        ("slh-dsa-sha2-128f", "fast", {}),
        ("slh-dsa-sha2-128f", "compact", {"context": "c0" * 255, "randomness": "17" * 16}),
        pytest.param("slh-dsa-shake-128f", "fast", {"randomness": "17" * 16}, marks=exhaustive),
        pytest.param("slh-dsa-shake-128f", "compact", {"context": "c0" * 255}, marks=exhaustive),
    ],
)
def test_signing_with_small_trees(algorithm, style, inputs, small):
    request = {"algorithm": algorithm, "implementation": style, "extensions": ["zbkb", "zknh"]}
    skew = Conditions(power_on_seed=1, misalignment={"sk": 1, "context": 2, "signature": 3})
    signed = result_of(small, skew, **request, operation="sign", inputs=inputs).outputs
    given = signed | {"context": inputs.get("context", "")}
    assert result_of(small, skew, **request, inputs=given).accepted is True


@pytest.mark.parametrize("algorithm", SETS)
def test_made_up_signatures_are_valid_and_follow_the_seed(algorithm, catalog):
    oracle = load_oracle(catalog.algorithms[algorithm].oracle)
    keys = set()
    for seed in (1, 2, 2):
        inputs = {
            "key_seed": bytes([seed]) * 48,
            "message": b"m",
            "context": b"c",
            "randomness": b"",
        }
        inputs |= oracle.derive_inputs("verify", inputs, ())
        assert oracle.operations["verify"](inputs, {}) == {}
        assert oracle.operations["verify"](inputs | {"context": b""}, {}) is None
        keys.add(inputs["pk"] + inputs["signature"])
    assert len(keys) == 2


@pytest.mark.parametrize("style", ["compact", "fast"])
def test_shake_verifies_with_small_trees(style, small):
    """With this context and message, the padding's two ends meet in the block's last byte."""
    inputs = {"key_seed": "5e" * 48, "context": "c0" * 80}
    request = {"algorithm": SETS[3], "implementation": style, "extensions": ["zbkb"], "payload": 5}
    skew = Conditions(power_on_seed=1, misalignment={"pk": 1, "context": 2, "signature": 3})
    assert result_of(small, skew, **request, inputs=inputs).accepted is True


def test_a_change_to_any_part_is_rejected(small):
    inputs = {"key_seed": bytes(range(48)), "message": b"m", "context": b"c", "randomness": b""}
    oracle = slh_dsa.SMALL_SHA2_128F.operations
    keys = oracle["keygen"](inputs, {})
    good = oracle["sign"](inputs | keys, {}) | {"pk": keys["pk"], "message": b"m", "context": b"c"}

    def accepts(**changes):
        return result_of(
            small, algorithm=SETS[1], **QUICKEST, inputs=in_hex(good | changes)
        ).accepted

    assert accepts() is True
    assert accepts(message=b"cm", context=b"") is False
    # The randomizer, a FORS secret and its path, a chain of each layer, and the last path.
    places = [("signature", at) for at in (0, 16, 47, 208, 800, -1)]
    for name, at in [*places, ("pk", 0), ("pk", 16), ("pk", 31)]:
        changed = bytearray(good[name])
        changed[at] ^= 0x80
        assert accepts(**{name: changed}) is False


@pytest.mark.parametrize("algorithm", SETS)
def test_a_key_or_signature_of_the_wrong_length_is_rejected(algorithm, catalog, measure):
    size = catalog.algorithms[algorithm].sizes["signature_bytes"].default
    for pk_bytes, signature_bytes in ((32, size - 1), (32, size + 1), (31, size), (33, size)):
        inputs = in_hex({"pk": bytes(pk_bytes), "signature": bytes(signature_bytes)})
        result = measure(algorithm=algorithm, **QUICKEST, inputs=inputs)
        assert (result.accepted, result.cycles < 200) == (False, True)


def test_the_longest_context_at_odd_addresses(measure):
    skew = Conditions(misalignment={"pk": 1, "signature": 2, "context": 3, "message": 1})
    request = {"algorithm": SETS[0], **QUICKEST, "payload": 300}
    assert measure(skew, **request, inputs={"context": "c0" * 255}).accepted is True


@exhaustive
@pytest.mark.parametrize(("algorithm", "style"), [(SETS[1], "fast"), (SETS[3], "compact")])
def test_verification_with_small_trees_on_cva6(algorithm, style, small):
    skew = Conditions(misalignment={"pk": 1, "signature": 3, "message": 5})
    request = {"algorithm": algorithm, **QUICKEST, "implementation": style, "core": "cva6"}
    assert result_of(small, skew, **request, inputs={"key_seed": "5e" * 48}).accepted is True


def test_the_floors_are_under_every_record_and_refuse_only_what_cannot_fit(catalog, bench):
    records = [row for row in read_records() if row["run"].startswith("slh-dsa")]
    fitting = set()
    for row in records:
        algorithm, operation, _, extensions, _ = row["run"].split("/")
        floor = catalog.algorithms[algorithm].operations[operation].floor(extensions.split("+"))
        assert floor < int(row["cycles"])
        assert int(row["cycles"]) < 0.9 * bench.settings.max_cycles
        fitting.add((algorithm, operation))
    assert fitting == {(name, "verify") for name in SETS} | {(n, "keygen") for n in SETS[1::2]}


@exhaustive
@pytest.mark.parametrize(
    ("operation", "passed_over"), [("keygen", []), ("sign", ["fors_sign", "hypertree_sign"])]
)
def test_timing_does_not_depend_on_the_secrets(operation, passed_over, small):
    request = {"algorithm": SETS[1], "operation": operation, **QUICKEST}
    check = result_of(small, **request, timing_check=True).timing_check
    assert (check.secrets, check.public_functions) == (["key_seed"], passed_over)
    assert [each.function for each in check.repeated_functions] == ["derive_secret"]
    assert (check.cycles.equal, check.instructions.equal, check.addresses.equal) == (True,) * 3


def test_xkeccak_brings_more_operations_within_the_limit(catalog):
    def check(algorithm, operation, *extensions):
        request = RunRequest(algorithm=algorithm, operation=operation, extensions=list(extensions))
        check_cycles(resolve(request, catalog), catalog, 100_000_000)

    for algorithm, operation in ((SETS[3], "sign"), (SETS[2], "keygen")):
        check(algorithm, operation, "xkeccak")
        with pytest.raises(SpecError, match="A single run with XKeccak can fit"):
            check(algorithm, operation, "xsha3")
    with pytest.raises(SpecError, match=r"over 180,000,000 cycles.*to run it\.$"):
        check(SETS[2], "sign", "xkeccak")


@pytest.mark.parametrize("style", ["compact", "fast"])
def test_the_published_keys_with_xkeccak(style, published, measure):
    inputs, _ = published(SETS[3])
    request = {"algorithm": SETS[3], "implementation": style, "extensions": ["xkeccak"]}
    seed = {"key_seed": inputs["sk"][:48].hex()}
    result = measure(**request, operation="keygen", inputs=seed)
    assert result.outputs == {"pk": inputs["pk"].hex(), "sk": inputs["sk"].hex()}


@pytest.mark.parametrize("style", ["compact", "fast"])
def test_xkeccak_signs_with_small_trees(style, small):
    request = {"algorithm": SETS[3], "implementation": style, "extensions": ["xkeccak"]}
    skew = Conditions(power_on_seed=1, misalignment={"sk": 1, "context": 2, "signature": 3})
    inputs = {"context": "c0" * 81}
    signed = result_of(small, skew, **request, operation="sign", inputs=inputs).outputs
    assert result_of(small, skew, **request, inputs=signed | inputs).accepted is True


@exhaustive
@pytest.mark.parametrize("style", ["compact", "fast"])
def test_xkeccak_passes_the_timing_check(style, small):
    request = {"algorithm": SETS[3], "implementation": style, "extensions": ["xkeccak"]}
    for operation in ("keygen", "sign"):
        check = result_of(small, **request, operation=operation, timing_check=True).timing_check
        assert (check.cycles.equal, check.instructions.equal, check.addresses.equal) == (True,) * 3


@exhaustive
def test_the_published_signature_with_xkeccak(published, measure):
    inputs, is_published = published(SETS[3])
    request = {"algorithm": SETS[3], "implementation": "fast", "extensions": ["xkeccak"]}
    given = in_hex({name: inputs[name] for name in ("sk", "message")})
    result = measure(**request, operation="sign", inputs=given)
    assert is_published(bytes.fromhex(result.outputs["signature"]))
