"""Reference model of Zbkc on RV64: one function of (rs1, rs2, imm) for each instruction."""

from functools import reduce
from operator import xor


def _product(a: int, b: int) -> int:
    return reduce(xor, (a << bit for bit in range(64) if b >> bit & 1), 0)


def clmul(rs1: int, rs2: int, imm: int) -> int:
    return _product(rs1, rs2) % (1 << 64)


def clmulh(rs1: int, rs2: int, imm: int) -> int:
    return _product(rs1, rs2) >> 64
