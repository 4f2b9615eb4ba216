"""What the toggles of a netlist cost by the Liberty tables, and what its cells leak.

A table's `when` is weighed by how likely it is, from the time that each pin spends high and with
the pins taken as independent. The tables of different supply rails add up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.cells import INVERTER, Cell, Library, Power, Table
from isebench_worker.synthesis.energy.circuit import Circuit, circuit_of
from isebench_worker.synthesis.netlist import HIGH, LOW, Instance, Netlist
from isebench_worker.synthesis.timing import analyse

Numbers = NDArray[np.float32]
"""Unless said otherwise, with a row for each net or instance and a column for each program."""
_ByCondition = dict[int | None, Numbers]

_TINY = np.float32(1e-6)


class Part(StrEnum):
    LOGIC = "inside logic cells"
    FLIP_FLOPS = "inside flip-flops, for data"
    PINS = "charging pins"
    WIRES = "charging wires"
    CLOCK_PINS = "inside flip-flops, for the clock"
    CLOCK_CELLS = "inside clock gates and buffers"
    CLOCK_NETS = "charging clock pins and wires"


@dataclass(frozen=True)
class Activity:
    """Of the nets of a netlist, the clocks among them."""

    toggles: Numbers
    duty: Numbers
    """The share of the time that a net is high."""

    @classmethod
    def unknown(cls, net_count: int) -> "Activity":
        """Every net toggles once, and is as likely high as low."""
        toggles, duty = (
            np.ones((net_count, 1), np.float32),
            np.full((net_count, 1), 0.5, np.float32),
        )
        toggles[[LOW, HIGH]], duty[LOW], duty[HIGH] = 0, 0, 1
        return cls(toggles, duty)


@dataclass(frozen=True)
class Prices:
    toggle_pj: list[float]
    """By net: charging it, and what its driver and its sinks spend inside."""
    pulse_pj: dict[int, float]
    """By clock net: both edges, at every flip-flop on it."""


def require_power_tables(library: Library) -> float:
    """Returns the supply voltage."""
    flip_flop = min((c for c in library.cells.values() if c.flip_flop), key=lambda c: c.area)
    for cell in (library.nand2, flip_flop):
        if not any(pin.power for pin in cell.outputs.values()):
            raise RunError(
                f"The library {library.name} has no internal_power tables for its NAND2 or its "
                "flip-flop, so it gives no energy. `isebench area --liberty` can still use it."
            )
    if not library.voltage:
        raise RunError(f"The library {library.name} has no nom_voltage, so it gives no energy.")
    return library.voltage


def price_nets(netlist: Netlist, clock_tree: bool = False) -> Prices:
    """With nothing known of the nets' activity."""
    tariff = Tariff(circuit_of(netlist, analyse(netlist).slews, clock_tree))
    toggle = np.zeros(netlist.net_count)
    for _, nets, pj in tariff.charges(Activity.unknown(netlist.net_count)):
        np.add.at(toggle, nets, pj[:, 0])
    return Prices(toggle.tolist(), {clock: 2 * float(toggle[clock]) for clock in netlist.domains})


