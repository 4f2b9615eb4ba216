"""A cell library, cut down to what area, timing and energy need. Units: ns, pF, pJ and uW."""

from bisect import bisect
from collections import defaultdict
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
    rising: bool | None = None
    """None for either edge."""
    rail: str = ""
    """The supply pin that it is drawn from. The rails' energies add up."""
    when: int | None = None
    """A truth table over the cell's inputs and then its state. None where no other holds."""


class Leakage(BaseModel):
    """`rail` and `when` are as in `Power`."""

    uw: float
    rail: str = ""
    when: int | None = None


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
    forced: int = 0
    """A truth table over the inputs: whether clear or preset is active."""


class Cell(BaseModel):
    area: float
    inputs: dict[str, Input]
    outputs: dict[str, Output]
    flip_flop: FlipFlop | None = None
    """A clock gate has one too, whose data is the enable and whose state is the gated clock."""
    name: str = ""
    leakage: list[Leakage] = []

    def computes(self, function: tuple[int, int]) -> bool:
        outputs = [(len(self.inputs), output.truth) for output in self.outputs.values()]
        return not self.flip_flop and outputs == [function]


class WireLoad(BaseModel):
    """The library's estimate of a net's wire, from the number of pins that it drives."""

    name: str
    points: list[tuple[float, float]]
    """Fan-out and capacitance, in rising order."""
    slope: float
    """Beyond either end."""

    def capacitance(self, fanout: int) -> float:
        if not fanout:
            return 0.0
        upper = bisect(self.points, (fanout, 0))
        if 0 < upper < len(self.points):
            (x0, y0), (x1, y1) = self.points[upper - 1 : upper + 1]
            return y0 + (y1 - y0) * (fanout - x0) / (x1 - x0)
        x, y = self.points[upper and -1]
        return max(y + self.slope * (fanout - x), 0.0)


class Library(BaseModel):
    name: str
    digest: str
    text: bytes = b""
    """The Liberty file, for Yosys."""
    voltage: float | None
    cells: dict[str, Cell]
    unusable: list[str]
    """Cells that `Cell` cannot describe, such as latches. Synthesis is kept from them."""
    integrated_gate: Cell | None = None
    """The smallest clock gate for rising edges. Synthesis leaves a placeholder for it."""
    wire_load: WireLoad | None = None
    """The default one."""
    wire_loads_by_area: list[tuple[float, WireLoad]] = []
    """The library's choice for a design, each from an area upwards."""

    @cached_property
    def nand2(self) -> Cell:
        return min(
            (c for c in self.cells.values() if c.computes(NAND2)), key=lambda cell: cell.area
        )

    @cached_property
    def clock_gate(self) -> Cell:
        """Where the library has none, its smallest flip-flop stands in for a latch and an AND."""
        flip_flops = (cell for cell in self.cells.values() if cell.flip_flop)
        return self.integrated_gate or min(flip_flops, key=lambda cell: cell.area)

    @cached_property
    def input_slew(self) -> float:
        """Of the ports and the ideal clock: the fastest that the NAND2 is characterised for."""
        return min(arc.delay.slews[0] for out in self.nand2.outputs.values() for arc in out.arcs)


def mean_energy(powers: list[Power], load: float, slews: dict[str, float]) -> float:
    """For one toggle of which nothing is known: every related pin and condition is as likely."""
    energies = defaultdict(list)
    for power in powers:
        for edge in (False, True) if power.rising is None else (power.rising,):
            energies[power.rail, edge].append(power.energy.at(load, slews[power.pin]))
    return sum(map(fmean, energies.values())) / 2
