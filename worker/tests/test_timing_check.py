"""The timing check finds what leaks, and only that."""

import pytest

from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.cli.report import print_timing_check
from isebench.loader import current_catalog
from isebench.schema.spec import RunRequest
from isebench_worker.analyses.trials import trial_groups
from isebench_worker.bench import Bench
from isebench_worker.pipeline.prepare import prepare
from tools.depth import TEST_ALL

STEP = "firmware/algorithms/chacha/software/chacha_step.h"
AEAD = "firmware/algorithms/chacha/chacha20_poly1305.c"
KYBER = "firmware/algorithms/kyber/algorithm.toml"

EARLY_EXIT = """
int aead_decrypt(const struct aead_parameters *p, uint8_t *out, const uint8_t *in, size_t size,
                 const uint8_t *tag) {
    uint8_t right[16];
    aead_encrypt(p, out, in, 0, right);
    for (int i = 0; i < 16 && tag[i] == ((volatile uint8_t *)right)[i]; i++);
    return honest(p, out, in, size, tag);
}
"""

# ML-DSA-44 as a plug-in, whose signer.c is the test's.
LEAKY_MANIFEST = """
[[algorithms]]
id = "leaky-dsa"
name = "Leaky DSA"
kind = "signature"
summary = "Leaks."
standard = "None"
oracle = "ml_dsa.ML_DSA_44"
parts = ["leaky-dsa", "keccak-stream", "keccak"]
optional_operations = ["sign"]
defines = { MLDSA_SET = 44 }
public_functions = ["sample_matrix_*", "sample_challenge", "sign_until_*", "sign_encode_hints"]
repeated_functions = ["sign_attempt", "sign_hints"]
[algorithms.sizes]
key_seed_bytes = 32
randomness_bytes = 32
context_bytes = 0
sk_bytes = 2560
pk_bytes = 1312
signature_bytes = 2420

[[parts.leaky-dsa]]
styles = ["fast"]
includes = ["../mldsa", "../mldsa/scheme", "../mldsa/fast", "../mldsa/software"]
sources = [
  "signer.c", "../mldsa/scheme/sign.c", "../mldsa/scheme/hashes.c", "../mldsa/coding.c",
  "../mldsa/poly.c", "../mldsa/sample.c", "../mldsa/fast/product.c", "../mldsa/fast/ntt.S",
]
"""
SIGNER = "firmware/algorithms/mldsa/fast/signer.c"
# A branch on s1 in every attempt, and an address from it in all but the first.
SIGNING_LEAKS = """
    const uint8_t *const s1 = signer->key->s[0];
    __asm__ volatile("beqz %0, 1f; nop; nop; nop; 1:" : : "r"(s1[0] & 1));
    (void)((volatile uint8_t *)signer->key)[s1[1] & -(kappa != 0)];
"""


@pytest.fixture
def few_runs(monkeypatch):
    monkeypatch.setattr("isebench_worker.analyses.timing_check._CYCLE_BUDGET", 0)


@pytest.fixture
def three_runs(few_runs, monkeypatch):
    if not TEST_ALL:
        monkeypatch.setattr("isebench_worker.analyses.timing_check._FEWEST_RUNS", 3)


def check_edited(bench, path, edit, **request):
    files = bench.catalog.sources
    edited = edit(files[path].decode()).encode()
    assert edited != files[path]
    other = Bench.create(catalog=load_catalog({**files, path: edited}))
    outcome = other.run(resolve(RunRequest(**request, timing_check=True), other.catalog))
    assert outcome.error is None
    return outcome.result.timing_check


def before_each_step(statement):
    return lambda text: text.replace("(a += b,", f"(({{ {statement}; }}), a += b,")


def test_a_t_table_has_equal_cycles_but_secret_addresses(measure):
    result = measure(algorithm="aes-128", timing_check=True)
    check = result.timing_check
    assert check.differing == ["addresses"]
    assert check.fewest_cycles == check.most_cycles == result.cycles
    assert (check.cold_cycles, check.repeated_functions, check.may_vary) == (None, [], "")
    first = check.addresses.first_difference
    assert first.location.startswith("aes_encrypt+")
    assert first.instruction.startswith("lw")


