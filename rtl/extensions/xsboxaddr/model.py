"""Reference model of XSboxAddr: one function of (rs1, rs2, imm) for each instruction."""

from collections.abc import Callable


def _address(shift: int) -> Callable[[int, int, int], int]:
    return lambda rs1, rs2, byte: rs2 + ((rs1 >> 8 * byte & 0xFF) << shift) & 0xFFFF_FFFF


sboxaddr0, sboxaddr1, sboxaddr2 = map(_address, range(3))
