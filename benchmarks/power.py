"""Our power arithmetic beside OpenSTA's, on the same netlist and the same toggles.

Debian's OpenSTA 2.0.17 overwrites the activity of any pin inside a design. So it runs with every
pin at one toggle a cycle, and high half of the time, and lists what it charges each pin. Power is
linear in toggles, so those charges are weighed by the toggles of a simulated run. Our side takes
the same toggles and the same half.
"""

import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.figure import Figure
from benchmarks.synthesis import IHP
from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from isebench_worker.runner.process import call
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.energy.circuit import Circuit
from isebench_worker.synthesis.energy.gates import GateLevel
from isebench_worker.synthesis.energy.power import Activity, Part
from isebench_worker.synthesis.energy.programs import from_spec
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.netlist import HIGH, LOW, Netlist
from isebench_worker.synthesis.yosys import core_design, map_to_cells

RUN = RunRequest(algorithm="aes-128-ccm", implementation="compact", extensions=["zkne"])
_PERIOD_NS = 100
_CHARGING = "charging nets"
_SCRIPT = f"""
read_liberty cells.lib
read_verilog chip.v
link_design chip
create_clock -name clock -period {_PERIOD_NS} [get_ports CLOCK]
set_input_delay 0 -clock clock [get_ports {{INPUTS}}]
set_output_delay 0 -clock clock [all_outputs]
set_input_transition SLEW [all_inputs]
set_clock_transition SLEW clock
report_worst_slack -digits 4
PROPAGATE
set_power_activity -global -activity 1 -duty 0.5
sta::set_debug power 2
report_power -digits 6
"""
_PIN = re.compile(r"power: internal u(\d+)/(\S+) ")
_ROW = re.compile(r"power:  (\S+) -> \S+ (.*) \S+ (\d\.\d\d) +(\S+e[-+]\d+) +\S+e[-+]\d+ ")
_SWITCHING = re.compile(r"power: switching \S+ activity = (\S+) volt = \S+ (\S+)")


class _Table(NamedTuple):
    related_pin: str
    when: str
    weight: float
    pj: float
    """Of a rise and a fall together, times the weight."""


@dataclass
class _Charge:
    """What OpenSTA charges one toggle of a pin, in pJ."""

    switching: float = 0
    tables: list[_Table] = field(default_factory=list)


def measure(bench: Bench) -> list[Figure]:
    if not shutil.which("sta"):
        raise SystemExit("This benchmark needs OpenSTA: `sudo apt-get install opensta`.")
    files = {"OSU": None, **({"IHP": IHP} if IHP.exists() else {})}
    libraries = {name: load_library(bench.settings.cache_dir, path) for name, path in files.items()}
    return [
        replace(figure, name=f"{name}: {figure.name}")
        for name, library in libraries.items()
        for figure in _compare(bench, library)
    ]


def _compare(bench: Bench, library: Library) -> Iterator[Figure]:
    model, cache_dir = bench.models["ibex"], bench.settings.cache_dir
    netlist = map_to_cells(
        core_design(model.catalog, model.core, RUN.extensions), library, cache_dir
    )
    # Only a library with a real clock gate has a clock tree that OpenSTA can follow.
    has_tree = library.integrated_gate is not None
    gates = GateLevel(netlist, model.catalog, model.core, cache_dir, in_process=has_tree)
    simulated = gates.count([from_spec(model, resolve(RUN, model.catalog))]).activity
    toggles = simulated.toggles.copy()
    # OpenSTA leaves out the nets that a port drives.
    toggles[[net for net in _inputs(netlist) if net not in netlist.domains]] = 0
    halves = Activity(toggles, np.full_like(toggles, 0.5))
    (parts,) = gates.tariff.energy_pj(halves, toggles)
    ours = {str(part): float(pj[0]) for part, pj in parts.items()}
    clock_nets = ours.pop(Part.CLOCK_NETS)
    ours[_CHARGING] = ours.pop(Part.PINS) + ours.pop(Part.WIRES) + has_tree * clock_nets

    printed = _run_opensta(netlist, gates.circuit)
    reported, mended = _weighed(_charges(printed), gates.circuit, toggles[:, 0].tolist())
    for part in ours:
        yield Figure(f"{part}, OpenSTA over ours", reported[part] / ours[part], "times")
        if part != _CHARGING:
            ratio = mended[part] / ours[part]
            yield Figure(f"{part}, with one edge and one table a toggle", ratio, "times")
    inside = [part for part in ours if part != _CHARGING]
    ratio = sum(reported[part] for part in inside) / sum(ours[part] for part in inside)
    yield Figure("inside all cells, OpenSTA over ours", ratio, "times")
    difference = 100 * abs(sum(mended.values()) / sum(ours.values()) - 1)
    yield Figure("all dynamic energy, with one edge and table, differs by", difference, "%", 10)

    (total,) = re.findall(r"^Total +\S+ +\S+ +(\S+)", printed, re.MULTILINE)
    (leakage,) = gates.tariff.leakage_uw(halves)
    yield Figure("leakage, OpenSTA over ours", float(total) * 1e6 / float(leakage), "times")
    (slack,) = re.findall(r"worst slack (\S+)", printed)
    ratio = (_PERIOD_NS - float(slack)) / gates.timing.longest_path_ns
    yield Figure("longest path, OpenSTA over ours", ratio, "times")