@pytest.mark.parametrize(
    "request_",
    [
        {"algorithm": "aes-128", "extensions": "zkne"},
        {"algorithm": "aes-128-ccm", "operation": "decrypt", "extensions": "zkne"},
        {"algorithm": "aes-128-gcm", "operation": "decrypt", "extensions": "zkne+zbkc"},
        {"algorithm": "chacha20-poly1305", "operation": "decrypt", "implementation": "fast"},
        {"algorithm": "kmac128", "implementation": "fast"},
        {"algorithm": "sha-256", "data_independent_timing": False},
    ],
    ids=lambda request: request["algorithm"],
)
def test_constant_time_code_shows_nothing(measure, request_):
    assert measure(**request_, timing_check=True).timing_check.differing == []


def test_on_a_core_with_caches_a_t_table_shows_in_the_cycles_of_the_cold_pass(
    measure, few_runs, capsys
):
    request = {"algorithm": "aes-128", "core": "cva6", "timing_check": True}
    result = measure(**request)
    check = result.timing_check
    assert check.differing == ["cold_cycles", "addresses"]
    assert result.cycles == check.most_cycles < check.fewest_cold_cycles < check.most_cold_cycles
    assert check.cold_cycles.first_difference.location.startswith("aes_encrypt+")
    print_timing_check(check)
    spread = f"{check.fewest_cold_cycles:,} to {check.most_cold_cycles:,}"
    assert (
        f"warm caches: equal\n  Cycles, cold caches: DIFFER, from {spread}\n"
        in capsys.readouterr().out
    )

    result = measure(**request, extensions="zkne")
    check = result.timing_check
    assert check.differing == []
    assert check.fewest_cold_cycles == check.most_cold_cycles == result.cold_cycles


def test_a_planted_branch_is_caught_at_the_branch(bench):
    leak = before_each_step('if (a & 1) __asm__ volatile("nop; nop; nop")')
    check = check_edited(bench, STEP, leak, algorithm="chacha20")
    assert check.differing == ["cycles", "instructions"]
    assert check.fewest_cycles < check.most_cycles
    for finding in (check.cycles, check.instructions):
        assert finding.first_difference.location.startswith("chacha_rounds+")
        assert finding.first_difference.instruction.startswith(("beqz", "bnez"))


def test_a_division_leaks_time_unless_the_core_hides_it(bench):
    leak = before_each_step('__asm__ volatile("divu t6, %0, %0" : : "r"(a & 1) : "t6")')
    request = {"algorithm": "chacha20", "payload": 1}
    assert check_edited(bench, STEP, leak, **request).differing == []
    check = check_edited(bench, STEP, leak, **request, data_independent_timing=False)
    assert check.differing == ["cycles"]
    assert check.cycles.first_difference.instruction.startswith("divu")


def test_a_tag_comparison_that_stops_early_is_caught(bench):
    def leak(text):
        return text.replace("int aead_decrypt(", "int honest(") + EARLY_EXIT

    request = {"algorithm": "chacha20-poly1305", "operation": "decrypt", "payload": 0}
    assert "instructions" in check_edited(bench, AEAD, leak, **request).differing


@pytest.mark.parametrize(
    "request_",
    [
        {"algorithm": "ml-kem-512", "operation": "keygen"},
        {"algorithm": "ml-kem-512", "operation": "decaps", "implementation": "fast"},
        {"algorithm": "ml-kem-512", "operation": "encaps", "extensions": "xkyber+zbkb"},
        {"algorithm": "kyber-512-90s", "operation": "decaps", "implementation": "fast",
         "extensions": "xkyber+zkne+zknh"},
    ],
    ids=lambda request: "-".join(request.values()),
)  # fmt: skip
def test_kybers_rejection_sampling_is_not_flagged(measure, few_runs, request_):
    check = measure(**request_, timing_check=True, data_independent_timing=False).timing_check
    assert check.differing == []
    assert check.public_functions


