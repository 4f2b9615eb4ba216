"""Static timing from the Liberty tables, with an ideal clock and no wires."""

from dataclasses import dataclass

from isebench_worker.synthesis.netlist import Netlist


@dataclass(frozen=True)
class Timing:
    longest_path_ns: float
    """From a port or a clock edge, to a port or through a flip-flop's set-up time."""
    slews: list[float]
    """Of each net, the mean over its two edges of the slowest transition."""


def analyse(netlist: Netlist) -> Timing:
    ideal = netlist.library.input_slew
    # By net, then by edge: falling, rising.
    arrivals = [[0.0, 0.0] for _ in range(netlist.net_count)]
    slews = [[ideal, ideal] for _ in range(netlist.net_count)]
    for instance in (*netlist.flip_flops, *netlist.gates):
        for pin, net in instance.outputs.items():
            load, arrival, slew = netlist.loads[net], arrivals[net], [0.0, 0.0]
            for arc in instance.cell.outputs[pin].arcs:
                source = instance.nets[arc.pin]
                for edge in arc.after:
                    at_input = slews[source][edge]
                    time = arrivals[source][edge] + arc.delay.at(load, at_input)
                    arrival[arc.rising] = max(arrival[arc.rising], time)
                    slew[arc.rising] = max(slew[arc.rising], arc.slew.at(load, at_input))
            slews[net] = slew

    ends = [max(arrivals[net]) for net in netlist.outputs]
    for instance in netlist.flip_flops:
        assert instance.cell.flip_flop
        net, setup = instance.nets[instance.cell.flip_flop.data], instance.cell.flip_flop.setup
        margin = max((table.at(ideal, max(slews[net])) for table in setup), default=0.0)
        ends.append(max(arrivals[net]) + margin)
    return Timing(max(ends, default=0.0), [sum(edges) / 2 for edges in slews])
