"""Kyber and ML-KEM on the RTL: vectors, rejections, the arithmetic's limits, and the targets."""

import csv
import hashlib
import itertools
import random
import re
from statistics import geometric_mean

import pytest

from isebench import resources
from isebench.figures.profile import DISASSEMBLY
from isebench_worker.oracles.kyber import ascon_xof
from isebench_worker.oracles.kyber_inner import COEFFICIENTS
from tools.depth import TEST_ALL
from tools.record_cycles import read_records

Q = 3329
SIZES = (512, 768, 1024)
STYLES = ("compact", "fast")
OPERATIONS = ("keygen", "encaps", "decaps")
PUBLISHED = resources.ROOT.parent / "shared/data/published.csv"
RECORDED = {row["run"]: row for row in read_records()}

# The four forms of the arithmetic.
BUILDS = [(style, extensions) for style in STYLES for extensions in ([], ["xkyber"])]
each_build = pytest.mark.parametrize(("style", "extensions"), BUILDS, ids=str)
# With these, Kyber-90s is the quickest way through the scheme's own code.
AES_AND_SHA2 = ["zkne", "zknh"]
# The code that is left without the symmetric primitives.
SCHEME_SYMBOLS = ("kem_", "pke_", "poly_", "sample_", "memcpy", "memset")


@pytest.fixture
def runner(measure):
    def of(algorithm, style="fast", extensions=("zbkb", "xkyber"), through=measure, **more):
        build = {"algorithm": algorithm, "implementation": style, "extensions": list(extensions)}
        return lambda operation, **inputs: through(
            operation=operation, inputs=inputs, **build, **more
        )

    return of


def recorded(algorithm, operation, style, extensions, column="cycles"):
    names = "+".join(sorted(extensions)) or "none"
    return int(RECORDED[f"{algorithm}/{operation}/{style}/{names}/block"][column])


