"""Turns a Liberty file into a `Library`. A program of its own, since its parser loads SymPy.

python -m isebench_worker.synthesis.liberty_reader LIBERTY JSON
"""

import hashlib
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from liberty.boolean_functions import parse_boolean_function  # type: ignore[import-untyped]
from liberty.parser import parse_liberty  # type: ignore[import-untyped]

from isebench_worker.synthesis.cells import (
    BUFFER,
    INVERTER,
    MAX_INPUTS,
    NAND2,
    Arc,
    Cell,
    FlipFlop,
    Input,
    Library,
    Output,
    Power,
    Table,
)

Group = Any

_PREFIXES = {"": 1.0, "m": 1e-3, "u": 1e-6, "n": 1e-9, "p": 1e-12, "f": 1e-15}
_FIRST_AXES = ("total_output_net_capacitance", "related_pin_transition")
_SECOND_AXES = ("input_net_transition", "input_transition_time", "constrained_pin_transition")


class Unsuitable(Exception):
    """The message completes a sentence about the file."""


class _Unusable(Exception):
    """One cell is of a kind that the netlist tools do not model."""


def read_library(data: bytes) -> Library:
    try:
        root = parse_liberty(data.decode(errors="replace"))
    # The parser meets bad input with assertions and built-in errors as well as its own.
    except Exception as error:
        line = getattr(error, "line_num", None)
        where = "" if line is None else f" near line {line + 1}"
        raise Unsuitable(f"is not a Liberty file: its syntax fails{where}") from error
    if root.group_name != "library":
        raise Unsuitable("is not a Liberty file: it has no `library` group")

    reader = _Reader(root)
    cells, unusable = {}, []
    for group in root.get_groups("cell"):
        try:
            cells[_name(group)] = reader.cell(group)
        except _Unusable:
            unusable.append(_name(group))
        except Exception as error:
            raise Unsuitable(f"has a malformed table or function in {_name(group)}") from error
    for name, function in {"two-input NAND": NAND2, "inverter": INVERTER, "buffer": BUFFER}.items():
        if not any(cell.computes(function) for cell in cells.values()):
            raise Unsuitable(f"has no {name} with an area and delay tables")
    if not any(cell.flip_flop for cell in cells.values()):
        raise Unsuitable("has no rising-edge D flip-flop with an area and delay tables")
    voltage = root.get("nom_voltage")
    return Library(
        name=_name(root),
        digest=hashlib.sha256(data).hexdigest(),
        voltage=None if voltage is None else float(_text(voltage)) * reader.volts,
        cells=cells,
        unusable=unusable,
    )


