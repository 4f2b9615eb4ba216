"""Reference model of XKeccak: one function of (rs1, rs2, imm) for each instruction.

The permutation follows FIPS 202 on whole lanes, and has nothing of the unit's folding.
"""

from dataclasses import dataclass, field

WORDS = 50
POSITION, RATE, TWELVE_ROUNDS = 0xFC, 0xF800, 0x1_0000


@dataclass
class _Sponge:
    words: list[int] = field(default_factory=lambda: [0] * WORDS)
    mode: int = 0


_sponge = _Sponge()


def _rotated(lane: int, by: int) -> int:
    return (lane << by % 64 | lane >> -by % 64) % 2**64


def _round_constant(index: int) -> int:
    """Algorithms 5 and 6."""
    lfsr, constant = 1, 0
    for t in range(7 * index + 7):
        if t >= 7 * index:
            constant |= (lfsr & 1) << 2 ** (t % 7) - 1
        lfsr = lfsr << 1 ^ 0x171 * (lfsr >> 7)
    return constant


_CONSTANTS = [_round_constant(index) for index in range(24)]


def _round(a: list[int], constant: int) -> list[int]:
    c = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
    a = [lane ^ c[(i - 1) % 5] ^ _rotated(c[(i + 1) % 5], 1) for i, lane in enumerate(a)]
    b, x, y = a.copy(), 1, 0
    for t in range(24):
        moved = _rotated(a[x + 5 * y], (t + 1) * (t + 2) // 2)
        x, y = y, (2 * x + 3 * y) % 5
        b[x + 5 * y] = moved
    rows = [b[at : at + 5] for at in range(0, 25, 5)]
    a = [row[x] ^ ~row[(x + 1) % 5] & row[(x + 2) % 5] for row in rows for x in range(5)]
    return [a[0] ^ constant, *a[1:]]


def _permute() -> None:
    lanes = [_sponge.words[i] | _sponge.words[i + 1] << 32 for i in range(0, WORDS, 2)]
    for constant in _CONSTANTS[12 if _sponge.mode & TWELVE_ROUNDS else 0 :]:
        lanes = _round(lanes, constant)
    _sponge.words = [word for lane in lanes for word in (lane % 2**32, lane >> 32)]
    _sponge.mode &= ~POSITION


def _access(absorbed: int) -> int:
    if 0 < (_sponge.mode & RATE) >> 8 == _sponge.mode & POSITION:
        _permute()
    index = (_sponge.mode & POSITION) // 4
    _sponge.mode = _sponge.mode & ~POSITION | 4 * (index + 1) & POSITION
    if index >= WORDS:
        return 0
    _sponge.words[index] ^= absorbed
    return _sponge.words[index]


def keccak_init(rs1: int, rs2: int, imm: int) -> None:
    _sponge.words = [0] * WORDS
    keccak_seek(rs1, rs2, imm)


def keccak_seek(rs1: int, _rs2: int, _imm: int) -> None:
    _sponge.mode = rs1 & (POSITION | RATE | TWELVE_ROUNDS)


def keccak_absorb(rs1: int, _rs2: int, _imm: int) -> None:
    _access(rs1)


def keccak_squeeze(_rs1: int, _rs2: int, _imm: int) -> int:
    return _access(0)


def keccak_tell(_rs1: int, _rs2: int, _imm: int) -> int:
    return _sponge.mode


def keccak_run(_rs1: int, _rs2: int, _imm: int) -> None:
    _permute()
