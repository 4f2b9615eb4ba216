"""Reference model of Zbkb on RV64: one function of (rs1, rs2, imm) for each instruction."""

from collections.abc import Callable

Model = Callable[[int, int, int], int]
REGISTER = (1 << 64) - 1


def _extend(value: int, bits: int) -> int:
    """Its low bits, sign-extended to a register."""
    sign = 1 << bits - 1
    return (value % (1 << bits) ^ sign) - sign & REGISTER


def _rotations(bits: int) -> tuple[Model, Model, Model]:
    def right(value: int, amount: int) -> int:
        value %= 1 << bits
        return _extend((value << bits | value) >> amount % bits, bits)

    return (
        lambda rs1, rs2, _imm: right(rs1, -rs2),
        lambda rs1, rs2, _imm: right(rs1, rs2),
        lambda rs1, _rs2, imm: right(rs1, imm),
    )


def _packing(half: int, bits: int) -> Model:
    mask = (1 << half) - 1
    return lambda rs1, rs2, _imm: _extend((rs2 & mask) << half | rs1 & mask, bits)


def _reversal(flip: int) -> Model:
    return lambda rs1, _rs2, _imm: sum((rs1 >> (bit ^ flip) & 1) << bit for bit in range(64))


def andn(rs1: int, rs2: int, imm: int) -> int:
    return rs1 & ~rs2


def orn(rs1: int, rs2: int, imm: int) -> int:
    return rs1 | rs2 ^ REGISTER


def xnor(rs1: int, rs2: int, imm: int) -> int:
    return rs1 ^ rs2 ^ REGISTER


rol, ror, rori = _rotations(64)
rolw, rorw, roriw = _rotations(32)
pack, packh, packw = _packing(32, 64), _packing(8, 64), _packing(16, 32)
brev8, rev8 = _reversal(7), _reversal(56)
