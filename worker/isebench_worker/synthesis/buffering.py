"""Buffer trees for nets of high fan-out, which would fall far outside the library's tables.

ABC's own pass sizes buffers for speed, and with OSU's cells spends 2.7 kGE of Ibex on them.
"""

from collections import defaultdict
from dataclasses import replace
from math import ceil

from isebench_worker.synthesis.cells import BUFFER, Cell, Library
from isebench_worker.synthesis.netlist import Instance, Netlist

MAX_FANOUT = 16


def buffered(netlist: Netlist) -> Netlist:
    """No cell drives more than `MAX_FANOUT` pins. Ports, and so clock and reset, stay ideal."""
    gates, flip_flops = (
        [Instance(old.cell, dict(old.nets)) for old in instances]
        for instances in (netlist.gates, netlist.flip_flops)
    )
    sinks: dict[int, list[tuple[Instance, str]]] = defaultdict(list)
    for instance in (*gates, *flip_flops):
        for pin in instance.cell.inputs:
            sinks[instance.nets[pin]].append((instance, pin))

    buffer, net_count = best_buffer(netlist.library), netlist.net_count
    (buffer_in,), (buffer_out,) = buffer.inputs, buffer.outputs
    ordered: list[Instance] = []
    for driver in (*flip_flops, *gates):
        if not driver.cell.flip_flop:
            ordered.append(driver)
        for net in driver.outputs.values():
            pins = sinks[net]
            tree: list[Instance] = []
            while len(pins) > MAX_FANOUT:
                count = ceil(len(pins) / MAX_FANOUT)
                for index, (sink, pin) in enumerate(pins):
                    sink.nets[pin] = net_count + index * count // len(pins)
                level = [
                    Instance(buffer, {buffer_in: net, buffer_out: net_count + index})
                    for index in range(count)
                ]
                net_count += count
                pins, tree = [(instance, buffer_in) for instance in level], level + tree
            ordered += tree
    return replace(netlist, net_count=net_count, gates=ordered, flip_flops=flip_flops)


def best_buffer(library: Library) -> Cell:
    """The least product of area and delay, at full fan-out."""
    load = MAX_FANOUT * max(pin.capacitance for pin in library.nand2.inputs.values())

    def cost(cell: Cell) -> float:
        arcs = [arc for output in cell.outputs.values() for arc in output.arcs]
        return cell.area * max(arc.delay.at(load, library.input_slew) for arc in arcs)

    return min((cell for cell in library.cells.values() if cell.computes(BUFFER)), key=cost)
