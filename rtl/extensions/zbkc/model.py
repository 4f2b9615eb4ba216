"""Reference model of Zbkc on RV32: one function of (rs1, rs2, imm) for each instruction."""

XLEN = 32


def _product(a: int, b: int) -> int:
    product = 0
    for bit in range(XLEN):
        product ^= (b >> bit & 1) * a << bit
    return product


def clmul(rs1: int, rs2: int, imm: int) -> int:
    return _product(rs1, rs2) % (1 << XLEN)


def clmulh(rs1: int, rs2: int, imm: int) -> int:
    return _product(rs1, rs2) >> XLEN