class Tariff:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self._follows = circuit, np.array(circuit.follows)
        self._half_v_squared = require_power_tables(circuit.library) ** 2 / 2
        self._loads, self._slews = np.add(circuit.pins, circuit.wires), np.array(circuit.slews)
        self._kinds = [
            (part, alike)
            for part, instances in (
                (Part.LOGIC, circuit.logic),
                (Part.FLIP_FLOPS, circuit.flip_flops),
                (Part.CLOCK_CELLS, (*circuit.clock_gates, *circuit.clock_buffers)),
            )
            for alike in by_kind(instances)
        ]

    def energy_pj(self, activity: Activity, *counts: Numbers) -> list[dict[Part, Numbers]]:
        """Prices each of `counts`, which are toggles by net. It gives one sum a program."""
        none = np.zeros(activity.toggles.shape[1], np.float32)
        sums = [dict.fromkeys(Part, none) for _ in counts]
        for part, nets, pj in self.charges(activity):
            for total, toggles in zip(sums, counts, strict=True):
                total[part] = total[part] + (toggles[nets] * pj).sum(axis=0, dtype=np.float64)
        return sums

    def charges(self, activity: Activity) -> Iterator[tuple[Part, NDArray[np.intp], Numbers]]:
        """Nets of the netlist, and what each pays for a toggle. A net occurs many times."""
        circuit, follows = self._circuit, self._follows
        is_clock = np.isin(np.arange(len(follows)), list(circuit.clocks))
        for part, chosen, farads in (
            (Part.PINS, ~is_clock, np.array(circuit.pins)),
            (Part.WIRES, ~is_clock, np.array(circuit.wires)),
            (Part.CLOCK_NETS, is_clock, self._loads),
        ):
            yield part, follows[chosen], _column(farads[chosen] * self._half_v_squared)
        for part, (cell, nets) in self._kinds:
            chances = self._chances(cell, nets, activity)
            for name, pin in cell.inputs.items():
                is_clock_pin = (
                    part == Part.FLIP_FLOPS and cell.flip_flop and name == cell.flip_flop.clock
                )
                for tables in self._tables(pin.power, nets, np.zeros(len(nets[name]))):
                    pj = chances.weigh(tables[name])
                    yield Part.CLOCK_PINS if is_clock_pin else part, follows[nets[name]], pj
            for name in (name for name in cell.outputs if name in nets):
                output = cell.outputs[name]
                for tables in self._tables(output.power, nets, self._loads[nets[name]]):
                    # An input causes the output's toggles as often as it toggles while it decides.
                    spent = weights = np.zeros((1, 1), np.float32)
                    for cause, by_condition in tables.items():
                        decides = _decides(cell, output.truth, cause)
                        toggles = activity.toggles[follows[nets[cause]]]
                        weight = (toggles + _TINY) * (chances.of(decides) + _TINY)
                        spent = spent + weight * chances.weigh(by_condition, decides)
                        weights = weights + weight
                    yield part, follows[nets[name]], spent / weights

    def leakage_uw(self, activity: Activity) -> Numbers:
        """One sum a program."""
        total = np.zeros(activity.duty.shape[1], np.float32)
        for _, (cell, nets) in self._kinds:
            chances, count = self._chances(cell, nets, activity), len(next(iter(nets.values())))
            for rail in dict.fromkeys(state.rail for state in cell.leakage):
                states = (state for state in cell.leakage if state.rail == rail)
                uw = {state.when: _column(np.full(count, state.uw)) for state in states}
                total = total + chances.weigh(uw, chances.always).sum(axis=0)
        return total

    def _chances(
        self, cell: Cell, nets: Mapping[str, NDArray[np.intp]], activity: Activity
    ) -> "_Chances":
        duties = [activity.duty[self._follows[nets[name]]] for name in cell.inputs]
        if cell.flip_flop:
            name = next((name for name in cell.outputs if name in nets), None)
            state = activity.duty[self._follows[nets[name]]] if name else 0 * duties[0]
            duties.append(1 - state if name and cell.outputs[name].truth == INVERTER[1] else state)
        return _Chances(duties)

    def _tables(
        self,
        powers: Iterable[Power],
        nets: Mapping[str, NDArray[np.intp]],
        loads: NDArray[np.float64],
    ) -> Iterable[dict[str, _ByCondition]]:
        """Shares of a toggle's energy that add up, each by related pin and by condition.

        There is one for each rail and edge, but those with the same conditions are merged.
        """
        found: dict[object, dict[tuple[str, int | None], list[Numbers]]]
        found = defaultdict(lambda: defaultdict(list))
        for power in powers:
            half = _column(look_up(power.energy, loads, self._slews[nets[power.pin]]) / 2)
            for edge in (False, True) if power.rising is None else (power.rising,):
                found[power.rail, edge][power.pin, power.when].append(half)
        merged: dict[object, dict[str, _ByCondition]] = defaultdict(lambda: defaultdict(dict))
        for tables in found.values():
            share = merged[frozenset(tables)]
            for (pin, when), alike in tables.items():
                share[pin][when] = share[pin].get(when, 0) + np.mean(alike, axis=0)
        return merged.values()


