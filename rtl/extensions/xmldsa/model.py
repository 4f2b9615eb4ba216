"""Reference model of XMlDsa: one function of (rs1, rs2, imm) for each instruction."""

Q = 8380417
WORD = 2**32
COEFFICIENT = 2**23


def legal_operands(mnemonic: str, rs1: int, rs2: int) -> tuple[int, int]:
    """Brings HighBits' operand into [0, q), and keeps the bits that the unit must ignore."""
    if mnemonic.startswith("mldsahigh"):
        return rs1 & -COEFFICIENT | rs1 % COEFFICIENT % Q, rs2
    return rs1, rs2


def _signed(value: int, bits: int) -> int:
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


def _high_bits(rs1: int, values: int) -> int:
    """FIPS 204, algorithms 36 and 37."""
    r, interval = rs1 % COEFFICIENT, (Q - 1) // values
    low = r % interval
    if low > interval // 2:
        low -= interval
    return 0 if r - low == Q - 1 else (r - low) // interval


def mldsamul(rs1: int, rs2: int, imm: int) -> int:
    product = _signed(rs1, 32) * _signed(rs2, 24)
    multiple = _signed(product * pow(Q, -1, WORD), 32)
    return (product - multiple * Q) // WORD % WORD


def mldsared(rs1: int, rs2: int, imm: int) -> int:
    return _signed(rs1, 32) % Q


def mldsahigh16(rs1: int, rs2: int, imm: int) -> int:
    return _high_bits(rs1, 16)


def mldsahigh44(rs1: int, rs2: int, imm: int) -> int:
    return _high_bits(rs1, 44)
