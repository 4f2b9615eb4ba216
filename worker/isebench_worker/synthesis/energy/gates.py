"""Runs programs on a netlist, checks them against the RTL's runs, and adds up their energy."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.schema.values.digest import digest_of
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.process import call
from isebench_worker.runner.tools import toolchain
from isebench_worker.synthesis.energy.circuit import circuit_of
from isebench_worker.synthesis.energy.power import Activity, Numbers, Part, Tariff, by_kind, look_up
from isebench_worker.synthesis.energy.programs import Program
from isebench_worker.synthesis.netlist import HIGH, Netlist
from isebench_worker.synthesis.timing import analyse
from isebench_worker.synthesis.yosys import synthesis_of

MAIN = "rtl/gates/main.cpp"
_BUILD = ["g++", "-std=c++17", "-O3", MAIN, "-o", "out/gates"]
_LANES = 64
FITTED_SAMPLES, HELD_OUT_SAMPLES = 48, 384
"""How many of a program's cycles are replayed with delays. A fit averages its programs' noise."""

Delays = Mapping[int, Sequence[int]]
"""By the net that a cell drives, picoseconds from each input to a fall and then to a rise."""


@dataclass(frozen=True)
class Counted:
    activity: Activity
    lasting: Numbers
    """In the cycles that were replayed with delays: the changes that a net kept."""
    glitches: Numbers
    """Its further toggles in those cycles."""


@dataclass(frozen=True)
class Spent:
    parts: dict[Part, float]
    glitch_pj: float | None

    @property
    def pj(self) -> float:
        """Without glitches."""
        return sum(self.parts.values())


class GateLevel:
    """`in_process` adds what a technology's model covers: a clock tree, and glitches.

    What the nets do is cached in `runs_dir`, by default `cache_dir`.
    """

    def __init__(
        self,
        netlist: Netlist,
        catalog: Catalog,
        core: Core,
        cache_dir: Path,
        in_process: bool = False,
        runs_dir: Path | None = None,
    ) -> None:
        self._netlist, self._catalog, self._in_process = netlist, catalog, in_process
        self._cache_dir, self._runs_dir = cache_dir, runs_dir or cache_dir
        self.timing = analyse(netlist)
        self.circuit = circuit_of(netlist, self.timing.slews, clock_tree=in_process)
        self.tariff = Tariff(self.circuit)
        delays = delays_of(netlist, self.timing.slews) if in_process else None
        self._text = describe(netlist, synthesis_of(core).held_inputs, delays).encode()

    def energy_pj(self, program: Program) -> float:
        """Within the window. Raises unless the gates halt as the RTL did, with the same memory."""
        return self.measure([program])[0].pj

    def measure(self, programs: Sequence[Program]) -> list[Spent]:
        """Programs of like length run side by side."""
        order = sorted(range(len(programs)), key=lambda i: -programs[i].report.total_cycles)
        spent: dict[int, Spent] = {}
        for start in range(0, len(order), _LANES):
            batch = order[start : start + _LANES]
            counted = self.count([programs[index] for index in batch])
            spent |= zip(batch, self._priced(counted), strict=True)
        return [spent[index] for index in range(len(programs))]

    def _priced(self, counted: Counted) -> Iterator[Spent]:
        activity = counted.activity
        sampled = (counted.lasting, counted.glitches) if self._in_process else ()
        parts, *in_samples = self.tariff.energy_pj(activity, activity.toggles, *sampled)
        on_data = (Part.LOGIC, Part.FLIP_FLOPS, Part.PINS, Part.WIRES)
        for lane in range(activity.toggles.shape[1]):
            glitch_pj = None
            if in_samples:
                # The samples tell by how much glitches multiply the energy of lasting changes.
                whole, lasting, glitches = (
                    sum(float(each[part][lane]) for part in on_data)
                    for each in (parts, *in_samples)
                )
                glitch_pj = whole * glitches / lasting if lasting else 0.0
            yield Spent({part: float(pj[lane]) for part, pj in parts.items()}, glitch_pj)

    def count(self, programs: Sequence[Program], samples: int | None = None) -> Counted:
        """Of at most 64 programs. Raises unless each does on the gates what it did on the RTL."""
        files, arguments = {"netlist.txt": self._text}, []
        for lane, program in enumerate(programs):
            elf = program.firmware.elf.read_bytes()
            files |= {
                (name := f"{digest_of(elf)[:16]}.elf"): elf,
                f"{lane}.job": program.job.memory,
            }
            usual = HELD_OUT_SAMPLES if program.held_out else FITTED_SAMPLES
            replayed = (samples or usual) if self._in_process else 0
            arguments += ["--", f"elf={name}", f"job_file={lane}.job", f"samples={replayed}"]
            arguments += _options(program)
        netlist, domains = self._netlist, list(self._netlist.domains)

        def build(work: Path) -> None:
            command = [str(self._executable), "netlist.txt", "counts", *arguments]
            printed = call(command, work, "The netlist interpreter failed")
            (work / "out/ends.txt").write_text(printed)
            counts = np.fromfile(work / "counts", np.uint32).reshape(len(programs), -1)
            by_net, pulses = np.split(counts, [counts.shape[1] - len(domains)], axis=1)
            # The flip-flops' states follow the nets. Their outputs are what is priced.
            arrays = [*(a[:, : netlist.net_count] for a in np.split(by_net, 4, axis=1)), pulses]
            np.savez(
                work / "out/counts", *(a.T.astype(np.min_scalar_type(a.max())) for a in arrays)
            )

        key = digest_of(self._sources, files, arguments)
        entry = cached_build(self._runs_dir / "gate-runs" / key[:24], files, build)
        with np.load(entry / "counts.npz") as stored:
            toggles, highs, lasting, glitches, pulses = (
                np.ascontiguousarray(each, np.float32) for each in stored.values()
            )
        stored_bits = toggles[netlist.ports["data_wdata_o"]].sum(axis=0)
        ends = (entry / "ends.txt").read_text().splitlines()
        for program, end, bits in zip(programs, ends, stored_bits, strict=True):
            _check(program, end, int(bits))

        duty = highs / np.maximum(highs[HIGH], 1)
        cycles = np.array([program.counts["cycles"] for program in programs])
        toggles[domains], duty[domains], duty[HIGH] = 2 * pulses, pulses / cycles / 2, 1
        return Counted(Activity(toggles, duty), lasting, glitches)

    @cached_property
    def _sources(self) -> dict[str, bytes]:
        """The interpreter, and the headers that it includes."""
        sources, wanted = {}, [MAIN]
        while wanted:
            if (path := wanted.pop()) not in sources:
                sources[path] = self._catalog.sources[path]
                names = re.findall(r'^#include "(.+)"', sources[path].decode(), re.MULTILINE)
                wanted += [posixpath.normpath(f"{path}/../{name}") for name in names]
        return sources

    @cached_property
    def _executable(self) -> Path:
        sources = self._sources

        def build(work: Path) -> None:
            call(_BUILD, work, "The netlist interpreter did not build")

        key = digest_of(sources, _BUILD, toolchain().host_compiler)
        return (
            cached_build(self._cache_dir / "models" / f"gates-{key[:24]}", sources, build) / "gates"
        )


def _check(program: Program, end: str, stored_bits: int) -> None:
    """A program that is cut short has written few outputs, so what it stores is checked too."""
    cycles, job = end.split()
    stores_alike = not program.cut or program.counts["toggles.store_data"] == stored_bits
    if bytes.fromhex(job) != program.report.job or not stores_alike:
        raise RunError(f"On the gates, {program.name} gave other outputs than on the RTL.")
    if int(cycles) != program.report.total_cycles:
        raise RunError(f"On the gates, {program.name} did not halt in the RTL's cycle.")


def _options(program: Program) -> list[str]:
    rtl = program.report
    values = {"job": program.job.address, "max_cycles": rtl.total_cycles, "first": rtl.first_cycle}
    values["last"] = rtl.first_cycle + program.counts["cycles"] - 1
    if memory := program.memory:
        if memory.cache_bytes:
            raise RunError(f"{program.name} has a cache, and the gates make no pass to warm one.")
        values |= memory.model_dump() | {"prefetch": int(memory.prefetch)}
    return [f"{name}={value}" for name, value in values.items()]


def delays_of(netlist: Netlist, slews: Sequence[float]) -> Delays:
    """At each net's load, and the slews of static timing. Several arcs of a pin give their mean."""
    loads, at_nets = np.array(netlist.loads), np.array(slews)
    delays: dict[int, list[int]] = {}
    for cell, nets in by_kind((*netlist.gates, *netlist.flip_flops)):
        causes = [cell.flip_flop.clock] if cell.flip_flop else list(cell.inputs)
        for name in (name for name in cell.outputs if name in nets and causes):
            arcs, columns = cell.outputs[name].arcs, list[NDArray[np.float64]]()
            for pin in causes:
                for rising in (False, True):
                    own = [arc for arc in arcs if (arc.pin, arc.rising) == (pin, rising)] or arcs
                    ns = [look_up(a.delay, loads[nets[name]], at_nets[nets[a.pin]]) for a in own]
                    columns.append(np.mean(ns, axis=0))
            ps = np.maximum(np.rint(1000 * np.transpose(columns)), 1).astype(int)
            delays.update(zip(nets[name].tolist(), ps.tolist(), strict=True))
    return delays


