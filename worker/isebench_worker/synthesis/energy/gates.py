"""Runs a program on a netlist, checks it against the RTL's run, and adds up its energy."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.schema.values.digest import digest_of
from isebench_worker.build.firmware import ELF
from isebench_worker.runner.cache import cached_build
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.process import call, run_harness
from isebench_worker.runner.tools import toolchain
from isebench_worker.synthesis.energy.power import price_nets
from isebench_worker.synthesis.energy.programs import Program
from isebench_worker.synthesis.netlist import HIGH, Netlist
from isebench_worker.synthesis.yosys import synthesis_of

_MAIN = "rtl/sim/gate_main.cpp"
_BUILD = ["g++", "-std=c++17", "-O3", _MAIN, "-o", "out/gates"]


class _Report(BaseModel):
    """What rtl/sim/gate_main.cpp prints."""

    model_config = ConfigDict(val_json_bytes="hex")

    total_cycles: int
    toggles: list[int]
    pulses: list[int]
    job: bytes


class GateLevel:
    def __init__(self, netlist: Netlist, catalog: Catalog, core: Core, cache_dir: Path) -> None:
        self._catalog, self._cache_dir = catalog, cache_dir
        self._prices = price_nets(netlist)
        self._text = describe(netlist, synthesis_of(core).held_inputs)

    def energy_pj(self, program: Program) -> float:
        """Within the window. Raises unless the gates halt as the RTL did, with the same memory.

        The figure is cached, under a digest of the gates, the program and the RTL's outcome.
        """
        rtl, job = program.report, program.job
        window = [job.address, rtl.first_cycle, program.counts["cycles"], rtl.total_cycles]
        elf = program.firmware.files[ELF]
        key = digest_of(self._digest, elf, job.memory, rtl.job, window, _flash_options(program))

        def build(work: Path) -> None:
            (work / "out/pj.txt").write_text(repr(self._simulate(program)))

        entry = cached_build(self._cache_dir / "gate-runs" / key[:24], {}, build)
        return float((entry / "pj.txt").read_text())

    def _simulate(self, program: Program) -> float:
        rtl, job = program.report, program.job
        last = rtl.first_cycle + program.counts["cycles"] - 1
        with tempfile.NamedTemporaryFile("w") as netlist:
            netlist.write(self._text)
            netlist.flush()
            files = (self._executable, netlist.name, program.firmware.elf)
            arguments = (*files, job.address, rtl.first_cycle, last, rtl.total_cycles)
            output = run_harness([*map(str, arguments), *_flash_options(program)], job.memory)
        report = _Report.model_validate_json(output)
        if report.job != rtl.job:
            raise RunError(f"On the gates, {program.name} gave other outputs than on the RTL.")
        if report.total_cycles != rtl.total_cycles:
            raise RunError(f"On the gates, {program.name} did not halt in the RTL's cycle.")
        prices = [*self._prices.toggle_pj, *self._prices.pulse_pj.values()]
        # The toggles of flip-flops' states follow the nets'. Their outputs are what is priced.
        counts = [*report.toggles[: len(self._prices.toggle_pj)], *report.pulses]
        return sum(pj * times for pj, times in zip(prices, counts, strict=True))

    @cached_property
    def _digest(self) -> str:
        prices = [self._prices.toggle_pj, list(self._prices.pulse_pj.values())]
        return digest_of(self._sources, self._text, prices)

    @cached_property
    def _sources(self) -> dict[str, bytes]:
        """The interpreter, and the headers that it includes."""
        sources, wanted = {}, [_MAIN]
        while wanted:
            if (path := wanted.pop()) not in sources:
                sources[path] = self._catalog.sources[path]
                names = re.findall(r'^#include "(.+)"', sources[path].decode(), re.MULTILINE)
                wanted += [f"rtl/sim/{name}" for name in names]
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


def _flash_options(program: Program) -> list[str]:
    if (memory := program.memory) is None:
        return []
    if memory.cache_bytes:
        raise RunError(f"{program.name} has a cache, and the gates make no pass to warm one.")
    values = memory.model_dump() | {"prefetch": int(memory.prefetch)}
    return [f"{name}={value}" for name, value in values.items()]


def describe(netlist: Netlist, held_inputs: Mapping[str, int]) -> str:
    """In the format of rtl/sim/gate_netlist.h."""

    def record(keyword: str, first: object, second: int, nets: Iterable[int]) -> str:
        listed = list(nets)
        return " ".join(map(str, (keyword, first, second, len(listed), *listed)))

    lines = [record("port", n, held_inputs.get(n, 0), nets) for n, nets in netlist.ports.items()]
    states: Iterator[int] = count(netlist.net_count)
    for clock, flip_flops in netlist.domains.items():
        lines.append(f"domain {netlist.enables.get(clock, HIGH)}")
        for instance in flip_flops:
            cell, state = instance.cell, next(states)
            assert cell.flip_flop
            lines.append(record("flop", state, cell.flip_flop.next_state, instance.inputs))
            for pin, net in instance.outputs.items():
                lines.append(record("gate", net, cell.outputs[pin].truth, [state]))
    for instance in netlist.gates:
        for pin, net in instance.outputs.items():
            lines.append(record("gate", net, instance.cell.outputs[pin].truth, instance.inputs))
    return "\n".join([f"nets {next(states)}", *lines, ""])
