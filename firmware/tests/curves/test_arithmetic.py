"""The field and scalar routines against Python's integers, in a build that checks their bounds."""

import random
from itertools import product
from pathlib import Path

import pytest

from isebench_worker.build.firmware import build_program
from isebench_worker.build.job import lay_out
from isebench_worker.pipeline.simulate import simulate
from isebench_worker.runner.errors import RunError
from tools import curve_tables
from tools.depth import TEST_ALL

R = 2**256
DRIVER = "arithmetic_driver.c"
ROUTINES = [
    "multiply",
    "square",
    "add",
    "subtract",
    "divide",
    "scalar_multiply",
    "scalar_invert",
    "windows",
    "halve",
    "add_subtract",
    "add_a24_times",
    "reduce",
]
P256, CURVE25519 = curve_tables.P256(), curve_tables.Edwards25519()
AGREEMENTS = {P256: "ecdh-p256", CURVE25519: "x25519"}
# Core, style with any extension, and how many cases a quick routine gets.
BUILDS = [
    ("ibex", "fast", 1000),
    ("ibex", "fast+xbignum", 1000),
    ("ibex", "compact", 200),
    ("ibex", "compact+xbignum", 200),
    ("cva6", "compact", 20),
]
if TEST_ALL:
    BUILDS += [("ibex-micro", "compact", 20), ("ibex-micro", "compact+xbignum", 100)]

each_curve = pytest.mark.parametrize("curve", AGREEMENTS, ids=lambda curve: curve.folder)


def provoking(rng, limit):
    """Below the limit. Limbs of all zeros or ones make carries and borrows run far."""
    if rng.random() < 0.1:
        return rng.randrange(limit)
    limbs = [0, 0, 1, 2, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1, 2**32 - 1, rng.getrandbits(32)]
    words = rng.choices(limbs, k=8)
    if rng.random() < 0.2:
        # Karatsuba's difference of the halves is then zero, or nearly.
        words[5:] = words[1:4]
    value = sum(word << 32 * index for index, word in enumerate(words))
    return rng.choice([value, value, -1 - value]) % limit


