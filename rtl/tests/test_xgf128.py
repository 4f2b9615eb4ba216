"""XGF128 on CVA6: its products, its pipeline, and H when instructions are thrown away."""

import random
import runpy
import struct

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from isebench import resources

MODEL = runpy.run_path(resources.ROOT / "rtl/extensions/xgf128/model.py")
MULTIPLY = (
    "gf128mul.l t3, a6, a7; gf128mul.h t4, a6, a7; sd t3, 0(a1); sd t4, 8(a1); addi a1, a1, 16"
)
# Two keys in a2:a3 and a4:a5, and a factor in a6:a7.
LOAD = "".join(f"ld a{2 + i}, {8 * i}(a0)\n" for i in range(6))
FIRST, SECOND, FACTOR = (random.Random(seed).randbytes(16) for seed in range(3))


@pytest.fixture(scope="module")
def run(execute):
    def run(body, data=FIRST + SECOND + FACTOR, products=0):
        source = f'#include "xgf128.h"\n.option norvc\n{body}'
        options = {"core": "cva6", "extensions": ["xgf128"], "output_bytes": 16 * products}
        return execute(source, data=data, **options)

    return run


def product(h, x):
    MODEL["set_h"](*struct.unpack("<QQ", h), 0)
    halves = (MODEL[name](*struct.unpack("<QQ", x), 0) for name in ("gf128mul_l", "gf128mul_h"))
    return struct.pack("<QQ", *halves)


def test_the_model_gives_the_tag_of_gcm():
    def encrypt(block):
        return Cipher(algorithms.AES(FIRST), modes.ECB()).encryptor().update(block)

    def xor(a, b):
        return bytes(x ^ y for x, y in zip(a, b, strict=True))

    h, nonce = encrypt(bytes(16)), SECOND[:12]
    digest = product(h, xor(product(h, FACTOR), struct.pack(">QQ", 128, 0)))
    assert xor(digest, encrypt(nonce + b"\0\0\0\1")) == AESGCM(FIRST).encrypt(nonce, b"", FACTOR)


def test_products_match_the_model(run):
    rng = random.Random(1)
    elements = [bytes(16), b"\xff" * 16, *((1 << bit).to_bytes(16, "big") for bit in range(128))]
    pairs = [(h, x) for h in elements[:3] + elements[-1:] for x in elements[:3] + elements[-1:]]
    pairs += [pair for e in elements for pair in ((e, FACTOR), (FIRST, e))]
    pairs += [(rng.randbytes(16), rng.randbytes(16)) for _ in range(200)]
    body = f"""li t0, {len(pairs)}
        1: ld a2, 0(a0); ld a3, 8(a0); ld a6, 16(a0); ld a7, 24(a0); set.h zero, a2, a3
        {MULTIPLY}
        addi a0, a0, 32; addi t0, t0, -1; bnez t0, 1b; ret"""
    output = run(body, b"".join(h + x for h, x in pairs), len(pairs)).output
    assert output == b"".join(product(h, x) for h, x in pairs)


def test_independent_multiplications_overlap(run):
    def cycles_each(source):
        turn = "".join(f"gf128mul.l a{2 + i}, {source(i)}, a7\n" for i in range(4))
        return (run(turn * 6 + "ret").cycles - run(turn * 2 + "ret").cycles) / 16

    assert cycles_each(lambda _: "a6") == 1
    assert cycles_each(lambda i: f"a{2 + (i - 1) % 4}") == 2


def test_results_of_one_and_two_cycles_share_the_result_port(run):
    """Random instructions straight after each other, many with the results just before."""
    rng = random.Random(2)
    values = list(struct.unpack("<6Q", FIRST + SECOND + FACTOR))
    lines = ["set.h zero, a2, a3"]
    MODEL["set_h"](*values[:2], 0)
    for _ in range(600):
        name = rng.choice(["gf128mul.l", "gf128mul.h"] * 3 + ["set.h", "aes64.subh", "greviw"] * 2)
        d, s, t, mask = *rng.sample(range(6), 3), rng.randrange(32)
        last = {"aes64.subh": "", "greviw": f", {mask}"}.get(name, f", a{2 + t}")
        lines.append(f"{name} a{2 + d}, a{2 + s}{last}")
        values[d] = MODEL[name.replace(".", "_")](values[s], values[t], mask)
    lines += [f"sd a{2 + i}, {8 * i}(a1)" for i in range(6)]
    assert len(set(values)) > 3
    assert run(LOAD + "\n".join(lines) + "\nret", products=3).output == struct.pack("<6Q", *values)


# A division retires long after the instructions behind it have begun.
DELAYS = pytest.mark.parametrize("delay", ["", "li t5, 3; divu t5, a2, t5"], ids=["prompt", "late"])


@DELAYS
@pytest.mark.parametrize("gap", range(3))
@pytest.mark.parametrize(
    "flush", ["fence", "fence.i", "csrs mstatus, t6", "ld t2, -2000(sp); fence"]
)
def test_h_is_right_when_what_follows_a_flush_runs_again(run, flush, gap, delay):
    body = f"""{LOAD} li t6, 0; set.h zero, a2, a3
        {delay}; {flush}; {"nop;" * gap}
        gf128mul.l t0, a6, a7; gf128mul.h t1, a6, a7; set.h zero, a4, a5
        {MULTIPLY}; sd t0, 0(a1); sd t1, 8(a1); ret"""
    assert run(body, products=2).output == product(SECOND, FACTOR) + product(FIRST, FACTOR)


@DELAYS
@pytest.mark.parametrize("trap", ["ecall", "ld t2, 1(a0)", ".word 0x7b"])
def test_h_is_not_set_from_behind_a_trap(run, trap, delay):
    """The handler sees the old H, and returns to the set.h, which then takes effect."""
    body = f"""{LOAD} la t0, handler; csrrw t0, mtvec, t0; set.h zero, a2, a3
        {delay}; {trap}; set.h zero, a4, a5
        {MULTIPLY}; csrw mtvec, t0; ret
        handler: {MULTIPLY}; csrr t1, mepc; addi t1, t1, 4; csrw mepc, t1; mret"""
    assert run(body, products=2).output == product(FIRST, FACTOR) + product(SECOND, FACTOR)


@DELAYS
def test_h_is_not_set_down_a_mispredicted_path(run, delay):
    """The branch over the set.h goes by the bits of a pattern that no predictor learns."""
    pattern, passes = 0x5A3C_96D2, 32
    body = f"""{LOAD} li t0, {passes}; li t1, {pattern}
        1: set.h zero, a2, a3; andi t2, t1, 1; srli t1, t1, 1; {delay}
        bnez t2, 2f; set.h zero, a4, a5
        2: {MULTIPLY}; addi t0, t0, -1; bnez t0, 1b; ret"""
    done = run(body, products=passes)
    keys = [FIRST if pattern >> bit & 1 else SECOND for bit in range(passes)]
    assert done.output == b"".join(product(h, FACTOR) for h in keys)
    assert done.counters["mispredictions"] > passes // 4
