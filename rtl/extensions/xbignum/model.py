"""Reference model of XBignum. Its state is one signed number, the accumulator."""

BITS, WORD = 69, 32

_state = {"accumulator": 0}


def _set(value: int) -> None:
    half = 1 << BITS - 1
    _state["accumulator"] = (value + half) % (2 * half) - half


def _stay(term: int) -> None:
    _set(_state["accumulator"] + term)


def _next(term: int) -> int:
    rest, low = divmod(_state["accumulator"], 1 << WORD)
    _set(rest + term)
    return low


def _start(term: int) -> int:
    low = _next(0)
    _set(term)
    return low


def bn_mac(rs1: int, rs2: int, _imm: int) -> None:
    _stay(rs1 * rs2)


def bn_mac2(rs1: int, rs2: int, _imm: int) -> None:
    _stay(2 * rs1 * rs2)


def bn_add(rs1: int, rs2: int, _imm: int) -> None:
    _stay(rs1 + rs2)


def bn_sub(rs1: int, rs2: int, _imm: int) -> None:
    _stay(rs1 - rs2)


def bn_mac_next(rs1: int, rs2: int, _imm: int) -> int:
    return _next(rs1 * rs2)


def bn_mac2_next(rs1: int, rs2: int, _imm: int) -> int:
    return _next(2 * rs1 * rs2)


def bn_add_next(rs1: int, rs2: int, _imm: int) -> int:
    return _next(rs1 + rs2)


def bn_sub_next(rs1: int, rs2: int, _imm: int) -> int:
    return _next(rs1 - rs2)


def bn_mac_start(rs1: int, rs2: int, _imm: int) -> int:
    return _start(rs1 * rs2)


def bn_mac2_start(rs1: int, rs2: int, _imm: int) -> int:
    return _start(2 * rs1 * rs2)


def bn_add_start(rs1: int, rs2: int, _imm: int) -> int:
    return _start(rs1 + rs2)


def bn_sub_start(rs1: int, rs2: int, _imm: int) -> int:
    return _start(rs1 - rs2)


def bn_top(rs1: int, _rs2: int, _imm: int) -> None:
    _set(rs1 << 2 * WORD)