def _inputs(netlist: Netlist) -> list[int]:
    ports = {net for nets in netlist.ports.values() for net in nets}
    return sorted(ports - {LOW, HIGH, *netlist.outputs})


def _run_opensta(netlist: Netlist, circuit: Circuit) -> str:
    """A gated clock that no real gate drives becomes a port."""
    library, instances = netlist.library, circuit.instances
    driven = {net for instance in instances for net in instance.outputs.values()}
    clocks = [net for net in netlist.domains if net not in driven]
    data = [net for net in _inputs(netlist) if net not in clocks]
    outputs = sorted(driven.intersection(netlist.outputs))
    names = {LOW: "1'b0", HIGH: "1'b1"}
    lines = [
        f"module chip({', '.join(f'n{net}' for net in (*clocks, *data, *outputs))});",
        *(f"input n{net};" for net in (*clocks, *data)),
        *(f"output n{net};" for net in outputs),
        *(f"wire n{net};" for net in sorted(driven.difference(outputs))),
    ]
    for index, instance in enumerate(instances):
        pins = (f".{pin}({names.get(net, f'n{net}')})" for pin, net in instance.nets.items())
        lines.append(f"{instance.cell.name} u{index} ({', '.join(pins)});")
    values = {
        "CLOCK": "{" + " ".join(f"n{net}" for net in clocks) + "}",
        "INPUTS": " ".join(f"n{net}" for net in data),
        "SLEW": str(library.input_slew),
        "PROPAGATE": "set_propagated_clock clock" if circuit.clock_buffers else "",
    }
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "cells.lib").write_bytes(library.text)
        (work / "chip.v").write_text("\n".join([*lines, "endmodule", ""]))
        (work / "run.tcl").write_text(re.sub("|".join(values), lambda at: values[at[0]], _SCRIPT))
        return call(["sta", "-no_init", "-no_splash", "-exit", "run.tcl"], work, "OpenSTA failed")


def _charges(printed: str) -> dict[tuple[int, str], _Charge]:
    """By instance and pin. An output's line for switching comes before its name."""
    charges, switching, charge = {}, 0.0, _Charge()
    for line in printed.splitlines():
        if found := _SWITCHING.match(line):
            switching = 1e12 * float(found[2]) / float(found[1])
        elif found := _PIN.match(line):
            charge = charges[int(found[1]), found[2]] = _Charge(switching)
            switching = 0.0
        elif found := _ROW.match(line):
            pin, when, weight, joules = found.groups()
            charge.tables.append(_Table(pin, when.strip(), float(weight), 1e12 * float(joules)))
    return charges


def _weighed(
    charges: dict[tuple[int, str], _Charge], circuit: Circuit, toggles: list[float]
) -> tuple[dict[str, float], dict[str, float]]:
    """By part: as OpenSTA has it, and with two of its habits undone.

    It charges each toggle a rise and a fall. And it adds up all of a pin's tables, with weights
    that need not come to 1, even the table of a reset that never toggles.
    """
    reported: dict[str, float] = defaultdict(float)
    mended: dict[str, float] = defaultdict(float)
    instances = circuit.instances
    kinds = Counter({Part.LOGIC: len(circuit.logic), Part.FLIP_FLOPS: len(circuit.flip_flops)})
    parts = list(kinds.elements())
    for (index, pin), charge in charges.items():
        cell, nets = instances[index].cell, instances[index].nets
        if pin not in nets:
            continue
        part = parts[index] if index < len(parts) else Part.CLOCK_CELLS
        if part == Part.FLIP_FLOPS and cell.flip_flop and pin == cell.flip_flop.clock:
            part = Part.CLOCK_PINS
        count = toggles[circuit.follows[nets[pin]]]
        reported[_CHARGING] += count * charge.switching
        reported[part] += count * sum(table.pj for table in charge.tables)
        live = [t for t in charge.tables if toggles[circuit.follows[nets[t.related_pin]]]]
        mended[part] += count * _one_table(live, pin in cell.inputs) / 2
    mended[_CHARGING] = reported[_CHARGING]
    return reported, mended


def _one_table(tables: list[_Table], is_input: bool) -> float:
    """An input's table without a condition is only for the states that the others leave."""
    if not is_input:
        weights = sum(table.weight for table in tables)
        return sum(table.pj for table in tables) / weights if weights else 0.0
    rest = max(1 - sum(table.weight for table in tables if table.when), 0)
    return sum(table.pj if table.when else table.pj / table.weight * rest for table in tables)
