"""Every combination that the manifests offer builds, and agrees with its oracle on the RTL.

The tests that take many runs are on a subset, in which every variant meets every operation.
Unless TEST_ALL is set, all of them take their runs from one small sample, so that few are built.
"""

import random

import pytest

from isebench.catalog.catalog import default_catalog
from isebench.catalog.combinations import covering, label
from isebench.figures.profile import build_profile
from isebench_worker.bench import Conditions
from tools.depth import TEST_ALL
from tools.record_cycles import gcc_version, read_records, recorded_specs
from tools.sweeps import cheapest_cover

CATALOG = default_catalog()


def is_first_operation(spec):
    return spec.operation == next(iter(CATALOG.algorithms[spec.algorithm].operations))


RECORDED = {row["run"]: row for row in read_records()}
SPECS = [spec for specs in recorded_specs(CATALOG).values() for spec in specs]
QUICK = [spec for spec in SPECS if not CATALOG.cores[spec.core].slow]
SUBSET = covering(QUICK, CATALOG, each_algorithm=False)
SLOW_SUBSET = [spec for spec in SPECS if CATALOG.cores[spec.core].slow]
# Longer runs are made only with TEST_ALL, and only once. Their algorithms' own tests have the rest.
LONGEST_RUN = 3_500_000
# The same for a slow core, and for a test that takes many runs.
SHORT_RUN = 500_000
# Their inputs have a structure, and public ones may change the cycles. The timing check has them.
PUBLIC_KEY_KINDS = ("kem", "signature", "key-agreement")
SAMPLED_SLOW_RUN = 30_000


def parts_of(spec):
    algorithm = CATALOG.algorithms[spec.algorithm]
    return algorithm, algorithm.operations[spec.operation]


def recorded_cycles(spec):
    return int(RECORDED.get(label(spec), {}).get("cycles", 0))


def is_short(spec):
    return recorded_cycles(spec) <= SHORT_RUN


def is_repeatable(spec):
    longest = SHORT_RUN if CATALOG.cores[spec.core].slow else LONGEST_RUN
    return recorded_cycles(spec) <= longest or parts_of(spec)[0].kind == "kem"


def algorithm_and_operation(spec):
    return spec.algorithm, (parts_of(spec)[0].folder, spec.operation), *spec.extensions


# Each variant, algorithm, extension, and operation of a folder. On a slow core, a third as many.
SAMPLE = cheapest_cover(filter(is_repeatable, QUICK), CATALOG, algorithm_and_operation)
SLOW_SAMPLE = cheapest_cover(
    (spec for spec in SLOW_SUBSET if recorded_cycles(spec) <= SAMPLED_SLOW_RUN), CATALOG
)[::3]
PROFILED = set(map(label, covering(QUICK, CATALOG) if TEST_ALL else SAMPLE[::2]))


def each(keep=lambda spec: True, among=SUBSET if TEST_ALL else SAMPLE, stride=5):
    specs = [spec for spec in among if keep(spec)]
    return pytest.mark.parametrize("spec", specs if TEST_ALL else specs[::stride], ids=label)


def boundaries(rate):
    """Around each of the first blocks, and around where a length field of 8 or 16 bytes fits."""
    edges = (0, rate, 2 * rate, rate - 8, rate - 16, 4, 8)
    return sorted({edge + step for edge in edges for step in (-1, 0, 1) if edge + step >= 0})


def random_sizes(rng, spec, message_bytes):
    algorithm, operation = parts_of(spec)
    near = boundaries(algorithm.rate_bytes)
    sizes = {"message_bytes": message_bytes}
    if "ad_bytes" in operation.payload_sizes:
        # CCM puts a 2-byte length before the associated data.
        sizes["ad_bytes"] = rng.choice([0, *near, 13, 14, 15, 30, 31])
    for name in ("nonce_bytes", "tag_bytes", "output_bytes"):
        if name in operation.size_names:
            allowed = algorithm.sizes[name].allowed
            fitting = allowed if len(allowed) < 20 else [n for n in near if n and n in allowed]
            sizes[name] = rng.choice(fitting)
    return sizes


def assert_that_the_profile_sums_to_the_whole(outcome, style):
    result = outcome.result
    for name, total in result.counters.items():
        assert sum(node.counters.get(name, 0) for node in result.profile) == total
    # Every function that ran is one that the footprint counts, and its listing has its cycles.
    for function in build_profile(result, outcome.artifacts).functions:
        assert function.name in {symbol.name for symbol in result.symbols}
        assert sum(line.cycles for line in function.lines) == function.self_cycles
    padding = (
        result.memory.code_bytes + result.memory.static_bytes - sum(s.bytes for s in result.symbols)
    )
    # Beside alignment, on RV64 there are constants that GCC keeps without a name. Bitsliced code
    # has a dozen masks of 64 bits among them, however few its functions.
    masks = 12 * 8 if result.cold_cycles and style == "constant-time" else 0
    assert 0 <= padding <= (16 if result.cold_cycles else 4) * len(result.symbols) + masks