class _Chances:
    """How likely a function of a cell's pins is to hold, for each instance and program."""

    def __init__(self, duties: Sequence[Numbers]) -> None:
        self._duties = duties
        self._known: dict[tuple[int, int], Numbers] = {}
        self.always = (1 << (1 << len(duties))) - 1

    def of(self, truth: int, variables: int | None = None) -> Numbers:
        count = len(self._duties) if variables is None else variables
        if truth in (0, (1 << (1 << count)) - 1):
            return np.full((1, 1), bool(truth), np.float32)
        if (truth, count) not in self._known:
            high, low = divmod(truth, 1 << (1 << count - 1))
            chance = self.of(low, count - 1)
            if high != low:
                chance = chance + self._duties[count - 1] * (self.of(high, count - 1) - chance)
            self._known[truth, count] = chance
        return self._known[truth, count]

    def weigh(self, values: _ByCondition, given: int | None = None) -> Numbers:
        """The mean of `values`. The one without a condition serves where no other holds.

        Without such a one, the rest costs nothing. But if something is `given`, such as that the
        output toggles, it has a cost, and the conditions that there are stand for it.
        """
        if values.keys() == {None}:
            return values[None]
        within = self.always if given is None else given
        chances = {when: self.of(when & within) + _TINY for when in values if when is not None}
        covered = 0
        for when in chances:
            covered |= when
        spent = sum((chance * values[when] for when, chance in chances.items()), 0 * _TINY)
        total = sum(chances.values(), 0 * _TINY)
        if None in values or given is None:
            rest = self.of(within & ~covered)
            spent, total = spent + rest * values.get(None, 0), total + rest
        return np.asarray(spent / total)


def _decides(cell: Cell, truth: int, pin: str) -> int:
    """The truth table of the states in which the output follows a change of `pin`."""
    if cell.flip_flop:
        return (1 << (2 << len(cell.inputs))) - 1
    bit, rows = 1 << list(cell.inputs).index(pin), range(1 << len(cell.inputs))
    return sum(((truth >> row ^ truth >> (row ^ bit)) & 1) << row for row in rows)


def by_kind(instances: Iterable[Instance]) -> list[tuple[Cell, dict[str, NDArray[np.intp]]]]:
    """Each cell, with the nets of all its instances by pin."""
    kinds = defaultdict(list)
    for instance in instances:
        kinds[id(instance.cell), frozenset(instance.nets)].append(instance)
    return [
        (
            alike[0].cell,
            {pin: np.array([each.nets[pin] for each in alike]) for pin in alike[0].nets},
        )
        for alike in kinds.values()
    ]


def look_up(
    table: Table, loads: NDArray[np.float64], slews: NDArray[np.float64]
) -> NDArray[np.float64]:
    """`Table.at`, of many points."""
    (i, k, u), (j, m, v) = _between(table.loads, loads), _between(table.slews, slews)
    values = np.array(table.values)
    low, high = ((1 - v) * values[row, j] + v * values[row, m] for row in (i, k))
    return np.asarray((1 - u) * low + u * high)


def _between(
    points: Sequence[float], x: NDArray[np.float64]
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]:
    axis = np.array(points)
    if len(axis) == 1:
        first = np.zeros(len(x), np.intp)
        return first, first, np.zeros(len(x))
    upper = np.clip(np.searchsorted(axis, x, side="right"), 1, len(axis) - 1)
    return upper - 1, upper, (x - axis[upper - 1]) / (axis[upper] - axis[upper - 1])


def _column(values: NDArray[np.float64]) -> Numbers:
    return values.astype(np.float32)[:, None]
