"""Reference model of Zknh on RV32: one function of (rs1, rs2, imm) for each instruction.

The amounts are those of FIPS 180-4, sections 4.1.2 and 4.1.3.
"""

from collections.abc import Callable

Model = Callable[[int, int, int], int]
WORD = 0xFFFF_FFFF


def _mix(x: int, bits: int, rotations: tuple[int, ...], shift: int | None) -> int:
    result = 0 if shift is None else x >> shift
    for amount in rotations:
        result ^= x >> amount | x << bits - amount
    return result & (1 << bits) - 1


def _word(*rotations: int, shift: int | None = None) -> Model:
    return lambda rs1, _rs2, _imm: _mix(rs1, 32, rotations, shift)


def _low_half(*rotations: int, shift: int | None = None) -> Model:
    return lambda rs1, rs2, _imm: _mix(rs2 << 32 | rs1, 64, rotations, shift) & WORD


def _high_half(*rotations: int, shift: int) -> Model:
    return lambda rs1, rs2, _imm: _mix(rs1 << 32 | rs2, 64, rotations, shift) >> 32


sha256sum0 = _word(2, 13, 22)
sha256sum1 = _word(6, 11, 25)
sha256sig0 = _word(7, 18, shift=3)
sha256sig1 = _word(17, 19, shift=10)
sha512sum0r = _low_half(28, 34, 39)
sha512sum1r = _low_half(14, 18, 41)
sha512sig0l = _low_half(1, 8, shift=7)
sha512sig1l = _low_half(19, 61, shift=6)
sha512sig0h = _high_half(1, 8, shift=7)
sha512sig1h = _high_half(19, 61, shift=6)