def test_rejection_sampling_would_be_flagged_were_it_not_declared_public(bench, few_runs):
    def undeclare(text):
        return text.replace("\npublic_functions", "\n# public_functions")

    check = check_edited(bench, KYBER, undeclare, algorithm="ml-kem-512", implementation="fast")
    assert "instructions" in check.differing


def ml_dsa_builds(operation):
    every = [(n, style) for n in (44, 65, 87) for style in ("compact", "fast")]
    return [
        {"algorithm": f"ml-dsa-{n}", "operation": operation, "implementation": style}
        | {"extensions": "zbkb", "data_independent_timing": False, "timing_check": True}
        for n, style in (every if TEST_ALL else [(44, "fast")])
    ]


def build_name(request):
    return f"{request['algorithm']}-{request['implementation']}"


@pytest.mark.parametrize("request_", ml_dsa_builds("sign"), ids=build_name)
def test_signing_shows_only_what_its_manifest_declares(measure, three_runs, capsys, request_):
    check = measure(**request_).timing_check
    assert (check.differing, sorted(check.secrets)) == ([], ["key_seed", "randomness"])
    attempts, hints = check.repeated_functions
    assert (attempts.function, hints.function) == ("sign_attempt", "sign_hints")
    assert 1 <= attempts.fewest_calls < attempts.most_calls
    assert {"sample_challenge", "sign_until_accepted"} < set(check.public_functions)
    print_timing_check(check)
    printed = capsys.readouterr().out
    assert f"sign_attempt, {attempts.fewest_calls} to {attempts.most_calls} in a run" in printed
    assert "the number of attempts to sign" in printed


@pytest.mark.parametrize("request_", ml_dsa_builds("keygen"), ids=build_name)
def test_the_hashing_below_a_public_sampler_of_secrets_is_compared(measure, three_runs, request_):
    check = measure(**request_).timing_check
    assert (check.differing, check.secrets) == ([], ["key_seed"])
    assert "sample_nibbles_in_range" in check.public_functions
    assert [each.function for each in check.repeated_functions] == ["sample_secret_block"]


def test_a_plug_in_that_leaks_its_key_in_an_attempt_is_caught(catalog, three_runs, tmp_path):
    start = "bool sign_attempt(struct signer *signer, unsigned kappa) {"
    (folder := tmp_path / "leaky-dsa").mkdir()
    (folder / "algorithm.toml").write_text(LEAKY_MANIFEST)
    (folder / "signer.c").write_text(
        catalog.sources[SIGNER].decode().replace(start, start + SIGNING_LEAKS)
    )
    bench = Bench.create(catalog=current_catalog(tmp_path))
    request = {"algorithm": "leaky-dsa", "operation": "sign", "implementation": "fast"}
    # A given key must not stand in the way of others.
    request |= {"extensions": "zbkb", "inputs": {"key_seed": "00" * 32}, "timing_check": True}
    outcome = bench.run(resolve(RunRequest(**request), bench.catalog))
    assert outcome.error is None
    check = outcome.result.timing_check
    assert check.differing == ["cycles", "instructions", "addresses"]
    branch, load = check.instructions.first_difference, check.addresses.first_difference
    assert branch.location.startswith("sign_attempt+")
    assert branch.instruction.startswith("beqz")
    assert load.location.startswith("sign_attempt+")
    assert load.instruction.startswith("lbu")
    # A whole attempt lies between the two.
    assert load.retired_before > branch.retired_before + 300_000


def test_an_extreme_key_that_a_standard_rules_out_gives_way_to_one_that_it_allows(bench, spec):
    run = prepare(spec("ecdsa-p256", operation="sign"), bench.catalog, bench.settings.cache_dir)
    (trials,) = trial_groups(run, 3)
    assert all(trial.expected() for trial in trials)
    assert len({trial.inputs["sk"] for trial in trials}) == 3


def test_a_spec_without_the_options_keeps_its_digest(spec):
    assert {"timing_check", "waveform"}.isdisjoint(spec().model_dump())
    assert spec(timing_check=True).digest() != spec().digest()
