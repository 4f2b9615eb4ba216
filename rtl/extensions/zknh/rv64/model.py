"""Reference model of Zknh on RV64: one function of (rs1, rs2, imm) for each instruction.

The amounts are those of FIPS 180-4, sections 4.1.2 and 4.1.3.
"""

from collections.abc import Callable


def _function(bits: int, *rotations: int, shift: int = 64) -> Callable[[int, int, int], int]:
    def model(rs1: int, _rs2: int, _imm: int) -> int:
        x = rs1 % (1 << bits)
        result = x >> shift
        for amount in rotations:
            result ^= (x << bits | x) >> amount & (1 << bits) - 1
        sign = 1 << bits - 1
        return ((result ^ sign) - sign) % (1 << 64)

    return model


sha256sum0 = _function(32, 2, 13, 22)
sha256sum1 = _function(32, 6, 11, 25)
sha256sig0 = _function(32, 7, 18, shift=3)
sha256sig1 = _function(32, 17, 19, shift=10)
sha512sum0 = _function(64, 28, 34, 39)
sha512sum1 = _function(64, 14, 18, 41)
sha512sig0 = _function(64, 1, 8, shift=7)
sha512sig1 = _function(64, 19, 61, shift=6)
