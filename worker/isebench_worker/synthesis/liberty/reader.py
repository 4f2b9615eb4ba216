"""Turns a Liberty file into a `Library`.

python -m isebench_worker.synthesis.liberty.reader LIBERTY JSON
"""

import hashlib
from collections.abc import Mapping, Sequence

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
    WireLoad,
)
from isebench_worker.synthesis.liberty.syntax import (
    Group,
    Logic,
    Units,
    Unsuitable,
    Unusable,
    convert,
    name_of,
    numbers,
    parse,
    text,
)


def read_library(data: bytes) -> Library:
    root = parse(data)
    reader = _Reader(root)
    cells, unusable, gates = {}, [], []
    for group in root.get_groups("cell"):
        try:
            if text(group.get("clock_gating_integrated_cell", "")).startswith("latch_posedge"):
                gates.append(reader.clock_gate(group))
                unusable.append(name_of(group))
            else:
                cells[name_of(group)] = reader.cell(group)
        except Unusable:
            unusable.append(name_of(group))
        except Exception as error:
            raise Unsuitable(f"has a malformed table or function in {name_of(group)}") from error
    for name, function in {"two-input NAND": NAND2, "inverter": INVERTER, "buffer": BUFFER}.items():
        if not any(cell.computes(function) for cell in cells.values()):
            raise Unsuitable(f"has no {name} with an area and delay tables")
    if not any(cell.flip_flop for cell in cells.values()):
        raise Unsuitable("has no rising-edge D flip-flop with an area and delay tables")
    voltage = root.get("nom_voltage")
    try:
        wire_load, by_area = _wire_loads(root, reader.pf)
    except (KeyError, TypeError, ValueError) as error:
        raise Unsuitable("has a malformed wire load, or names one that it lacks") from error
    return Library(
        name=name_of(root),
        digest=hashlib.sha256(data).hexdigest(),
        voltage=None if voltage is None else float(text(voltage)) * reader.volts,
        cells=cells,
        unusable=unusable,
        integrated_gate=min(gates, key=lambda cell: cell.area, default=None),
        wire_load=wire_load,
        wire_loads_by_area=by_area,
    )


def _wire_loads(root: Group, pf: float) -> tuple[WireLoad | None, list[tuple[float, WireLoad]]]:
    tables = {}
    for group in root.get_groups("wire_load"):
        per_length = float(text(group.get("capacitance", 0))) * pf
        lengths = (numbers(row) for row in group.get_attributes("fanout_length"))
        tables[name_of(group)] = WireLoad(
            name=name_of(group),
            points=sorted((row[0], row[1] * per_length) for row in lengths) or [(0, 0)],
            slope=float(text(group.get("slope", 0))) * per_length,
        )
    chosen = text(root.get("default_wire_load_selection", ""))
    by_area = [
        (float(text(least)), tables[text(name)])
        for group in root.get_groups("wire_load_selection")
        if chosen in ("", name_of(group))
        for least, _, name in group.get_attributes("wire_load_from_area")
    ]
    default = root.get("default_wire_load")
    return tables[text(default)] if default else None, sorted(by_area, key=lambda each: each[0])


