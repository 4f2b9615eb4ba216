"""Reference model of XAscon: one function of (rs1, rs2, imm) for each instruction."""

from collections.abc import Callable

Model = Callable[[int, int, int], int]


def _halves(a: int, b: int) -> tuple[Model, Model]:
    def half(offset: int) -> Model:
        def model(rs1: int, rs2: int, _imm: int) -> int:
            x = rs2 << 32 | rs1
            twice = x << 64 | x
            return (x ^ twice >> a ^ twice >> b) >> offset & 0xFFFF_FFFF

        return model

    return half(0), half(32)


asconsigma0l, asconsigma0h = _halves(19, 28)
asconsigma1l, asconsigma1h = _halves(61, 39)
asconsigma2l, asconsigma2h = _halves(1, 6)
asconsigma3l, asconsigma3h = _halves(10, 17)
asconsigma4l, asconsigma4h = _halves(7, 41)
