"""Reference model of Zbb on RV32: one function of (rs1, rs2, imm) for each instruction."""

import builtins

from rtl.extensions.zbkb.model import WORD, andn, orn, rev8, rol, ror, rori, xnor

__all__ = ["andn", "orn", "rev8", "rol", "ror", "rori", "xnor"]


def _signed(word: int, bits: int = 32) -> int:
    sign = 1 << bits - 1
    return (word & sign - 1) - (word & sign)


def zext_h(rs1: int, rs2: int, imm: int) -> int:
    return rs1 & 0xFFFF


def clz(rs1: int, rs2: int, imm: int) -> int:
    return 32 - rs1.bit_length()


def ctz(rs1: int, rs2: int, imm: int) -> int:
    return next((bit for bit in range(32) if rs1 >> bit & 1), 32)


def cpop(rs1: int, rs2: int, imm: int) -> int:
    return rs1.bit_count()


def sext_b(rs1: int, rs2: int, imm: int) -> int:
    return _signed(rs1, 8) & WORD


def sext_h(rs1: int, rs2: int, imm: int) -> int:
    return _signed(rs1, 16) & WORD


def min(rs1: int, rs2: int, imm: int) -> int:
    return builtins.min(rs1, rs2, key=_signed)


def minu(rs1: int, rs2: int, imm: int) -> int:
    return builtins.min(rs1, rs2)


def max(rs1: int, rs2: int, imm: int) -> int:
    return builtins.max(rs1, rs2, key=_signed)


def maxu(rs1: int, rs2: int, imm: int) -> int:
    return builtins.max(rs1, rs2)


def orc_b(rs1: int, rs2: int, imm: int) -> int:
    return sum(0xFF << at for at in range(0, 32, 8) if rs1 >> at & 0xFF)
