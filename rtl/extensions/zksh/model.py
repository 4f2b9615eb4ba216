"""Reference model of Zksh on RV32: one function of (rs1, rs2, imm) for each instruction."""


def _rol(word: int, amount: int) -> int:
    return (word << amount | word >> 32 - amount) & 0xFFFF_FFFF


def sm3p0(rs1: int, rs2: int, imm: int) -> int:
    return rs1 ^ _rol(rs1, 9) ^ _rol(rs1, 17)


def sm3p1(rs1: int, rs2: int, imm: int) -> int:
    return rs1 ^ _rol(rs1, 15) ^ _rol(rs1, 23)
