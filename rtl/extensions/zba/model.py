"""Reference model of Zba on RV32: one function of (rs1, rs2, imm) for each instruction."""

WORD = 0xFFFF_FFFF


def sh1add(rs1: int, rs2: int, imm: int) -> int:
    return 2 * rs1 + rs2 & WORD


def sh2add(rs1: int, rs2: int, imm: int) -> int:
    return 4 * rs1 + rs2 & WORD


def sh3add(rs1: int, rs2: int, imm: int) -> int:
    return 8 * rs1 + rs2 & WORD
