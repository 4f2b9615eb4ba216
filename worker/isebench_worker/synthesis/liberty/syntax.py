"""What every Liberty file has: groups, units, tables and Boolean functions."""

import operator
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache, reduce
from pathlib import Path
from typing import Any

import numpy as np
from liberty.boolean_functions import parse_boolean_function  # type: ignore[import-untyped]
from liberty.parser import parse_liberty  # type: ignore[import-untyped]

from isebench_worker.synthesis.cells import Leakage, Table

Group = Any

_PREFIXES = {"": 1.0, "m": 1e-3, "u": 1e-6, "n": 1e-9, "p": 1e-12, "f": 1e-15}
_FIRST_AXES = ("total_output_net_capacitance", "related_pin_transition")
_SECOND_AXES = ("input_net_transition", "input_transition_time", "constrained_pin_transition")
_OPERATORS = {"And": operator.and_, "Or": operator.or_, "Xor": operator.xor}
_BARE_WIRE_LOAD = re.compile(
    r"(wire_load *[(:] *|wire_load_from_area *\([^,()]{1,40},[^,()]{1,40}, *)(\d\w*)"
)
_parse_function = cache(parse_boolean_function)


class Unsuitable(Exception):
    """The message completes a sentence about the file."""


class Unusable(Exception):
    """One cell is of a kind that the netlist tools do not model."""


def parse(data: bytes) -> Group:
    # The parser would take a wire load's bare name, such as 0_1k, for a number with a unit.
    source = _BARE_WIRE_LOAD.sub(r'\1"\2"', data.decode(errors="replace"))
    try:
        root = parse_liberty(source)
    # The parser meets bad input with assertions and built-in errors as well as its own.
    except Exception as error:
        line = getattr(error, "line_num", None)
        where = "" if line is None else f" near line {line + 1}"
        raise Unsuitable(f"is not a Liberty file: its syntax fails{where}") from error
    if root.group_name != "library":
        raise Unsuitable("is not a Liberty file: it has no `library` group")
    return root


def convert(read: Callable[[bytes], str]) -> None:
    """As a program: from the file that its first argument names to the second."""
    source, target = map(Path, sys.argv[1:])
    try:
        target.write_text(read(source.read_bytes()))
    except Unsuitable as fault:
        sys.exit(str(fault))


class Logic:
    """Truth tables, in which bit n is the value when the variables spell n from bit 0."""

    def __init__(self, variables: Sequence[str]) -> None:
        rows = range(1 << len(variables))
        self._true = (1 << len(rows)) - 1
        self._names = {
            name: sum(1 << row for row in rows if row >> bit & 1)
            for bit, name in enumerate(variables)
        }

    def defining(self, functions: Mapping[str, str]) -> "Logic":
        """A copy that also knows these names."""
        wider = copy(self)
        wider._names = {n: self.truth(f) for n, f in functions.items()} | self._names
        return wider

    def truth(self, function: str) -> int:
        return self._evaluate(_parse_function(function))

    def condition(self, group: Group) -> int | None:
        """Its `when`. One about a node inside the cell cannot be weighed, and counts as none."""
        try:
            return self.truth(text(group["when"])) if "when" in group else None
        except Unusable:
            return None

    def _evaluate(self, expression: Any) -> int:
        kind = type(expression).__name__
        if kind in _OPERATORS:
            return int(reduce(_OPERATORS[kind], map(self._evaluate, expression.args)))
        if kind == "Not":
            return self._true ^ self._evaluate(expression.args[0])
        if kind != "Symbol":
            return self._true if expression else 0
        if expression.name not in self._names:
            raise Unusable
        return self._names[expression.name]


def symbols_in(function: str) -> set[str]:
    return {symbol.name for symbol in getattr(_parse_function(function), "free_symbols", ())}


class Units:
    """Reads a library's figures into ns, pF, pJ and uW."""

    def __init__(self, root: Group) -> None:
        self.templates = {name_of(g): g for g in root.groups if g.group_name.endswith("_template")}
        self.ns = _unit(text(root.get("time_unit", "1ns")), "s") / 1e-9
        self.volts = _unit(text(root.get("voltage_unit", "1V")), "v")
        load_unit = "".join(map(text, root.get("capacitive_load_unit", [1, "pf"])))
        self.pf = _unit(load_unit, "f") / 1e-12
        # Liberty has no unit of energy. It follows from those of capacitance and voltage.
        self.pj = self.pf * self.volts**2
        # Nor has it a default unit of leakage, so without one no figure means anything.
        self.uw = _unit(text(root.get("leakage_power_unit", "0W")), "w") / 1e-6
        self.default_capacitance = root.get("default_input_pin_cap", 0)
        self.default_leakage = root.get("default_cell_leakage_power", 0)

    def leakage(self, cell: Group, known: Logic) -> list[Leakage]:
        """The cell's own figure serves the states that no group covers, unless those name rails."""
        states = [
            Leakage(
                uw=float(text(group["value"])) * self.uw,
                rail=text(group.get("related_pg_pin", "")),
                when=known.condition(group),
            )
            for group in cell.get_groups("leakage_power")
        ]
        if any(state.rail or state.when is None for state in states):
            return states
        whole = float(text(cell.get("cell_leakage_power", self.default_leakage)))
        return [*states, Leakage(uw=whole * self.uw)]

    def table(self, group: Group, unit: float, first_axis: float) -> Table:
        template = self.templates.get(name_of(group))
        axes: dict[int, list[float]] = {}
        for number in (1, 2, 3):
            if template and (variable := text(template.get(f"variable_{number}", ""))):
                if variable not in (*_FIRST_AXES, *_SECOND_AXES):
                    raise Unusable
                index = f"index_{number}"
                points = numbers((group if index in group else template)[index])
                if np.any(np.diff(points) <= 0):
                    raise ValueError("An index must rise.")
                axes[variable in _SECOND_AXES] = points
        values = np.reshape(numbers(group["values"]), [len(axis) for axis in axes.values()])
        if list(axes) == [1, 0]:
            values = values.T
        loads, slews = axes.get(0, [0.0]), axes.get(1, [0.0])
        return Table(
            loads=[load * first_axis for load in loads],
            slews=[slew * self.ns for slew in slews],
            values=(values.reshape(len(loads), len(slews)) * unit).tolist(),
        )


def text(value: object) -> str:
    return str(value).strip('"')


def name_of(group: Group) -> str:
    return text(group.args[0]) if group.args else ""


def numbers(rows: Sequence[object]) -> list[float]:
    return [float(word) for row in rows for word in re.findall(r"[^\s,\\]+", text(row))]


def _unit(given: str, base: str) -> float:
    if not (match := re.fullmatch(rf"([\d.]+)\s*([munpf]?){base}", given.lower())):
        raise Unsuitable(f"has a unit that cannot be read: {given}")
    return float(match[1]) * _PREFIXES[match[2]]
