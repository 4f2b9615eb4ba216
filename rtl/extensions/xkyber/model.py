"""Reference model of XKyber: one function of (rs1, rs2, imm) for each instruction."""

Q = 3329
LANE = 0xFFF
LANES = (0, 16)
COMPRESSED_BITS = (1, 4, 5, 10, 11)


def legal_operands(mnemonic: str, rs1: int, rs2: int) -> tuple[int, int]:
    """Brings coefficients into [0, q), and keeps the bits that the unit must ignore."""
    if mnemonic.startswith("kybercbd"):
        return rs1, rs2
    if mnemonic == "kybercompress":
        return _reduced(rs1), rs2 & ~0xF | COMPRESSED_BITS[rs2 % len(COMPRESSED_BITS)]
    return _reduced(rs1), _reduced(rs2)


def _reduced(word: int) -> int:
    return word & 0xF000_F000 | sum((word >> at & LANE) % Q << at for at in LANES)


def _noise(word: int, eta: int) -> int:
    ones = [(word >> eta * i & (1 << eta) - 1).bit_count() for i in range(4)]
    return (ones[0] - ones[1]) % Q | (ones[2] - ones[3]) % Q << 16


def kyberadd(rs1: int, rs2: int, imm: int) -> int:
    return sum(((rs1 >> at & LANE) + (rs2 >> at & LANE)) % Q << at for at in LANES)


def kybersub(rs1: int, rs2: int, imm: int) -> int:
    return sum(((rs1 >> at & LANE) - (rs2 >> at & LANE)) % Q << at for at in LANES)


def kybermul(rs1: int, rs2: int, imm: int) -> int:
    return (rs1 & LANE) * (rs2 & LANE) % Q


def kybercompress(rs1: int, rs2: int, imm: int) -> int:
    d = rs2 & 0xF
    return (((rs1 & LANE) << d) + Q // 2) // Q % (1 << d)


def kybercbd2(rs1: int, rs2: int, imm: int) -> int:
    return _noise(rs1, 2)


def kybercbd3(rs1: int, rs2: int, imm: int) -> int:
    return _noise(rs1, 3)
