"""A netlist as its power is worked out: with its clocks driven, and every net's load and slew."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean

from isebench_worker.synthesis.buffering import MAX_FANOUT
from isebench_worker.synthesis.cells import BUFFER, Cell, Library
from isebench_worker.synthesis.netlist import Instance, Netlist, capacitances

_CLOCK_SLEWS = 10
"""A clock buffer's edge may take this many times the library's fastest."""


@dataclass(frozen=True)
class Circuit:
    library: Library
    logic: Sequence[Instance]
    flip_flops: Sequence[Instance]
    clock_gates: Sequence[Instance]
    clock_buffers: Sequence[Instance]
    clocks: frozenset[int]
    """The nets of the clock tree."""
    follows: list[int]
    """By net, the one of the netlist that carries the same signal."""
    pins: list[float]
    wires: list[float]
    slews: list[float]

    @property
    def instances(self) -> list[Instance]:
        return [*self.logic, *self.flip_flops, *self.clock_gates, *self.clock_buffers]


def circuit_of(netlist: Netlist, slews: Sequence[float], clock_tree: bool = False) -> Circuit:
    """The tree gives each clock the fewest buffers that keep every fan-out within `MAX_FANOUT`.

    It is not balanced for skew, which would take more.
    """
    library, follows = netlist.library, list(range(netlist.net_count))
    copies = [Instance(each.cell, dict(each.nets)) for each in netlist.flip_flops]
    flip_flops = [each for each in copies if each.outputs]
    gates = [each for each in copies if not each.outputs]
    if library.integrated_gate:
        (output,) = library.integrated_gate.outputs
        for gate, gated in zip(gates, netlist.enables, strict=True):
            gate.nets[output] = gated

    buffer = _clock_buffer(library)
    (buffer_in,), (buffer_out,) = buffer.inputs, buffer.outputs
    sinks: dict[int, list[tuple[Instance, str]]] = {clock: [] for clock in netlist.domains}
    for each in copies:
        assert each.cell.flip_flop
        sinks[each.nets[each.cell.flip_flop.clock]].append((each, each.cell.flip_flop.clock))
    buffers: list[Instance] = []
    for clock, pins in sinks.items():
        while clock_tree and len(pins) > MAX_FANOUT:
            first, count = len(follows), ceil(len(pins) / MAX_FANOUT)
            for index, (sink, pin) in enumerate(pins):
                sink.nets[pin] = first + index * count // len(pins)
            level = [
                Instance(buffer, {buffer_in: clock, buffer_out: first + i}) for i in range(count)
            ]
            follows += [clock] * count
            buffers += level
            pins = [(each, buffer_in) for each in level]

    instances = [*netlist.gates, *copies, *buffers]
    pin_loads, wires = capacitances(instances, len(follows), library)
    all_slews = [slews[net] for net in follows]
    for driver in (*gates, *buffers) if clock_tree else ():
        for net in driver.outputs.values():
            all_slews[net] = _slew(driver.cell, pin_loads[net] + wires[net], library)
    clocks = frozenset(net for net, source in enumerate(follows) if source in sinks)
    return Circuit(
        library,
        netlist.gates,
        flip_flops,
        gates,
        buffers,
        clocks,
        follows,
        pin_loads,
        wires,
        all_slews,
    )


def _slew(cell: Cell, load: float, library: Library) -> float:
    arcs = (arc for output in cell.outputs.values() for arc in output.arcs)
    return fmean(arc.slew.at(load, library.input_slew) for arc in arcs)


def _clock_buffer(library: Library) -> Cell:
    """The smallest that gives a full load of flip-flops a sharp edge, or else the sharpest."""
    pins = (c.inputs[c.flip_flop.clock] for c in library.cells.values() if c.flip_flop)
    load = MAX_FANOUT * min(pin.capacitance for pin in pins)
    load += library.wire_load.capacitance(MAX_FANOUT) if library.wire_load else 0
    sharp = _CLOCK_SLEWS * library.input_slew
    buffers = (cell for cell in library.cells.values() if cell.computes(BUFFER))
    return min(buffers, key=lambda cell: (max(_slew(cell, load, library), sharp), cell.area))