def flipped(text, bit):
    data = bytearray.fromhex(text)
    data[bit // 8] ^= 1 << bit % 8
    return data.hex()


def encoded(coefficients):
    number = sum(value << 12 * i for i, value in enumerate(coefficients))
    return number.to_bytes(len(coefficients) * 3 // 2, "little").hex()


def builds_for_vectors(size, symmetric):
    """Each vector of a file meets another build. Without TEST_ALL, the sizes share the builds."""
    both = [*symmetric, "xkyber"]
    shared = {
        512: [("fast", []), ("compact", [])],
        768: [("fast", both)],
        1024: [("compact", both)],
    }
    return itertools.cycle(itertools.chain(*shared.values())) if TEST_ALL else shared[size]


def thinned(cases, count):
    return cases if TEST_ALL else cases[:count]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("suffix", "symmetric"), [("", ["zbkb"]), ("-90s", AES_AND_SHA2)])
def test_the_round_3_vectors(runner, vectors, size, suffix, symmetric):
    cases = vectors(f"kyber_r3_{size}{suffix.replace('-', '_')}.json")
    assert cases
    for case, build in zip(cases, builds_for_vectors(size, symmetric), strict=False):
        run = runner(f"kyber-{size}{suffix}", *build)
        assert run("keygen", d=case["d"], z=case["z"]).outputs == {
            "ek": case["pk"],
            "dk": case["sk"],
        }
        secret = {"shared_secret": case["ss"]}
        sealed = run("encaps", ek=case["pk"], m=case["m"]).outputs
        assert sealed == {"ciphertext": case["ct"], **secret}
        assert run("decaps", dk=case["sk"], ciphertext=case["ct"]).outputs == secret


@pytest.mark.parametrize(
    ("size", "keccak"),
    [
        *((size, "xkeccak") for size in SIZES),
        *((size, keccak) for size in (768, 1024) for keccak in ("zbkb", "xsha3") if TEST_ALL),
    ],
)
def test_the_acvp_vectors_of_ml_kem(runner, vectors, size, keccak):
    groups = vectors(f"ml_kem_{size}_acvp.json")
    assert "modify ciphertext" in {case["reason"] for case in groups["decapsulation"]}
    for group, operation, inputs, outputs in [
        ("keyGen", "keygen", ("d", "z"), ("ek", "dk")),
        ("encapsulation", "encaps", ("ek", "m"), ("ciphertext", "shared_secret")),
        ("decapsulation", "decaps", ("dk", "ciphertext"), ("shared_secret",)),
    ]:
        builds = builds_for_vectors(size, [keccak])
        for case, build in zip(groups[group], builds, strict=False):
            named = {"ciphertext": case.get("c"), "shared_secret": case.get("k"), **case}
            result = runner(f"ml-kem-{size}", *build)(operation, **{n: named[n] for n in inputs})
            assert result.outputs == {name: named[name].lower() for name in outputs}


@pytest.mark.parametrize(
    ("algorithm", "style", "extensions"),
    [
        ("kyber-512-90s", "compact", [*AES_AND_SHA2, "xkyber"]),
        ("ml-kem-512", "fast", ["xkeccak", "xkyber"]),
    ],
    ids=str,
)
def test_a_changed_ciphertext_is_rejected_implicitly_in_the_same_time(
    runner, algorithm, style, extensions
):
    run = runner(algorithm, style, extensions)
    sealed, accepted = run("encaps").outputs, run("decaps")
    assert accepted.outputs["shared_secret"] == sealed["shared_secret"]
    # The lowest bit of the first and the last coefficient of u, and of the last of v. None changes
    # the message, so only the comparison of that one word can notice.
    for bit in (0, 511 * 10, 512 * 10 + 255 * 4):
        rejected = run("decaps", ciphertext=flipped(sealed["ciphertext"], bit))
        assert rejected.outputs != accepted.outputs
        assert rejected.counters == accepted.counters


def test_ml_kem_refuses_an_ek_with_a_coefficient_of_q_or_more(runner):
    run = runner("ml-kem-768")
    largest, rho = [Q - 1] * 768, "00" * 32
    assert run("encaps", ek=encoded(largest) + rho).key_valid is True
    for at, value in [*((at, Q) for at in range(8)), (300, 4095), (767, Q)]:
        result = run("encaps", ek=encoded([*largest[:at], value, *largest[at + 1 :]]) + rho)
        assert (result.key_valid, result.outputs) == (False, {})


def test_ml_kem_refuses_a_dk_whose_hash_is_not_that_of_its_ek(runner):
    run = runner("ml-kem-512", "fast", [])
    dk = run("keygen").outputs["dk"]
    # The last bit of ek, and the first and the last of its hash.
    for bit in (8 * 1568 - 1, 8 * 1568, 8 * 1600 - 1):
        result = run("decaps", dk=flipped(dk, bit))
        assert (result.key_valid, result.outputs) == (False, {})


def test_no_ciphertext_is_made_up_for_a_malformed_key(bench, spec):
    outcome = bench.run(spec("ml-kem-512", operation="decaps", inputs={"dk": "ff" * 1632}))
    assert "Give the ciphertext too" in outcome.error


@each_build
def test_round_3_takes_keys_and_ciphertexts_with_every_bit_set(runner, fault_of, style, extensions):
    """Coefficients of 4095 count modulo q, and make the largest sums of four products."""
    run = runner("kyber-1024-90s", style, AES_AND_SHA2 + extensions, fault_of)
    assert run("decaps", dk="ff" * 3168, ciphertext="ff" * 1568) is None


def bytes_to_fill_an_entry(stream):
    bits = int.from_bytes(stream, "little")
    accepted = [i for i in range(len(stream) * 2 // 3) if bits >> 12 * i & 0xFFF < Q]
    return (accepted[255] + 1) * 12 / 8


def longest_stream(rho, xof):
    entries = itertools.product(range(2), repeat=2)
    return max(bytes_to_fill_an_entry(xof(rho + bytes(entry), 840)) for entry in entries)


@pytest.mark.parametrize("style", thinned(STYLES, 1))
def test_kyber_ascon_with_a_seed_that_needs_more_than_480_bytes(runner, style):
    d = bytes([4]) * 32
    assert longest_stream(ascon_xof(d, 32), ascon_xof) > 480
    run = runner("kyber-512-ascon", style, ["zbkb", "xascon", "xkyber"])
    ek, dk = run("keygen", d=d.hex()).outputs.values()
    ciphertext, secret = run("encaps", ek=ek).outputs.values()
    assert run("decaps", dk=dk, ciphertext=ciphertext).outputs == {"shared_secret": secret}


@pytest.mark.parametrize(
    ("style", "extensions"), [("fast", []), ("compact", []), ("fast", ["xkeccak"])], ids=str
)
def test_a_seed_that_needs_a_fourth_block_of_shake128(runner, style, extensions):
    d = bytes([40]) * 32
    rho = hashlib.sha3_512(d + b"\2").digest()[:32]
    assert longest_stream(rho, lambda data, size: hashlib.shake_128(data).digest(size)) > 3 * 168
    run = runner("ml-kem-512", style, extensions)
    assert run("keygen", d=d.hex()).outputs["ek"].endswith(rho.hex())


def polynomial(coefficients):
    return COEFFICIENTS.pack(*coefficients).hex()


def extremes(bound):
    """All lowest, all highest, both in turn at each distance of the NTT, and both at random."""
    rng = random.Random(bound)
    patterns = [[0] * 256, [1] * 256, [rng.getrandbits(1) for _ in range(256)]]
    patterns += [[i >> layer & 1 ^ layer & 1 for i in range(256)] for layer in range(8)]
    return [polynomial([bit * (bound - 1) for bit in pattern]) for pattern in thinned(patterns, 4)]


@each_build
def test_the_arithmetic_at_the_bounds_that_it_states(runner, fault_of, style, extensions):
    """These are the bounds of poly.h. The driver fails the run if a result is past its own."""
    run = runner("kyber-512", style, extensions, fault_of)
    for operation, bounds in {
        "ntt": [2 * Q],
        "inverse-ntt": [8 * Q if style == "compact" else 2 * Q],
        "multiply": [4096, 16 * Q],
        "add": [3 * Q, 16 * Q],
        "subtract": [4 * Q, 4 * Q],
    }.items():
        inputs = [extremes(Q if extensions else bound) for bound in bounds]
        cases = zip(*inputs, strict=True)
        if len(inputs) == 2:
            cases = itertools.product(*(each[:2] for each in inputs))
        for case in cases:
            assert run(operation, **dict(zip("ab", case, strict=False))) is None


@pytest.mark.parametrize(("style", "extensions"), thinned(BUILDS[::2] + BUILDS[1::2], 2), ids=str)
@pytest.mark.parametrize("bits", [1, 4, 5, 10, 11])
def test_compression_of_the_values_nearest_to_a_tie(runner, fault_of, style, extensions, bits):
    """A method's error grows with its input, so the lowest and highest multiples of q bound it."""
    nearest = sorted(range(1, Q - 1), key=lambda x: abs(2 * ((x << bits) % Q) - Q))[:254]
    run = runner("kyber-512", style, extensions, fault_of)
    for multiple in (0, 7):
        values = [multiple * Q + x for x in (0, *nearest, Q - 1)]
        assert run(f"compress-{bits}", a=polynomial(values)) is None


@each_build
@pytest.mark.parametrize("eta", [2, 3])
def test_the_binomial_sampler_on_every_field_and_on_its_extremes(
    runner, fault_of, style, extensions, eta
):
    run, lowest = runner("kyber-512", style, extensions, fault_of), (1 << eta) - 1 << eta
    every = [(i + i // 4**eta) % 4**eta for i in range(256)]
    for fields in (every, [lowest] * 256, [lowest >> eta] * 256, [4**eta - 1] * 256):
        bits = sum(field << 2 * eta * i for i, field in enumerate(fields))
        random_bytes = bits.to_bytes(64 * eta, "little").hex()
        assert run(f"cbd{eta}", **{f"random{eta}": random_bytes}) is None


@pytest.mark.parametrize("style", STYLES)
def test_no_branch_address_or_division_depends_on_a_secret(bench, spec, monkeypatch, style):
    """Decapsulation runs all the arithmetic but ByteEncode_12."""
    if not TEST_ALL:
        monkeypatch.setattr("isebench_worker.analyses.timing_check._CYCLE_BUDGET", 0)
    outcome = bench.run(
        spec(
            "kyber-512-90s",
            operation="decaps",
            implementation=style,
            extensions=AES_AND_SHA2,
            timing_check=True,
        )
    )
    check = outcome.result.timing_check
    assert (check.cycles.equal, check.instructions.equal, check.addresses.equal) == (True,) * 3
    assert check.public_functions == ["sample_matrix_entry", "sample_matrix_prepare"]
    listing = outcome.artifacts[DISASSEMBLY].decode()
    assert re.search(r"\smulhu\s", listing)
    assert not re.search(r"\s(div|rem)u?\s", listing)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("operation", "extensions"), [("keygen", []), ("decaps", ["xkyber"])], ids=str
)
def test_only_the_matrix_takes_other_counts_with_another_seed(runner, style, extensions, operation):
    def outside_the_matrix(seed):
        run = runner("kyber-512-90s", style, AES_AND_SHA2 + extensions, seed=seed)
        nodes, public = run(operation).profile, set()
        for index, node in enumerate(nodes):
            if node.function.startswith("sample_matrix_") or node.parent in public:
                public.add(index)
        return [(n.function, n.counters) for i, n in enumerate(nodes) if i not in public]

    assert outside_the_matrix(0) == outside_the_matrix(1)


@pytest.mark.parametrize(
    ("style", "level"), thinned([("fast", "O0"), ("compact", "O0"), ("compact", "O3")], 1)
)
def test_the_shares_cover_the_work_at_any_level(runner, style, level):
    result = runner("kyber-512-90s", style, AES_AND_SHA2, optimization=level)("decaps")
    shares = dict(result.shares)
    assert sum(shares.values()) == result.cycles
    assert shares.pop("other") < 0.05 * result.cycles
    assert min(shares.values()) > 0.02 * result.cycles


@pytest.mark.skipif(not PUBLISHED.exists(), reason="../shared/data/published.csv is absent")
def test_the_recorded_cycles_meet_the_targets_against_the_code_of_the_thesis():
    with PUBLISHED.open() as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if (row["source"], row["metric"]) == ("gewehr-2024-code", "cycles")
            and row["algorithm"].startswith("kyber")
        ]
    assert len(rows) == 69
    gains = []
    for row in rows:
        extensions = re.findall(r"\w+", row["extensions"])
        where = row["algorithm"], row["operation"]
        compact, fast = (recorded(*where, style, extensions) for style in STYLES)
        assert compact <= int(row["value"]) >= 1.6 * fast, row
        gains.append(int(row["value"]) / fast)
    assert geometric_mean(gains) >= 2


def test_the_compact_style_keeps_its_buffers_in_4_kb_of_stack():
    rows = [
        row
        for run, row in RECORDED.items()
        if re.fullmatch(r"(kyber|ml-kem)[^/]*/(keygen|..caps)/compact/[^/]*/block", run)
    ]
    assert len({row["run"].split("/")[0] for row in rows}) == 10
    for row in rows:
        assert int(row["stack_bytes"]) <= 4000, row
        # The zetas and Keccak's round constants, or the zetas and the tables of AES and SHA-2.
        assert int(row["static_bytes"]) <= (2560 if "90s" in row["run"] else 704), row


def scheme_bytes(run):
    """The code of all three operations, each function once, without the symmetric primitives."""
    symbols = {s.name: s for operation in OPERATIONS for s in run(operation).symbols}.values()
    return sum(s.bytes for s in symbols if s.kind == "code" and s.name.startswith(SCHEME_SYMBOLS))


@pytest.mark.usefixtures("same_compiler")
def test_the_compact_code_is_smaller_than_that_of_the_thesis(runner):
    software, xkyber = (scheme_bytes(runner("kyber-512", "compact", e)) for e in ([], ["xkyber"]))
    assert xkyber < software <= 5090
    assert xkyber <= 4314
    page = (resources.ROOT / "docs/kyber.md").read_text()
    assert f"{software:,} bytes in software and {xkyber:,} with XKyber" in page
