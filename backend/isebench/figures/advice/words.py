"""Figures and names as advice words them."""

from collections.abc import Iterable

from isebench.figures import numbers
from isebench.figures.numbers import figure

_TIME_UNITS = ((1e6, "s"), (1e3, "ms"))
_ENERGY_UNITS = ((1e12, "J"), (1e9, "mJ"), (1e6, "µJ"), (1e3, "nJ"), (1, "pJ"))


def listed(names: Iterable[str]) -> str:
    """`A, B and C`."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: float, noun: str) -> str:
    return f"{amount(count)} {noun}{'s' * (count != 1)}"


def amount(count: float) -> str:
    """A count as it was given, which may have a fraction."""
    return f"{count:,.6f}".rstrip("0").rstrip(".") if count >= 0.001 else f"{count:g}"


def area(ge: float, estimated: bool = False) -> str:
    return f"{'about ' * estimated}{figure(ge)} GE"


def silicon(um2: float) -> str:
    return f"{figure(um2)} µm²"


def time(microseconds: float) -> str:
    scale, unit = next((each for each in _TIME_UNITS if microseconds >= each[0]), (1, "µs"))
    value = microseconds / scale
    return f"{figure(value, (value < 10) + (value < 100))} {unit}"


def energy(picojoules: float) -> str:
    scale, unit = next((each for each in _ENERGY_UNITS if picojoules >= each[0]), (1, "pJ"))
    value = picojoules / scale
    return f"{figure(value, (value < 10) + (value < 100))} {unit}"


def ratio(value: float) -> str:
    """`1.95`, to stand before `times`."""
    return numbers.times(value).removesuffix("x")


def percent(fraction: float) -> str:
    return "under 0.1%" if 0 < fraction < 0.001 else f"{100 * fraction:.1f}%"
