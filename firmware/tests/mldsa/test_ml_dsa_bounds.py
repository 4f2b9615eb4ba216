"""ML-DSA in a build that checks the arithmetic's bounds: NIST's vectors, and the worst inputs."""

import itertools
import random
import struct
import subprocess
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44

from isebench import resources
from isebench.catalog.catalog import load_catalog
from isebench_worker.build.firmware import compile_firmware
from isebench_worker.build.job import lay_out
from isebench_worker.pipeline.simulate import simulate
from isebench_worker.runner.errors import RunError
from tools.depth import TEST_ALL

Q = 8380417
HERE = Path(__file__).parent
FOLDER = "firmware/algorithms/mldsa"
POLYNOMIAL = struct.Struct("<256i")
# The vectors sign a message without the prefix that algorithm 2 gives it.
FLAGS = ["-DMLDSA_CHECK_BOUNDS", "-DMLDSA_INTERNAL_INTERFACE"]
STYLES = ("compact", "fast")
UNITS = "xkeccak+xmldsa"


@pytest.fixture
def checked_build(bench, spec):
    """Calls an operation on these bytes. Gives the outputs, or None if it rejects them."""

    def build(size, operation, style, extensions, catalog=bench.catalog):
        wanted = spec(
            f"ml-dsa-{size}", operation=operation, implementation=style, extensions=extensions
        )
        firmware = compile_firmware(wanted, catalog, bench.settings.cache_dir, FLAGS)
        simulator = bench.models["ibex"]
        simulator.build(wanted.extensions)

        def call(inputs, output_sizes):
            job = lay_out(firmware.image.address_of("job"), inputs, output_sizes, True)
            options = {"extensions": wanted.extensions, "max_cycles": 10**9}
            after = simulate(simulator, firmware, f"signature_{operation}", job, **options).job
            assert job.stray_write(after) is None
            return None if job.status(after) else job.read_outputs(after)

        return call

    return build


def builds(*usual):
    every = itertools.product((44, 65, 87), STYLES, ("zbkb", UNITS))
    return pytest.mark.parametrize(("size", "style", "extensions"), [*every] if TEST_ALL else usual)


def some(cases):
    assert cases
    texts = ({n: v for n, v in case.items() if n != "reason"} for case in cases)
    read = [{n: bytes.fromhex(v) if isinstance(v, str) else v for n, v in t.items()} for t in texts]
    return read if TEST_ALL else read[:1]


@builds((44, "compact", "zbkb"), (65, "fast", "zbkb"), (65, "compact", UNITS))
def test_the_vectors_of_keygen(checked_build, vectors, size, style, extensions):
    keygen = checked_build(size, "keygen", style, extensions)
    for case in some(vectors(f"ml_dsa_{size}_acvp.json")["keygen"]):
        keys = {"pk": case["pk"], "sk": case["sk"]}
        assert keygen({"seed": case["seed"]}, {n: len(key) for n, key in keys.items()}) == keys


@builds((44, "fast", "zbkb"), (65, "fast", UNITS))
def test_the_vectors_of_signing(checked_build, vectors, size, style, extensions):
    sign = checked_build(size, "sign", style, extensions)
    for case in some(vectors(f"ml_dsa_{size}_acvp.json")["sign_internal"][::-1]):
        inputs = {"sk": case["sk"], "message": case["message"], "context": b""}
        inputs["randomness"] = case.get("rnd", bytes(32))
        assert sign(inputs, {"out": len(case["signature"])}) == {"out": case["signature"]}


@builds((87, "fast", "zbkb"), (87, "fast", UNITS))
def test_the_vectors_of_verification(checked_build, vectors, size, style, extensions):
    verify = checked_build(size, "verify", style, extensions)
    group = vectors(f"ml_dsa_{size}_acvp.json")["verify_internal"]
    for case in some(sorted(group["tests"], key=lambda case: not case["testPassed"])):
        inputs = {"pk": bytes.fromhex(group["pk"]), "message": case["message"], "context": b""}
        accepted = verify(inputs | {"signature": case["signature"]}, {}) is not None
        assert accepted == case["testPassed"]


@pytest.mark.parametrize("extensions", ["zbkb", UNITS])
@pytest.mark.parametrize("style", STYLES)
def test_the_transforms_at_the_bounds_that_they_state(checked_build, catalog, style, extensions):
    swap = {f"{FOLDER}/scheme/keygen.c": (HERE / "transforms.c").read_bytes()}
    call = checked_build(44, "keygen", style, extensions, load_catalog({**catalog.sources, **swap}))

    def transforms(values):
        outputs = call({"given": POLYNOMIAL.pack(*values)}, {"forward": 1024, "inverse": 1024})
        return [[value % Q for value in POLYNOMIAL.unpack(data)] for data in outputs.values()]

    # All highest, all lowest, both in turn at each distance of the NTT, and both at random.
    rng = random.Random(0)
    patterns = [[0] * 256, [1] * 256, [rng.getrandbits(1) for _ in range(256)]]
    patterns += [[i >> layer & 1 ^ layer & 1 for i in range(256)] for layer in range(8)]
    for pattern in patterns:
        values = [(1 - 2 * bit) * (Q - 1) for bit in pattern]
        reduced = [value % Q for value in values]
        forward = ML_DSA_44.R(list(reduced)).to_ntt().coeffs
        inverse = ML_DSA_44.R(list(reduced), is_ntt=True).from_ntt().coeffs
        assert transforms(values) == [[c % Q for c in forward], [(c << 32) % Q for c in inverse]]

    with pytest.raises(RunError, match="breakpoint"):
        transforms([0] * 255 + [Q])


@pytest.mark.parametrize("size", [44, 65, 87] if TEST_ALL else [44, 65])
def test_the_rounding_on_every_input(tmp_path, size):
    folders = (FOLDER, f"{FOLDER}/compact", f"{FOLDER}/software", "firmware/runtime")
    flags = [f"-DMLDSA_SET={size}", *FLAGS, *(f"-I{resources.ROOT / name}" for name in folders)]
    subprocess.run(["gcc", "-O2", *flags, HERE / "rounding.c"], cwd=tmp_path, check=True)
    done = subprocess.run([tmp_path / "a.out"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
