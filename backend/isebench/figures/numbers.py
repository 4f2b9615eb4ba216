"""Figures as the dashboard prints them."""

import math
from decimal import ROUND_HALF_UP, Decimal


def figure(value: float | None, digits: int = 0) -> str:
    """With `digits` decimals. A figure below 1 keeps three significant digits, so none reads 0."""
    if value is None:
        return "-"
    return _significant(value, 3) if 0 < abs(value) < 1 else _fixed(value, digits)


def times(ratio: float | None) -> str:
    if ratio is None:
        return "-"
    return f"{_significant(ratio, 2) if 0 < ratio < 0.1 else _fixed(ratio, 1 + (ratio < 10))}x"


def _fixed(value: float, digits: int) -> str:
    return f"{Decimal(value).quantize(Decimal(10) ** -digits, ROUND_HALF_UP):,f}"


def _significant(value: float, digits: int) -> str:
    return _fixed(value, digits - 1 - math.floor(math.log10(abs(value)))).rstrip("0").rstrip(".")
