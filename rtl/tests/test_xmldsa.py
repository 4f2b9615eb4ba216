"""XMlDsa where random operands seldom fall: at the ends of its intervals and of its ranges."""

import itertools
import runpy
import struct

import pytest
from dilithium_py.utilities.utils import high_bits

from isebench import resources

Q = 8380417
MODEL = runpy.run_path(str(resources.ROOT / "rtl/extensions/xmldsa/model.py"))
NEAR = (-1, 0, 1)


@pytest.fixture
def on_unit(execute):
    """The signed results of an instruction on a3 and a4, which must be the model's too."""

    def run(mnemonic, pairs):
        words = [(a % 2**32, b % 2**32) for a, b in pairs]
        line = f"{mnemonic} a5, a3" + ", a4" * (mnemonic == "mldsamul")
        body = f"""
            #include "xmldsa.h"
            li t0, {len(pairs)}
            1: lw a3, 0(a0); lw a4, 4(a0); {line}; sw a5, 0(a1)
            addi a0, a0, 8; addi a1, a1, 4; addi t0, t0, -1; bnez t0, 1b; ret"""
        data = b"".join(struct.pack("<2I", *pair) for pair in words)
        output = execute(body, extensions=["xmldsa"], data=data, output_bytes=4 * len(pairs)).output
        results = [result for (result,) in struct.iter_unpack("<i", output)]
        assert [result % 2**32 for result in results] == [MODEL[mnemonic](*w, 0) for w in words]
        return results

    return run


@pytest.mark.parametrize("values", [16, 44])
def test_high_bits_on_both_sides_of_every_step(on_unit, values):
    gamma2 = (Q - 1) // (2 * values)
    given = [(k * gamma2 + step) % Q for k in range(2 * values + 1) for step in NEAR]
    results = on_unit(f"mldsahigh{values}", [(r, 0) for r in given])
    assert results == [high_bits(r, 2 * gamma2, Q) for r in given]


def test_reduction_around_every_multiple_of_q_and_of_2_to_the_22(on_unit):
    centres = [*range(-256 * Q, 2**31, Q), *range(-(2**31), 2**31 + 1, 2**22)]
    given = [x + step for x in centres for step in NEAR if -(2**31) <= x + step < 2**31]
    assert on_unit("mldsared", [(x, 0) for x in given]) == [x % Q for x in given]


def test_a_product_keeps_its_stated_bound_at_the_ends_of_both_ranges(on_unit):
    def ends(bits):
        sizes = (0, 1, 2, 2**15 - 1, 2**15, 2**16, Q // 2, Q - 1, Q, 2 ** (bits - 1) - 1)
        return [-(2 ** (bits - 1)), *sizes, *(-size for size in sizes)]

    pairs = list(itertools.product(ends(32), ends(24)))
    for (a, b), result in zip(pairs, on_unit("mldsamul", pairs), strict=True):
        assert (result << 32) % Q == a * b % Q
        assert abs(result) << 32 <= (Q << 31) + abs(a * b)
