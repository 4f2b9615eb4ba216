"""The steps of AES (FIPS 197) that the reference models share. Row 0 is the lowest byte."""

from collections.abc import Callable, Iterable, Sequence

Model = Callable[[int, int, int], int]

MIX = (0x02, 0x01, 0x01, 0x03)
"""The first column of the matrix of MixColumns, equation 5.7."""
INVERSE_MIX = (0x0E, 0x09, 0x0D, 0x0B)
NO_MIX = (1, 0, 0, 0)


def multiply(a: int, b: int, modulus: int = 0x11B) -> int:
    """Multiply polynomials over GF(2), by default in the field of section 4.2."""
    product = 0
    while b:
        if b & 1:
            product ^= a
        a, b = a << 1 ^ (modulus if a & 0x80 else 0), b >> 1
    return product


def invert(byte: int, modulus: int = 0x11B) -> int:
    """byte^254, which is zero for zero."""
    product = 1
    for _ in range(7):
        byte = multiply(byte, byte, modulus)
        product = multiply(product, byte, modulus)
    return product


# Section 5.1.1. The matrix is circulant, so it is a product modulo x^8 + 1.
SBOX = [multiply(invert(byte), 0x1F, 0x101) ^ 0x63 for byte in range(256)]
INVERSE_SBOX = [SBOX.index(byte) for byte in range(256)]


def join(rows: Iterable[int]) -> int:
    return int.from_bytes(bytes(rows), "little")


def pick(names: str, rs1: int, rs2: int = 0) -> list[int]:
    """Bytes by name: `a0 b3` is the lowest of rs1, then the fourth of rs2."""
    return [{"a": rs1, "b": rs2}[name[0]] >> 8 * int(name[1]) & 0xFF for name in names.split()]


def share(byte: int, row: int, matrix: Sequence[int]) -> int:
    """What one byte adds to its mixed column."""
    return join(multiply(byte, matrix[(i - row) % 4]) for i in range(4))


def mix(column: Iterable[int], matrix: Sequence[int]) -> int:
    word = 0
    for row, byte in enumerate(column):
        word ^= share(byte, row, matrix)
    return word


def substituting(names: str, sbox: Sequence[int]) -> Model:
    return lambda rs1, rs2, _imm: join(sbox[byte] for byte in pick(names, rs1, rs2))


def mixing(names: str, matrix: Sequence[int]) -> Model:
    return lambda rs1, rs2, _imm: mix(pick(names, rs1, rs2), matrix)


def accumulating(sbox: Sequence[int], matrix: Sequence[int]) -> Model:
    return lambda rs1, rs2, row: rs1 ^ share(sbox[rs2 >> 8 * row & 0xFF], row, matrix)


def half_round(shift: int, sbox: Sequence[int], matrix: Sequence[int]) -> Model:
    """Columns 0 and 1 of a round without its key, on the RV64 state rs2:rs1."""

    def model(rs1: int, rs2: int, _imm: int) -> int:
        state = (rs2 << 64 | rs1).to_bytes(16, "little")
        low, high = (
            mix([sbox[state[4 * ((column + shift * row) % 4) + row]] for row in range(4)], matrix)
            for column in (0, 1)
        )
        return high << 32 | low

    return model


def key_word(rs1: int, _rs2: int, number: int) -> int:
    """SubWord of rs1's high word, twice. With RotWord and Rcon, unless the round number is 10."""
    word = join(SBOX[byte] for byte in pick("a4 a5 a6 a7" if number == 10 else "a5 a6 a7 a4", rs1))
    if number < 10:
        word ^= multiply(1, 1 << number)
    return word << 32 | word


def key_sums(rs1: int, rs2: int, _imm: int) -> int:
    low = rs1 >> 32 ^ rs2 & 0xFFFF_FFFF
    return (low ^ rs2 >> 32) << 32 | low