def test_the_record_has_exactly_the_offered_combinations():
    assert RECORDED.keys() == set(map(label, SPECS)), "run tools/record_cycles.py"


@each(among=SPECS if TEST_ALL else SAMPLE + SLOW_SAMPLE, stride=1)
def test_verifies_without_warnings_and_keeps_to_its_record(spec, bench):
    outcome = bench.run(spec)
    result, log = outcome.result, outcome.artifacts["log.txt"].decode()
    assert outcome.error is None, log[-3000:]
    assert "warning:" not in log.lower()
    if is_first_operation(spec):
        assert result.unused_extensions == []
    if (record := RECORDED.get(label(spec))) and record["gcc"] == gcc_version():
        assert result.cycles <= 1.01 * int(record["cycles"])
    if label(spec) in PROFILED or CATALOG.cores[spec.core].slow:
        assert_that_the_profile_sums_to_the_whole(outcome, spec.implementation)


@each(lambda spec: spec.payload and (is_short(spec) or (TEST_ALL and is_repeatable(spec))))
def test_lengths_around_each_boundary_at_any_alignment(spec, measure):
    algorithm, operation = parts_of(spec)
    rng = random.Random(label(spec))
    lengths = [*boundaries(algorithm.rate_bytes), rng.randrange(3, 6 * algorithm.rate_bytes)]
    for index, length in enumerate(lengths, rng.randrange(2)):
        buffers = (*operation.inputs, *operation.outputs) if index % 2 else ()
        conditions = Conditions(misalignment={name: rng.randrange(4) for name in buffers})
        changes = {"payload": random_sizes(rng, spec, length), "seed": rng.randrange(2**32)}
        result = measure(conditions, **spec.model_dump() | changes)
        assert result.sizes["message_bytes"] == length


@each(
    lambda spec: spec.payload and "decrypt" not in spec.operation and is_short(spec),
    SLOW_SUBSET if TEST_ALL else SLOW_SAMPLE,
    stride=3,
)
def test_odd_lengths_and_addresses_on_a_slow_core(spec, fault_of):
    """CVA6 traps on a misaligned access, where Ibex only takes longer."""
    algorithm, operation = parts_of(spec)
    rng = random.Random(label(spec))
    skew = {name: rng.randrange(1, 8) for name in (*operation.inputs, *operation.outputs)}
    changes = {"payload": random_sizes(rng, spec, algorithm.rate_bytes + 3)}
    assert fault_of(Conditions(misalignment=skew), **spec.model_dump() | changes) is None


@each(lambda spec: not spec.payload and parts_of(spec)[0].kind not in PUBLIC_KEY_KINDS)
def test_single_blocks_on_random_and_extreme_inputs(spec, fault_of):
    algorithm, operation = parts_of(spec)
    for seed in (1, 2):
        skew = Conditions(misalignment={"key": seed, "block": seed})
        assert fault_of(skew, **spec.model_dump() | {"seed": seed}) is None
    for byte in ("00", "ff"):
        inputs = {
            name: byte * algorithm.sizes[operation.size_of(name)].default
            for name in operation.inputs
        }
        assert fault_of(**spec.model_dump() | {"inputs": inputs}) is None


@each(lambda spec: "tag" in parts_of(spec)[1].inputs, stride=3)
def test_a_tampered_tag_or_ciphertext_is_rejected(spec, measure):
    request = spec.model_dump()
    sealed = measure(**request | {"operation": "encrypt"}).outputs
    assert measure(**request | {"inputs": sealed}).tag_valid is True
    for name, bit in [("tag", 0), ("tag", 63), ("tag", 64), ("tag", 127), ("ciphertext", 300)]:
        tampered = f"{int(sealed[name], 16) ^ 1 << bit:0{len(sealed[name])}x}"
        result = measure(**request | {"inputs": sealed | {name: tampered}})
        assert (result.tag_valid, result.outputs) == (False, {})


@each(lambda spec: parts_of(spec)[0].kind not in PUBLIC_KEY_KINDS)
def test_figures_depend_on_neither_the_data_nor_the_power_on_state(spec, measure):
    request = spec.model_dump()
    if parts_of(spec)[0].kind == "stream":
        # The first counter block is public, and decides where the counter carries.
        request["inputs"] = {"nonce": "00" * parts_of(spec)[0].sizes["nonce_bytes"].default}
    first = measure(**request)
    other = measure(Conditions(power_on_seed=7), **request | {"seed": 1})
    assert (other.counters, other.memory) == (first.counters, first.memory)


@pytest.mark.parametrize("level", ["O0", "O3"])
@pytest.mark.parametrize("algorithm", ["aes-192-ccm", "ascon-aead128", "sha-512", "shake128"])
def test_other_optimisation_levels_verify_too(fault_of, algorithm, level):
    own = (s for s in QUICK if s.algorithm == algorithm and s.operation in ("hash", "decrypt"))
    specs = cheapest_cover(own, CATALOG)
    assert specs
    for spec in specs if TEST_ALL else (specs[0], specs[-1]):
        assert fault_of(**spec.model_dump() | {"optimization": level}) is None
