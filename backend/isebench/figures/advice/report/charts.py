"""Lays out the report's charts."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence

from isebench.figures.advice import words
from isebench.figures.advice.report.blocks import Box, Chart, Dot, Ink, Label
from isebench.figures.numbers import figure
from isebench.schema.advice import Advice, Candidate

WIDTH = 680
_HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 340, 46, 660, 38, 296
_LETTER, _LINE = 6.4, 14
"""About the width of a label's letter, and the height of its line."""
_LONGEST_LABEL = 44

Scale = Callable[[float], float]


def gain_of(advice: Advice, chip: Candidate) -> float:
    return (chip.energy_gain or 0) if advice.request.goal == "energy" else chip.speedup


def gain_name(advice: Advice) -> str:
    return "Energy gain" if advice.request.goal == "energy" else "Speed-up"


def front_chart(advice: Advice) -> Chart:
    chips, budget = advice.candidates, advice.request.budget_ge
    widest = max(chip.added_ge for chip in advice.front)
    chips = [chip for chip in chips if chip.added_ge <= widest or len(advice.front) < 2]
    areas = [0, *(chip.added_ge for chip in chips)]
    x_ticks = _ticks(min(areas), max(areas))
    y_ticks = _ticks(0, 1.05 * max(1, *(gain_of(advice, chip) for chip in chips)))
    x, y = _scale(x_ticks, _LEFT, _RIGHT), _scale(y_ticks, _BOTTOM, _TOP)
    shapes: list[Box | Dot | Label] = [*_axes(x_ticks, y_ticks, x, y, gain_name(advice))]
    points = {chip.name: (x(chip.added_ge), y(gain_of(advice, chip))) for chip in chips}
    corners = [points[chip.name] for chip in advice.front]
    for (left, low), (right, high) in itertools.pairwise(corners):
        shapes += Box(left, low - 0.6, right - left, 1.2, "accent"), _upright(right, high, low)
    if budget is not None and x_ticks[0] <= budget <= x_ticks[-1]:
        shapes += (Box(x(budget) - 0.5, top, 1, 4, "text") for top in range(_TOP, _BOTTOM, 8))
        shapes.append(Label(x(budget), _TOP - 8, "Budget", "middle"))
    best = advice.best.name if advice.best else None
    for chip in sorted(chips, key=lambda chip: (chip.name == best, chip.on_front)):
        ink: Ink = "chosen" if chip.name == best else "accent" if chip.on_front else "faint"
        radius = 6 if chip.name == best else 4 if chip.on_front else 3
        shapes.append(Dot(*points[chip.name], radius, ink, chip.estimated))
    # The steepest steps are named first, as far as there is room.
    rises = {
        c.name: a[1] - b[1] for c, a, b in zip(advice.front[1:], corners, corners[1:], strict=False)
    }
    named = sorted(rises, key=lambda name: (name != best, -rises[name]))
    shapes += _labels([(name, *points[name]) for name in named], best)
    caption = (
        f"{gain_name(advice)} against added area. The line is the Pareto front, the large dot the "
        "recommended chip, and a hollow dot has an estimated area."
    )
    return Chart(caption, WIDTH, _HEIGHT, shapes)


def _upright(x: float, top: float, bottom: float) -> Box:
    return Box(x - 0.6, top, 1.2, bottom - top, "accent")


def _ticks(low: float, high: float) -> list[float]:
    """Round values that span the range."""
    high = max(high, low + 1)
    unit = 10 ** math.floor(math.log10((high - low) / 7))
    step = next(unit * factor for factor in (1, 2, 5, 10) if (high - low) / (unit * factor) <= 7)
    return [step * each for each in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _scale(ticks: Sequence[float], start: float, end: float) -> Scale:
    return lambda value: start + (end - start) * (value - ticks[0]) / (ticks[-1] - ticks[0])


def _axes(
    x_ticks: Sequence[float], y_ticks: Sequence[float], x: Scale, y: Scale, gain: str
) -> Iterator[Box | Label]:
    for tick in y_ticks:
        yield Box(_LEFT, y(tick) - 0.4, _RIGHT - _LEFT, 0.8, "grid" if tick else "faint")
        yield Label(_LEFT - 10, y(tick), words.amount(tick), "end")
    for tick in x_ticks:
        yield Box(x(tick) - 0.4, _BOTTOM, 0.8, 4, "faint")
        yield Label(x(tick), _BOTTOM + 14, figure(tick), "middle")
    yield Label(0, 10, f"{gain} over the baseline", "start")
    yield Label((_LEFT + _RIGHT) / 2, _HEIGHT - 10, "Added area (GE)", "middle")


def _labels(points: Sequence[tuple[str, float, float]], best: str | None) -> Iterator[Label]:
    """Above and to the left of a point of the front, there is never another chip."""
    taken: list[tuple[float, float, float]] = []
    for name, x, y in points:
        text = _shortened(name)
        width, middle = _LETTER * len(text), y - 11
        left = max(x - 4 - width, _LEFT + 2)
        is_free = all(abs(middle - m) >= _LINE or left > b or left + width < a for a, b, m in taken)
        if name == best or (is_free and left + width < x + 20):
            taken.append((left, left + width, middle))
            yield Label(left + width, middle, text, "end", "chosen" if name == best else "text")


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 3]}..."


def cycles_chart(advice: Advice) -> Chart:
    """For each item, its cycles in software and on the best chip."""
    before = [item.count * item.baseline_cycles for item in advice.items]
    after = [item.count * item.cycles for item in advice.items]
    names = [_shortened(item.label or item.name) for item in advice.items]
    left = 12 + _LETTER * max(map(len, names))
    scale = (WIDTH - left - 100) / max(*before, *after)
    shapes: list[Box | Dot | Label] = []
    for row, (name, *cycles) in enumerate(zip(names, before, after, strict=True)):
        top = 4 + 32 * row
        shapes.append(Label(left - 8, top + 12, str(name), "end"))
        inks: tuple[Ink, Ink] = "faint", "accent"
        for offset, ink, value in zip((0, 13), inks, map(float, cycles), strict=True):
            shapes.append(Box(left, top + offset, max(scale * value, 0.8), 11, ink))
            shapes.append(Label(left + scale * value + 5, top + offset + 6, figure(value), "start"))
    caption = (
        "Each item's count times its cycles: the upper bar is the baseline, and the lower one the "
        "recommended chip."
    )
    return Chart(caption, WIDTH, 32 * len(names) + 4, shapes)
