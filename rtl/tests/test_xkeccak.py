"""XKeccak at the ends of blocks, which random operands seldom reach, and its saved state."""

import hashlib
import random
import runpy
import struct

import pytest

from isebench import resources
from isebench_worker.oracles.sha3 import keccak_f1600
from tools.depth import TEST_ALL

CORES = ["ibex", *(["ibex-micro", "ibex-maxperf", "picorv32", "cv32e40x"] if TEST_ALL else [])]
TWELVE_ROUNDS = 0x1_0000


def fresh_model():
    return runpy.run_path(resources.ROOT / "rtl/extensions/xkeccak/model.py")


@pytest.fixture
def on_rtl(execute):
    def run(lines, output_words=0, **options):
        body = "\n".join(['#include "xkeccak.h"', *lines, "ret"])
        return execute(body, extensions=["xkeccak"], output_bytes=4 * output_words, **options)

    return run


def program_of(steps):
    """Each step is a mnemonic, and an operand or None. Results go to the output in order."""
    for name, operand in steps:
        if operand is not None:
            yield f"li a3, {operand}\nkeccak.{name} a3"
        elif name == "run":
            yield "keccak.run"
        else:
            yield f"keccak.{name} a3\nsw a3, 0(a1)\naddi a1, a1, 4"


def on_model(steps):
    model = fresh_model()
    results = [model[f"keccak_{name}"](operand or 0, 0, 0) for name, operand in steps]
    return b"".join(word.to_bytes(4, "little") for word in results if word is not None)


def absorbing(data):
    return [("absorb", word) for (word,) in struct.iter_unpack("<I", data)]


def test_the_model_is_shake256_and_the_permutation():
    message = random.Random(0).randbytes(300)
    steps = [("init", 136 << 8), *absorbing(message), ("absorb", 0x1F)]
    steps += [("seek", 136 << 8 | 132), ("absorb", 1 << 31), *[("squeeze", None)] * 80]
    assert on_model(steps) == hashlib.shake_256(message).digest(320)
    steps = [("init", 0), *absorbing(message[:200]), ("run", None), *[("squeeze", None)] * 50]
    assert on_model(steps) == keccak_f1600(message[:200])


@pytest.mark.parametrize("core", CORES)
def test_any_instruction_around_the_end_of_a_block_at_every_rate(on_rtl, core):
    rng, steps = random.Random(1), [("init", 0)]
    for rate in range(8, 256, 8):
        for before in (0, 4, 8):
            mode = rate << 8 | rate - before | rng.choice((0, TWELVE_ROUNDS))
            steps.append((rng.choices(("seek", "init"), (9, 1))[0], mode))
            for name in rng.choices(("absorb", "squeeze", "tell", "run"), (6, 6, 2, 1), k=5):
                steps.append((name, rng.getrandbits(32) if name == "absorb" else None))
    steps += [("seek", 0), *[("squeeze", None)] * 66, ("tell", None)]
    expected = on_model(steps)
    assert on_rtl(program_of(steps), len(expected) // 4, core=core).output == expected


@pytest.mark.parametrize(("rounds_flag", "cycles"), [(0, 51), (TWELVE_ROUNDS, 27)])
def test_an_access_permutes_only_once_its_block_is_used_up(on_rtl, rounds_flag, cycles):
    def cycles_of(name, count):
        start = f"li a3, {72 << 8 | rounds_flag}\nkeccak.init a3"
        return on_rtl([".option norvc", start, *[f"keccak.{name}"] * count]).cycles

    for name in ("absorb a3", "squeeze a3"):
        base = cycles_of(name, 0)
        assert cycles_of(name, 18) == base + 18
        assert cycles_of(name, 19) == base + 19 + cycles
    assert cycles_of("run", 1) == base + cycles


@pytest.mark.parametrize("core", CORES)
def test_a_sponge_survives_being_saved_at_any_position(on_rtl, core):
    """Another sponge runs between each save and its restore. The output buffer's end holds it."""
    message = random.Random(2).randbytes(4 * 40)
    steps = [("init", 136 << 8), *absorbing(message), ("absorb", 0x1F)]
    steps += [("seek", 136 << 8 | 132), ("absorb", 1 << 31), *[("squeeze", None)] * 40]
    lines = [f"addi a2, a1, {4 * 40}", "mv a5, ra", "j 2f", "1: xkeccak_save a2"]
    lines += ["keccak.init a2", "keccak.run", "xkeccak_restore a2", "ret", "2:"]
    lines += [*(f"{step}\njal 1b" for step in program_of(steps)), "mv ra, a5"]
    output = on_rtl(lines, 40 + 51, core=core).output
    assert output[:160] == hashlib.shake_256(message).digest(160)