class _Reader:
    def __init__(self, root: Group) -> None:
        self.templates = {_name(g): g for g in root.groups if g.group_name.endswith("_template")}
        self.ns = _unit(_text(root.get("time_unit", "1ns")), "s") / 1e-9
        self.volts = _unit(_text(root.get("voltage_unit", "1V")), "v")
        load_unit = "".join(map(_text, root.get("capacitive_load_unit", [1, "pf"])))
        self.pf = _unit(load_unit, "f") / 1e-12
        # Liberty has no unit of energy. It follows from those of capacitance and voltage.
        self.pj = self.pf * self.volts**2
        self.default_capacitance = root.get("default_input_pin_cap", 0)

    def cell(self, group: Group) -> Cell:
        pins = {_text(name): pin for pin in group.get_groups("pin") for name in pin.args}
        inputs, outputs = (
            {name: pin for name, pin in pins.items() if _text(pin.get("direction")) == direction}
            for direction in ("input", "output")
        )
        area = float(_text(group.get("area", 0)))
        if (
            any(group.get_groups(kind) for kind in ("latch", "statetable", "ff_bank", "bus"))
            or _text(group.get("dont_use")) == "true"
            or area <= 0
            or len(inputs) > MAX_INPUTS
            or not outputs
            or any("three_state" in pin or "function" not in pin for pin in outputs.values())
        ):
            raise _Unusable
        state = next(iter(group.get_groups("ff")), None)
        return Cell(
            area=area,
            inputs={
                name: Input(
                    capacitance=float(_text(pin.get("capacitance", self.default_capacitance)))
                    * self.pf,
                    power=self._powers(pin, name, [name]),
                )
                for name, pin in inputs.items()
            },
            outputs={name: self._output(pin, list(inputs), state) for name, pin in outputs.items()},
            flip_flop=self._flip_flop(state, inputs) if state else None,
        )

    def _output(self, pin: Group, inputs: list[str], state: Group | None) -> Output:
        function = _text(pin["function"])
        if state:
            q, not_q = map(_text, state.args)
            truth = _truth([q], lambda bits: _evaluate(function, {**bits, not_q: not bits[q]}))
            inputs = [_text(state["clocked_on"]).strip("() ")]
        else:
            truth = _truth(inputs, lambda bits: _evaluate(function, bits))
        arcs = [arc for t in pin.get_groups("timing") for arc in self._arcs(t) if arc.pin in inputs]
        if inputs and not arcs:
            raise _Unusable
        power = self._powers(pin, inputs[0], inputs) if inputs else []
        return Output(truth=truth, arcs=arcs, power=power)

    def _flip_flop(self, state: Group, inputs: Mapping[str, Group]) -> FlipFlop:
        clock, data = (_text(state[key]).strip("() ") for key in ("clocked_on", "next_state"))
        if clock not in inputs or data not in inputs:
            raise _Unusable

        def next_state(bits: Mapping[str, bool]) -> bool:
            clear, preset = (_evaluate(_text(state.get(k, "0")), bits) for k in ("clear", "preset"))
            return not clear and (preset or bits[data])

        setup = [
            self._table(table, self.ns, first_axis=self.ns)
            for timing in inputs[data].get_groups("timing")
            if _text(timing.get("timing_type")) == "setup_rising"
            for table in timing.groups
        ]
        return FlipFlop(
            clock=clock, data=data, next_state=_truth(list(inputs), next_state), setup=setup
        )

    def _arcs(self, timing: Group) -> list[Arc]:
        sense = _text(timing.get("timing_sense"))
        return [
            Arc(
                pin=pin,
                rising=rising,
                after={"positive_unate": [rising], "negative_unate": [not rising]}.get(
                    sense, [False, True]
                ),
                delay=self._table(delay, self.ns, self.pf),
                slew=self._table(slew, self.ns, self.pf),
            )
            for pin in _text(timing.get("related_pin")).split()
            for edge, rising in (("rise", True), ("fall", False))
            for delay in timing.get_groups(f"cell_{edge}")
            for slew in timing.get_groups(f"{edge}_transition")
        ]

    def _powers(self, pin: Group, default: str, related: Sequence[str]) -> list[Power]:
        powers = []
        for group in pin.get_groups("internal_power"):
            tables = {table.group_name: table for table in group.groups}
            for name in _text(group.get("related_pin", default)).split():
                for edge in ("rise_power", "fall_power") if name in related else ():
                    # An edge without a table costs nothing, and still counts towards the mean.
                    table = tables.get(edge, tables.get("power"))
                    free = Table(loads=[0], slews=[0], values=[[0]])
                    energy = self._table(table, self.pj, self.pf) if table else free
                    powers.append(Power(pin=name, energy=energy))
        return powers

    def _table(self, group: Group, unit: float, first_axis: float) -> Table:
        template = self.templates.get(_name(group))
        axes: dict[int, list[float]] = {}
        for number in (1, 2, 3):
            if template and (variable := _text(template.get(f"variable_{number}", ""))):
                if variable not in (*_FIRST_AXES, *_SECOND_AXES):
                    raise _Unusable
                index = f"index_{number}"
                points = _numbers((group if index in group else template)[index])
                if np.any(np.diff(points) <= 0):
                    raise ValueError("An index must rise.")
                axes[variable in _SECOND_AXES] = points
        values = np.reshape(_numbers(group["values"]), [len(axis) for axis in axes.values()])
        if list(axes) == [1, 0]:
            values = values.T
        loads, slews = axes.get(0, [0.0]), axes.get(1, [0.0])
        return Table(
            loads=[load * first_axis for load in loads],
            slews=[slew * self.ns for slew in slews],
            values=(values.reshape(len(loads), len(slews)) * unit).tolist(),
        )


def _text(value: object) -> str:
    return str(value).strip('"')


def _name(group: Group) -> str:
    return _text(group.args[0]) if group.args else ""


def _numbers(rows: Sequence[object]) -> list[float]:
    return [float(word) for row in rows for word in re.findall(r"[^\s,\\]+", _text(row))]


def _unit(text: str, base: str) -> float:
    if not (match := re.fullmatch(rf"([\d.]+)\s*([munpf]?){base}", text.lower())):
        raise Unsuitable(f"has a unit that cannot be read: {text}")
    return float(match[1]) * _PREFIXES[match[2]]


_parse_function = cache(parse_boolean_function)


def _evaluate(function: str, bits: Mapping[str, bool]) -> bool:
    expression = _parse_function(function)
    symbols = getattr(expression, "free_symbols", ())
    if any(symbol.name not in bits for symbol in symbols):
        raise _Unusable
    return bool(expression.xreplace({s: bits[s.name] for s in symbols}) if symbols else expression)


def _truth(names: Sequence[str], function: Callable[[Mapping[str, bool]], bool]) -> int:
    return sum(
        function({name: bool(row >> bit & 1) for bit, name in enumerate(names)}) << row
        for row in range(1 << len(names))
    )


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    try:
        target.write_text(read_library(source.read_bytes()).model_dump_json())
    except Unsuitable as fault:
        sys.exit(str(fault))