class _Reader(Units):
    def cell(self, group: Group) -> Cell:
        inputs, outputs = _pins(group, "input"), _pins(group, "output")
        if (
            any(group.get_groups(kind) for kind in ("latch", "statetable", "ff_bank", "bus"))
            or text(group.get("dont_use")) == "true"
            or len(inputs) > MAX_INPUTS
            or not outputs
            or any("three_state" in pin or "function" not in pin for pin in outputs.values())
        ):
            raise Unusable
        state = next(iter(group.get_groups("ff")), None)
        functions = {name: text(pin["function"]) for name, pin in outputs.items()}
        if state:
            q, not_q = map(text, state.args)
            known = Logic([*inputs, q]).defining({not_q: f"!{q}"})
            own = Logic([q]).defining({not_q: f"!{q}"})
            flip_flop = self._flip_flop(state, inputs)
        else:
            known = own = Logic(list(inputs))
            flip_flop = None
        truths = {name: own.truth(function) for name, function in functions.items()}
        return self._cell(group, truths, known.defining(functions), flip_flop)

    def clock_gate(self, group: Group) -> Cell:
        """`dont_use` does not matter: libraries set it so that only clock gating picks the cell."""
        inputs, outputs = _pins(group, "input"), _pins(group, "output")
        clock, enable, gated = (
            next(
                (n for n, pin in pins.items() if text(pin.get(f"clock_gate_{role}_pin")) == "true"),
                "",
            )
            for role, pins in (("clock", inputs), ("enable", inputs), ("out", outputs))
        )
        if not (clock and enable and gated):
            raise Unusable
        follows = Logic(list(inputs)).truth(enable)
        setup = self._setup(inputs[enable])
        latch = FlipFlop(clock=clock, data=enable, next_state=follows, setup=setup)
        return self._cell(group, {gated: BUFFER[1]}, Logic([*inputs, gated]), latch)

    def _cell(
        self, group: Group, truths: Mapping[str, int], known: Logic, flip_flop: FlipFlop | None
    ) -> Cell:
        """`known` has the names that a condition may use."""
        inputs, outputs = _pins(group, "input"), _pins(group, "output")
        if (area := float(text(group.get("area", 0)))) <= 0:
            raise Unusable
        causes = [flip_flop.clock] if flip_flop else list(inputs)
        return Cell(
            name=name_of(group),
            area=area,
            inputs={
                name: Input(
                    capacitance=float(text(pin.get("capacitance", self.default_capacitance)))
                    * self.pf,
                    power=self._powers(pin, [name], known),
                )
                for name, pin in inputs.items()
            },
            outputs={
                name: self._output(outputs[name], truth, causes, known)
                for name, truth in truths.items()
            },
            flip_flop=flip_flop,
            leakage=self.leakage(group, known),
        )

    def _output(self, pin: Group, truth: int, causes: Sequence[str], known: Logic) -> Output:
        arcs = [arc for t in pin.get_groups("timing") for arc in self._arcs(t) if arc.pin in causes]
        if causes and not arcs:
            raise Unusable
        return Output(truth=truth, arcs=arcs, power=self._powers(pin, causes, known))

    def _flip_flop(self, state: Group, inputs: Mapping[str, Group]) -> FlipFlop:
        clock, data = (text(state[key]).strip("() ") for key in ("clocked_on", "next_state"))
        if clock not in inputs or data not in inputs:
            raise Unusable
        logic = Logic(list(inputs))
        clear, preset = (logic.truth(text(state.get(key, "0"))) for key in ("clear", "preset"))
        return FlipFlop(
            clock=clock,
            data=data,
            next_state=~clear & (preset | logic.truth(data)),
            setup=self._setup(inputs[data]),
            forced=clear | preset,
        )

    def _setup(self, pin: Group) -> list[Table]:
        return [
            self.table(table, self.ns, first_axis=self.ns)
            for timing in pin.get_groups("timing")
            if text(timing.get("timing_type")) == "setup_rising"
            for table in timing.groups
        ]

    def _arcs(self, timing: Group) -> list[Arc]:
        sense = text(timing.get("timing_sense"))
        return [
            Arc(
                pin=pin,
                rising=rising,
                after={"positive_unate": [rising], "negative_unate": [not rising]}.get(
                    sense, [False, True]
                ),
                delay=self.table(delay, self.ns, self.pf),
                slew=self.table(slew, self.ns, self.pf),
            )
            for pin in text(timing.get("related_pin")).split()
            for edge, rising in (("rise", True), ("fall", False))
            for delay in timing.get_groups(f"cell_{edge}")
            for slew in timing.get_groups(f"{edge}_transition")
        ]

    def _powers(self, pin: Group, causes: Sequence[str], known: Logic) -> list[Power]:
        """A table that names no related pin serves each of `causes`."""
        powers = []
        for group in pin.get_groups("internal_power"):
            tables = {table.group_name: table for table in group.groups}
            related = text(group.get("related_pin", " ".join(causes))).split()
            powers += [
                Power(
                    pin=name,
                    energy=self.table(table, self.pj, self.pf),
                    rising=edge == "rise_power",
                    rail=text(group.get("related_pg_pin", "")),
                    when=known.condition(group),
                )
                for name in related
                for edge in ("rise_power", "fall_power")
                if name in causes and (table := tables.get(edge, tables.get("power")))
            ]
        return powers


def _pins(cell: Group, direction: str) -> dict[str, Group]:
    pins = (pin for pin in cell.get_groups("pin") if text(pin.get("direction")) == direction)
    return {text(name): pin for pin in pins for name in pin.args}


if __name__ == "__main__":
    convert(lambda data: read_library(data).model_dump_json())
