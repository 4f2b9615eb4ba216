"""Reference model of XGF128: one function of (rs1, rs2, imm) for each instruction."""

_registers = {"H": 0}


def _element(low: int, high: int) -> int:
    """As SP 800-38D writes a block: the coefficient of x^0 is the most significant bit."""
    return int.from_bytes((high << 64 | low).to_bytes(16, "little"), "big")


def _times_h(low: int, high: int) -> int:
    """Algorithm 1 of SP 800-38D."""
    x, z, v = _element(low, high), 0, _registers["H"]
    for bit in reversed(range(128)):
        z ^= v * (x >> bit & 1)
        v = v >> 1 ^ (0xE1 << 120) * (v & 1)
    return int.from_bytes(z.to_bytes(16, "big"), "little")


def _sbox() -> list[int]:
    """FIPS 197, section 5.1.1. The powers of 3 are all the field's elements but zero."""
    powers = [1]
    for _ in range(254):
        x = powers[-1]
        powers.append(x ^ x << 1 ^ 0x11B * (x >> 7))
    box = [0x63] * 256
    for exponent, x in enumerate(powers):
        for shift in range(4, 9):
            box[x] ^= powers[-exponent] * 0x101 >> shift & 0xFF
    return box


_SBOX = _sbox()


def set_h(rs1: int, rs2: int, _imm: int) -> int:
    _registers["H"] = _element(rs1, rs2)
    return rs1


def gf128mul_l(rs1: int, rs2: int, _imm: int) -> int:
    return _times_h(rs1, rs2) % 2**64


def gf128mul_h(rs1: int, rs2: int, _imm: int) -> int:
    return _times_h(rs1, rs2) >> 64


def aes64_subh(rs1: int, _rs2: int, _imm: int) -> int:
    data = rs1.to_bytes(8, "little")
    return int.from_bytes(data[:4] + bytes(_SBOX[byte] for byte in data[4:]), "little")


def greviw(rs1: int, _rs2: int, imm: int) -> int:
    word = sum((rs1 >> bit & 1) << (bit ^ imm) for bit in range(32))
    return word | (0xFFFF_FFFF << 32) * (word >> 31)