def edges(modulus, limit):
    near = (0, modulus, 2 * modulus, modulus // 2, 2**128, 2**255, R, R - modulus)
    return sorted({v for centre in near for v in range(centre - 1, centre + 2) if 0 <= v < limit})


def pairs(rng, modulus, limit, count):
    corners = list(product(edges(modulus, limit), repeat=2))
    chosen = rng.sample(corners, min(len(corners), count // 2))
    return chosen + [(provoking(rng, limit), provoking(rng, limit)) for _ in range(count // 2)]


def inverse(a, modulus):
    return pow(a, modulus - 2, modulus)


@pytest.fixture(scope="module")
def apply(bench):
    """The two results of each (routine, a, b), from the simulator."""

    def run(curve, core, build, records):
        style, *extensions = build.split("+")
        catalog = bench.catalog.on(core)
        algorithm = catalog.algorithms[AGREEMENTS[curve]]
        _, *variants = catalog.firmware.variants(algorithm, style, extensions, "agree")
        folders = [variant.folder for variant in variants]
        firmware = build_program(
            catalog,
            catalog.cores[core],
            bench.settings.cache_dir,
            files={
                **catalog.sources.files_in(*folders),
                DRIVER: Path(__file__).with_name(DRIVER).read_bytes(),
            },
            driver=DRIVER,
            function="apply_all",
            sources=[path for v in variants for path in v.paths(v.sources)],
            includes=[*(path for v in variants for path in v.paths(v.includes)), *folders],
            extensions=extensions,
            flags=[
                "-O2" if style == "fast" else "-Os",
                "-DCHECK_BOUNDS",
                f"-D{curve.folder.upper()}",
            ],
        )
        numbers = (v for name, a, b in records for v in (ROUTINES.index(name), a, b))
        job = lay_out(
            firmware.image.address_of("job"),
            {"records": b"".join(v.to_bytes(32, "little") for v in numbers)},
            {"results": 64 * len(records)},
            data_independent_timing=True,
            xlen=catalog.cores[core].xlen,
        )
        bench.models[core].build(extensions)
        report = simulate(
            bench.models[core], firmware, "apply_all", job, extensions=extensions, max_cycles=10**9
        )
        data = job.read_outputs(report.job)["results"]
        results = [int.from_bytes(data[at : at + 32], "little") for at in range(0, len(data), 32)]
        return list(zip(results[::2], results[1::2], strict=True))

    return run


def p256_cases(rng, count):
    """(routine, a, b, the result)"""
    p = P256.p
    unscale = inverse(R, p)
    for a, b in pairs(rng, p, p, count):
        yield "multiply", a, b, a * b * unscale % p
        yield "square", b, 0, b * b * unscale % p
        yield "add", a, b, (a + b) % p
        yield "subtract", a, b, (a - b) % p
        yield "halve", b, 0, b * (p + 1) // 2 % p
        # The last carries, and the comparison with p, depend on the result and not the operands.
        if a:
            yield "multiply", a, b * R * inverse(a, p) % p, b
        yield "add", a, (b - a) % p, b


def curve25519_cases(rng, count):
    """The same, modulo p."""
    p = CURVE25519.p
    for a, b in pairs(rng, p, R, count):
        yield "multiply", a, b, a * b
        yield "square", b, 0, b * b
        yield "add", a, b, a + b
        yield "subtract", a, b, a - b
        yield "add_subtract", a, b, a + b
        yield "add_a24_times", a, b, a + 121665 * b
        yield "reduce", b, 0, b


@pytest.mark.parametrize(("core", "style", "count"), BUILDS)
@each_curve
def test_the_field_on_values_that_provoke_carries(apply, curve, core, style, count):
    for seed in range(10 if TEST_ALL else 1):
        rng = random.Random(seed)
        cases = list((p256_cases if curve is P256 else curve25519_cases)(rng, count // 2))
        results = apply(curve, core, style, [case[:3] for case in cases])
        for (name, a, b, expected), (first, second) in zip(cases, results, strict=True):
            is_reduced = curve is P256 or name == "reduce"
            assert (first if is_reduced else first % curve.p) == expected % curve.p, (name, a, b)
            assert name != "add_subtract" or (second - a + b) % curve.p == 0, (a, b)


@pytest.mark.parametrize(("core", "style", "count"), BUILDS)
@each_curve
def test_products_of_scalars_and_their_windows(apply, curve, core, style, count):
    rng, n = random.Random(1), curve.order
    operands = pairs(rng, n, R, count // 10)
    results = apply(curve, core, style, [("scalar_multiply", a, b % n) for a, b in operands])
    assert [r for r, _ in results] == [a * b * inverse(R, n) % n for a, b in operands]

    scalars = [k for _, k in pairs(rng, n, R, max(2, count // 100))]
    results = apply(curve, core, style, [("windows", k, rng.choice([4, 5, 8])) for k in scalars])
    assert [(added - subtracted) % R for added, subtracted in results] == scalars


@pytest.mark.parametrize("style", ["fast", "fast+xbignum"])
@each_curve
def test_inversion_by_division_steps(apply, curve, style):
    rng, p, n = random.Random(2), curve.p, curve.order
    count = 600 if TEST_ALL else 16
    quotients = [(1, 0), *pairs(rng, p, p if curve is P256 else R, count)]
    scalars = [0, *(k for _, k in pairs(rng, n, n, count))]
    records = [("divide", *pair) for pair in quotients] + [("scalar_invert", k, 0) for k in scalars]
    expected = [a * inverse(b, p) * (R if curve is P256 else 1) % p for a, b in quotients]
    expected += [R * R * inverse(k, n) % n for k in scalars]
    assert [r for r, _ in apply(curve, "ibex", style, records)] == expected


@pytest.mark.parametrize("style", ["compact", "fast"])
def test_a_broken_bound_traps(apply, style):
    with pytest.raises(RunError, match="breakpoint"):
        apply(P256, "ibex", style, [("add", 0, P256.p)])


def test_the_tables_are_those_that_the_script_writes():
    for path, text in curve_tables.sources().items():
        assert path.read_text() == text, "run tools/curve_tables.py"