def describe(netlist: Netlist, held_inputs: Mapping[str, int], delays: Delays | None = None) -> str:
    """In the format of rtl/gates/netlist.h."""

    def record(keyword: str, first: object, second: int, nets: Iterable[int]) -> str:
        listed = list(nets)
        return " ".join(map(str, (keyword, first, second, len(listed), *listed)))

    def gate(net: int, truth: int, inputs: Iterable[int]) -> str:
        timed = f"\ndelays {' '.join(map(str, delays[net]))}" if delays and net in delays else ""
        return record("gate", net, truth, inputs) + timed

    lines = [record("port", n, held_inputs.get(n, 0), nets) for n, nets in netlist.ports.items()]
    states: Iterator[int] = count(netlist.net_count)
    for clock, flip_flops in netlist.domains.items():
        lines.append(f"domain {netlist.enables.get(clock, HIGH)}")
        for instance in (each for each in flip_flops if each.outputs):
            cell, state = instance.cell, next(states)
            assert cell.flip_flop
            lines.append(record("flop", state, cell.flip_flop.next_state, instance.inputs))
            lines.append(f"forced {cell.flip_flop.forced}")
            for pin, net in instance.outputs.items():
                lines.append(gate(net, cell.outputs[pin].truth, [state]))
    for instance in netlist.gates:
        for pin, net in instance.outputs.items():
            lines.append(gate(net, instance.cell.outputs[pin].truth, instance.inputs))
    return "\n".join([f"nets {next(states)}", *lines, ""])
