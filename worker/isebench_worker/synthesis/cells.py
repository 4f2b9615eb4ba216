"""A cell library, cut down to what area, timing and energy need. Units are ns, pF and pJ."""

from bisect import bisect
from functools import cached_property
from statistics import fmean

from pydantic import BaseModel

MAX_INPUTS = 6
"""A truth table is one 64-bit word."""
# The number of inputs and the truth table.
BUFFER, INVERTER, NAND2 = (1, 0b10), (1, 0b01), (2, 0b0111)


class Table(BaseModel):
    """`values[i][j]` is for `loads[i]` and `slews[j]`."""

    loads: list[float]
    slews: list[float]
    values: list[list[float]]

    def at(self, load: float, slew: float) -> float:
        """Bilinear, and extrapolated beyond the edges as timing tools do."""
        (i, k, u), (j, m, v) = _between(self.loads, load), _between(self.slews, slew)
        low, high = self.values[i], self.values[k]
        return (1 - u) * ((1 - v) * low[j] + v * low[m]) + u * ((1 - v) * high[j] + v * high[m])


def _between(axis: list[float], x: float) -> tuple[int, int, float]:
    if len(axis) == 1:
        return 0, 0, 0.0
    upper = min(max(bisect(axis, x), 1), len(axis) - 1)
    return upper - 1, upper, (x - axis[upper - 1]) / (axis[upper] - axis[upper - 1])


class Arc(BaseModel):
    """From an input pin to one edge of an output."""

    pin: str
    rising: bool
    after: list[bool]
    """The input's edges that cause it. True is rising."""
    delay: Table
    slew: Table


class Power(BaseModel):
    """The energy spent inside a cell by one edge, under one condition."""

    pin: str
    """The input whose slew indexes the table."""
    energy: Table


class Input(BaseModel):
    capacitance: float
    power: list[Power]


class Output(BaseModel):
    truth: int
    """Bit n is the value when the inputs, or a flip-flop's state, spell n from bit 0."""
    arcs: list[Arc]
    power: list[Power]


class FlipFlop(BaseModel):
    clock: str
    data: str
    next_state: int
    """A truth table over the inputs, in which clear and preset act at the clock edge."""
    setup: list[Table]
    """With the clock's slew in the place of the load."""


class Cell(BaseModel):
    area: float
    inputs: dict[str, Input]
    outputs: dict[str, Output]
    flip_flop: FlipFlop | None = None

    def computes(self, function: tuple[int, int]) -> bool:
        outputs = [(len(self.inputs), output.truth) for output in self.outputs.values()]
        return not self.flip_flop and outputs == [function]


class Library(BaseModel):
    name: str
    digest: str
    text: bytes = b""
    """The Liberty file, for Yosys."""
    voltage: float | None
    cells: dict[str, Cell]
    unusable: list[str]
    """Cells that `Cell` cannot describe, such as latches. Synthesis is kept from them."""

    @cached_property
    def nand2(self) -> Cell:
        return min(
            (c for c in self.cells.values() if c.computes(NAND2)), key=lambda cell: cell.area
        )

    @cached_property
    def clock_gate(self) -> Cell:
        """The smallest flip-flop stands in for a latch and an AND: few libraries have that cell."""
        return min((c for c in self.cells.values() if c.flip_flop), key=lambda cell: cell.area)

    @cached_property
    def input_slew(self) -> float:
        """Of the ports and the ideal clock: the fastest that the NAND2 is characterised for."""
        return min(arc.delay.slews[0] for out in self.nand2.outputs.values() for arc in out.arcs)


def mean_energy(powers: list[Power], load: float, slews: dict[str, float]) -> float:
    """For one toggle: the mean over both edges, every related pin and every condition."""
    return fmean(p.energy.at(load, slews[p.pin]) for p in powers) if powers else 0.0
