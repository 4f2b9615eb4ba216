"""Reference model of Zbkb on RV32: one function of (rs1, rs2, imm) for each instruction."""

from collections.abc import Callable

WORD = 0xFFFF_FFFF


def _gather(word: int, source_of: Callable[[int], int]) -> int:
    return sum((word >> source_of(bit) & 1) << bit for bit in range(32))


def andn(rs1: int, rs2: int, imm: int) -> int:
    return rs1 & ~rs2


def orn(rs1: int, rs2: int, imm: int) -> int:
    return (rs1 | ~rs2) & WORD


def xnor(rs1: int, rs2: int, imm: int) -> int:
    return ~(rs1 ^ rs2) & WORD


def rol(rs1: int, rs2: int, imm: int) -> int:
    return _gather(rs1, lambda bit: (bit - rs2) % 32)


def ror(rs1: int, rs2: int, imm: int) -> int:
    return _gather(rs1, lambda bit: (bit + rs2) % 32)


def rori(rs1: int, rs2: int, imm: int) -> int:
    return ror(rs1, imm, 0)


def pack(rs1: int, rs2: int, imm: int) -> int:
    return (rs2 & 0xFFFF) << 16 | rs1 & 0xFFFF


def packh(rs1: int, rs2: int, imm: int) -> int:
    return (rs2 & 0xFF) << 8 | rs1 & 0xFF


def brev8(rs1: int, rs2: int, imm: int) -> int:
    return _gather(rs1, lambda bit: bit ^ 7)


def rev8(rs1: int, rs2: int, imm: int) -> int:
    return _gather(rs1, lambda bit: bit ^ 24)


def zip(rs1: int, rs2: int, imm: int) -> int:
    return _gather(rs1, lambda bit: bit // 2 + 16 * (bit % 2))


def unzip(rs1: int, rs2: int, imm: int) -> int:
    return _gather(rs1, lambda bit: 2 * (bit % 16) + bit // 16)
