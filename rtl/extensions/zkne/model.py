"""Reference model of Zkne on RV32: one function of (rs1, rs2, imm) for each instruction."""

from functools import cache


def _multiply(a: int, b: int) -> int:
    """Multiply in GF(2^8), FIPS 197 section 4.2."""
    product = 0
    for bit in range(8):
        if b >> bit & 1:
            product ^= a
        a = a << 1 ^ (0x11B if a & 0x80 else 0)
    return product


@cache
def _sbox(byte: int) -> int:
    """FIPS 197 section 5.1.1: the field inverse, then the affine map."""
    inverse = next((b for b in range(256) if _multiply(byte, b) == 1), 0)
    spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
    return (spread ^ spread >> 8 ^ 0x63) & 0xFF


def _accumulate(rs1: int, rs2: int, row: int, coefficients: tuple[int, ...]) -> int:
    substituted = _sbox(rs2 >> 8 * row & 0xFF)
    for offset, coefficient in enumerate(coefficients):
        rs1 ^= _multiply(substituted, coefficient) << 8 * ((row + offset) % 4)
    return rs1


def aes32esi(rs1: int, rs2: int, imm: int) -> int:
    return _accumulate(rs1, rs2, imm, (1, 0, 0, 0))


def aes32esmi(rs1: int, rs2: int, imm: int) -> int:
    return _accumulate(rs1, rs2, imm, (2, 1, 1, 3))
