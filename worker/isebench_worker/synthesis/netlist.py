"""A mapped netlist, read from the BLIF that Yosys writes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.cells import Cell, Library

CLOCK_GATE = "isebench_clock_gate"
LOW, HIGH = 0, 1
"""The two constant nets."""


@dataclass(frozen=True, slots=True)
class Instance:
    cell: Cell
    nets: dict[str, int]
    """By pin. An output that drives nothing may be absent."""

    @property
    def inputs(self) -> list[int]:
        return [self.nets[pin] for pin in self.cell.inputs]

    @property
    def outputs(self) -> dict[str, int]:
        return {pin: self.nets[pin] for pin in self.cell.outputs if pin in self.nets}


@dataclass(frozen=True)
class Netlist:
    library: Library
    net_count: int
    ports: dict[str, list[int]]
    """Each port's nets, from bit 0."""
    outputs: list[int]
    gates: list[Instance]
    """The combinational cells, each after those that drive it."""
    flip_flops: list[Instance]
    """With the clock gates, in the order of `enables`. Those drive nothing: clocks are ideal."""
    enables: dict[int, int]
    """For each gated clock, the net that lets it through."""

    @property
    def gate_equivalents(self) -> float:
        area = sum(instance.cell.area for instance in (*self.gates, *self.flip_flops))
        return area / self.library.nand2.area

    @cached_property
    def domains(self) -> dict[int, list[Instance]]:
        """The flip-flops on each clock net."""
        domains = defaultdict(list)
        for instance in self.flip_flops:
            assert instance.cell.flip_flop
            domains[instance.nets[instance.cell.flip_flop.clock]].append(instance)
        return dict(domains)

    @cached_property
    def loads(self) -> list[float]:
        """The capacitance of each net: its pins, and its wire if the library has wire loads."""
        pins, wires = capacitances((*self.gates, *self.flip_flops), self.net_count, self.library)
        return [pin + wire for pin, wire in zip(pins, wires, strict=True)]


def capacitances(
    instances: Iterable[Instance], net_count: int, library: Library
) -> tuple[list[float], list[float]]:
    """By net: that of the pins which it drives, and that of its wire."""
    pins, fanouts = [0.0] * net_count, [0] * net_count
    for instance in instances:
        for name, pin in instance.cell.inputs.items():
            pins[instance.nets[name]] += pin.capacitance
            fanouts[instance.nets[name]] += 1
    table = library.wire_load
    wires = {fanout: table.capacitance(fanout) if table else 0.0 for fanout in set(fanouts)}
    return pins, [wires[fanout] for fanout in fanouts]


def read_netlist(blif: str, library: Library) -> Netlist:
    lines = [words for line in blif.splitlines() if (words := line.split())]
    drivers = {words[2]: words[1] for words in lines if words[0] == ".conn"} | {"$undef": "$false"}
    numbers = {"$false": LOW, "$true": HIGH}

    def net(name: str) -> int:
        while name in drivers:
            name = drivers[name]
        return numbers.setdefault(name, len(numbers))

    ports: dict[str, list[int]] = defaultdict(list)
    gates: list[Instance] = []
    outputs, flip_flops, enables = [], [], {}
    for keyword, *words in lines:
        if keyword in (".inputs", ".outputs"):
            for word in words:
                ports[word.partition("[")[0]].append(net(word))
            outputs += [net(word) for word in words if keyword == ".outputs"]
        elif keyword in (".gate", ".subckt"):
            nets = {pin: net(name) for pin, name in (word.split("=", 1) for word in words[1:])}
            if words[0] == CLOCK_GATE:
                enables[nets["gclk"]] = nets["en"]
                flip_flops.append(_clock_gate(library, nets["clk"], nets["en"]))
            elif cell := library.cells.get(words[0]):
                (flip_flops if cell.flip_flop else gates).append(Instance(cell, nets))
            else:
                raise RunError(f"The design needs a {words[0]}, which {library.name} cannot map.")
        elif keyword in (".latch", ".names"):
            raise RunError(f"The design has a latch, or logic that {library.name} cannot map.")
    return Netlist(
        library, len(numbers), dict(ports), outputs, _levelled(gates), flip_flops, enables
    )


def _clock_gate(library: Library, clock: int, enable: int) -> Instance:
    """Its other pins are at rest: a real gate's test enable, or a stand-in's clear and preset."""
    cell, rest = library.clock_gate, LOW if library.integrated_gate else HIGH
    assert cell.flip_flop
    pins = {cell.flip_flop.clock: clock, cell.flip_flop.data: enable}
    return Instance(cell, dict.fromkeys(cell.inputs, rest) | pins)


def _levelled(gates: list[Instance]) -> list[Instance]:
    driver = {net: index for index, gate in enumerate(gates) for net in gate.outputs.values()}
    graph = {
        index: [driver[net] for net in gate.inputs if net in driver]
        for index, gate in enumerate(gates)
    }
    try:
        return [gates[index] for index in TopologicalSorter(graph).static_order()]
    except CycleError as error:
        raise RunError("The netlist has a combinational loop.") from error
