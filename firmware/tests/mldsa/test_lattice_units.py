"""ML-KEM and ML-DSA with XKeccak, XSHA3 and XMlDsa: timing, other cores, and the targets."""

import pytest

from isebench_worker.oracles.ml_dsa_inner import COEFFICIENTS
from tools.depth import TEST_ALL
from tools.tables.figures import recorded

Q = 8380417
KEM, DSA = "xkeccak+xkyber", "xkeccak+xmldsa"
STYLES = ("compact", "fast")


def builds(usual, others):
    """Of algorithm, operation, style and extensions. Only TEST_ALL takes the others."""
    chosen = dict.fromkeys([*usual, *(others if TEST_ALL else ())])
    names = ("algorithm", "operation", "implementation", "extensions")
    requests = [dict(zip(names, build, strict=True)) for build in chosen]
    return pytest.mark.parametrize("build", requests, ids=["-".join(build) for build in chosen])


@builds(
    [("ml-kem-768", "decaps", "fast", KEM), ("ml-dsa-44", "keygen", "fast", DSA)],
    [
        *(("ml-kem-512", o, style, KEM) for o in ("keygen", "decaps") for style in STYLES),
        *(("ml-dsa-44", o, style, DSA) for o in ("keygen", "sign") for style in STYLES),
        ("ml-dsa-65", "keygen", "fast", DSA),
        ("ml-dsa-65", "sign", "fast", DSA),
        ("ml-kem-512", "decaps", "fast", "xsha3+xkyber"),
        ("ml-dsa-44", "keygen", "fast", "xsha3+xmldsa"),
    ],
)
def test_no_secret_shows_in_the_timing(measure, monkeypatch, build):
    monkeypatch.setattr("isebench_worker.analyses.timing_check._CYCLE_BUDGET", 0)
    result = measure(**build, timing_check=True, data_independent_timing=False)
    assert result.unused_extensions == []
    assert result.timing_check.secrets
    assert result.timing_check.differing == []


@pytest.mark.skipif(not TEST_ALL, reason="only with TEST_ALL")
@pytest.mark.parametrize(
    ("core", "style"), [("ibex-micro", "compact"), ("ibex-maxperf", "fast"), ("picorv32", "fast")]
)
@builds([("ml-kem-512", "decaps", "", KEM), ("ml-dsa-44", "verify", "", DSA)], [])
def test_other_cores_use_the_units_too(measure, build, core, style):
    result = measure(**build | {"implementation": style}, core=core)
    assert result.unused_extensions == []
    assert result.shares["hashing"] < 0.1 * result.cycles


@pytest.mark.parametrize("extensions", [[], ["xmldsa"]], ids=str)
def test_high_bits_on_both_sides_of_every_step(fault_of, extensions):
    gamma2 = (Q - 1) // 88
    values = [k * gamma2 + step for k in range(1, 88, 2) for step in (-1, 0, 1, -Q, 1 - Q)]
    values += [0, 1, -1, Q - 1, 1 - Q, Q] * 6
    request = {"algorithm": "ml-dsa-44", "operation": "high-bits", "implementation": "fast"}
    inputs = {"a": COEFFICIENTS.pack(*values).hex()}
    assert fault_of(**request, extensions=extensions, inputs=inputs) is None


@pytest.mark.parametrize(
    ("algorithm", "extensions", "thousands"),
    [
        ("ml-kem-768", KEM, {"keygen": 150, "encaps": 170, "decaps": 230}),
        ("ml-dsa-44", DSA, {"keygen": 300, "verify": 400}),
    ],
)
def test_the_recorded_cycles_meet_the_targets(algorithm, extensions, thousands):
    for operation, most in thousands.items():
        assert recorded(algorithm, operation, "fast", extensions).cycles <= 1000 * most
