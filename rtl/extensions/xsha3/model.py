"""Reference model of XSHA3: one function for each instruction."""


def _rotated_right(word: int, by: int) -> int:
    return (word >> by | word << 32 - by) % 2**32


def _every_other_bit(lane: int) -> int:
    return sum((lane >> 2 * bit & 1) << bit for bit in range(32))


def _zipped(even: int, odd: int) -> int:
    return sum((even >> bit & 1 | (odd >> bit & 1) << 1) << 2 * bit for bit in range(32))


def sha3_xor3(rs1: int, rs2: int, rs3: int, _imm: int) -> int:
    return rs1 ^ rs2 ^ rs3


def sha3_bcax(rs1: int, rs2: int, rs3: int, _imm: int) -> int:
    return rs1 ^ rs2 & ~rs3


def sha3_xar(rs1: int, rs2: int, imm: int) -> int:
    return _rotated_right(rs1 ^ rs2, imm)


def sha3_rax1(rs1: int, rs2: int, _imm: int) -> int:
    return rs1 ^ _rotated_right(rs2, 31)


def sha3_even(rs1: int, rs2: int, _imm: int) -> int:
    return _every_other_bit(rs2 << 32 | rs1)


def sha3_odd(rs1: int, rs2: int, _imm: int) -> int:
    return _every_other_bit((rs2 << 32 | rs1) >> 1)


def sha3_zipl(rs1: int, rs2: int, _imm: int) -> int:
    return _zipped(rs1, rs2) % 2**32


def sha3_ziph(rs1: int, rs2: int, _imm: int) -> int:
    return _zipped(rs1, rs2) >> 32
