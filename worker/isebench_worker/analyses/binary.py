"""Measures a function of any bare-metal ELF file. Nothing checks what it computes."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from threading import Event

from isebench.catalog.manifests.core import Core
from isebench.catalog.requests.binaries import resolve_binary
from isebench.figures.binary import CONSOLE, FUNCTIONS, BinaryReport, binary_report
from isebench.figures.profile import (
    ADDRESS_COSTS,
    DISASSEMBLY,
    SOURCE_LINES,
    SOURCES,
    build_profile,
)
from isebench.schema.result import Result
from isebench.schema.run import Stage
from isebench.schema.spec import RunRequest, RunSpec
from isebench_worker.analyses.program_ending import afterwards, failure
from isebench_worker.analyses.program_file import MOST_COPIES, Program, load_program
from isebench_worker.build.disassembly import by_function, source_lines
from isebench_worker.build.elf import Image, Symbol
from isebench_worker.build.job import Job
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline import measure, provenance
from isebench_worker.pipeline.causes import RAM
from isebench_worker.pipeline.simulate import Report, run_to_end
from isebench_worker.pipeline.workbench import Workbench
from isebench_worker.runner.quarantine import work_folder

__all__ = ["BinaryReport", "BinaryRun", "profile_binary"]

# For how many cycles a program may go on after the function, to print what it found.
_RUN_ON, _RUN_ON_IF_SLOW = 10_000_000, 300_000
_SET_DATA_INDEPENDENT_TIMING = 0x7C016073  # csrsi cpuctrl, 2
_COUNTERS = r"m?hpmcounter[0-9]+h?"
_NOT_STATIC_DATA = re.compile(r"stack|heap|^\.job$|^\.eh_frame|^\.note", re.IGNORECASE)
_MOST_NAMES, _MOST_VARIABLES = 5000, 200


@dataclass
class BinaryRun:
    """One measurement. `artifacts` fills up on the way, so a failed one keeps its console."""

    bench: Workbench
    spec: RunSpec
    data: bytes
    artifacts: dict[str, bytes] = field(default_factory=dict)
    log: list[str] = field(default_factory=list)
    enter: Callable[[Stage], None] = lambda _: None
    cancelled: Event | None = None

    def measure(self, untrusted: bool = False) -> Result:
        """Raises `SpecError` for a file or a name that does not fit, and else `RunError`.

        An `untrusted` file is parsed, disassembled and simulated in the sandbox.
        """
        with work_folder(untrusted) as folder:
            return self._measure(folder)

    def _measure(self, folder: Path) -> Result:
        spec, catalog = self.spec, self.bench.catalog.for_spec(self.spec)
        assert spec.function
        program = load_program(self.data, folder, spec.function, catalog, spec.extensions)
        self.artifacts[FUNCTIONS] = json.dumps(program.function_names[:_MOST_NAMES]).encode()
        candidates, model = program.meant_by(spec.function), self._simulator(program)
        if not model.is_built(spec.extensions):
            self.enter(Stage.BUILD_SIMULATOR)
            model.build(spec.extensions)

        self.enter(Stage.SIMULATE)
        function, report = self._first_call(model, program, candidates)
        self.artifacts[CONSOLE] = report.console.decode(errors="replace").encode()
        self.log.append(f"Simulated {report.total_cycles:,} cycles from reset.")
        if report.window != "closed":
            raise failure(report, program, function.name, catalog, spec.extensions)

        self.enter(Stage.MEASURE)
        notes = [
            *self._about_the_call(function, candidates, report, program),
            *self._about_the_core(model, report, program),
            *afterwards(report, program, function.name, catalog, spec.extensions),
        ]
        return self._result(model, report, program, notes)

    def _simulator(self, program: Program) -> Simulator:
        """Counters and interrupts slow a simulator, so only a program that names them gets them."""
        model = self.bench.models[self.spec.core]
        if (parameters := model.core.model.program_parameters) and program.uses(
            f"{_COUNTERS}|mi[ep]"
        ):
            return replace(model, parameters=parameters, quick_start=True)
        return model

    def _first_call(
        self, model: Simulator, program: Program, candidates: Sequence[Symbol]
    ) -> tuple[Symbol, Report]:
        """Of the function itself if it is called, and else of the copy that is called first."""
        core, spec, tried = model.core, self.spec, []
        options: dict[str, object] = {"run_on": _RUN_ON_IF_SLOW if core.slow else _RUN_ON}
        if spec.data_independent_timing and core.timing_modes:
            options |= {"reset": core.model.reset_address, "boot": _SET_DATA_INDEPENDENT_TIMING}
        for symbol in candidates[:MOST_COPIES]:
            report = run_to_end(
                model,
                program.elf,
                symbol.address,
                Job(RAM.start, b"", {}, ()),
                extensions=spec.extensions,
                max_cycles=self.bench.settings.max_cycles,
                cancelled=self.cancelled,
                options=options,
                memory=spec.memory,
            )
            tried.append((symbol, report))
            if symbol.name == spec.function and report.window != "waiting":
                break
        return min(tried, key=lambda each: (each[1].window == "waiting", each[1].first_cycle))

    def _about_the_call(
        self, function: Symbol, candidates: Sequence[Symbol], report: Report, program: Program
    ) -> list[str]:
        notes = []
        if function.name != self.spec.function:
            notes.append(
                f"{self.spec.function} was measured as {function.name}, the compiler's form."
            )
            if others := [each.name for each in candidates if each != function]:
                notes.append(f"It was called before any of {', '.join(others)}.")
        if count := report.interrupts:
            notes.append(
                f"The figures include {count:,} interrupt{'s' * (count > 1)} during the call."
            )
        if overrun := report.stack_overrun(program.image):
            notes.append(f"The figures may be wrong. {overrun}")
        return notes

    def _about_the_core(self, model: Simulator, report: Report, program: Program) -> list[str]:
        core, notes = model.core, []
        if core.timing_modes and program.uses("0x7c0"):
            notes.append("The program uses CSR 0x7c0, so it may set the timing mode by itself.")
        if program.uses(_COUNTERS):
            notes.append(
                f"{core.name} was given its performance counters, which the program names. They "
                "change no cycle, and are in neither the area nor the energy."
                if model.parameters
                else f"The program names performance counters, which on {core.name} do not count "
                "Ibex's events, and may read 0."
            )
        if core.slow and report.cold_cycles is None:
            notes.append(f"This is the first call, so {core.name}'s caches are not warmed for it.")
        return notes

    def _result(
        self, model: Simulator, report: Report, program: Program, notes: list[str]
    ) -> Result:
        spec, core, bench, image = self.spec, model.core, self.bench, program.image
        catalog, calibration = bench.catalog.for_spec(spec), bench.calibrations[core.id]
        tree = measure.call_tree(report, image, core, catalog)
        counters = measure.all_counters(tree, core, catalog, spec.extensions, spec.memory)
        activity = measure.activity(report, core, catalog, spec.extensions)
        listing = by_function(program.disassembly, image, {node.function for node in tree})
        self.artifacts[DISASSEMBLY] = listing.encode()
        self.artifacts[SOURCE_LINES] = json.dumps(source_lines(program.elf, listing)).encode()
        self.artifacts[SOURCES] = b"{}"
        self.artifacts[ADDRESS_COSTS] = json.dumps(report.addresses).encode()
        counted = _counted_part(program, report)
        return Result(
            verified=False,
            variant="",
            unused_extensions=measure.unused_extensions(counters, catalog, spec.extensions),
            sizes={},
            outputs={},
            tag_valid=None,
            cycles=counters["cycles"],
            cold_cycles=report.cold_cycles,
            memory_system=spec.memory,
            instructions=counters["instructions"],
            counters=counters,
            activity=activity,
            memory=measure.footprint(report, counted, spec.memory),
            energy=calibration.price(counters, activity, report.units, spec.memory),
            accesses=measure.accesses(report, core),
            processes=calibration.in_processes(counters | activity, report.units),
            profile=tree,
            symbols=measure.symbol_sizes(counted),
            provenance=provenance.describe_binary(model, spec, bench.calibrations),
            notes=notes,
        )


def _counted_part(program: Program, report: Report) -> Image:
    """The functions that ran, and all the file's data: nothing says which of it they need."""
    image = program.image
    executed = {
        address: image.function_at(address) for address, _, count in report.addresses if count
    }
    functions = {symbol for symbol in executed.values() if symbol}
    unnamed = {address for address, symbol in executed.items() if not symbol}
    sizes = dict.fromkeys((".rodata", ".data", ".bss"), 0)
    sizes[".text"] = sum(symbol.size for symbol in functions) + program.bytes_at(unnamed)
    data = [s for s in image.sections if not s.is_code and not _NOT_STATIC_DATA.search(s.name)]
    for section in data:
        kind = ".bss" if not section.is_stored else ".data" if section.is_writable else ".rodata"
        sizes[kind] += section.size
    variables = sorted(
        (s for s in image.symbols if s.size and not (s.is_function or s.is_label)),
        key=lambda symbol: -symbol.size,
    )[:_MOST_VARIABLES]
    in_data = [v for v in variables if any(s.address <= v.address < s.end for s in data)]
    return Image([*functions, *in_data], sizes)


def profile_binary(
    bench: Workbench, data: bytes, function: str, core: Core, extensions: Collection[str]
) -> BinaryReport:
    """Of the first call of `function`, on ideal memory. `BinaryRun` takes any spec."""
    fields = {"binary": sha256(data).hexdigest(), "function": function, "core": core.id}
    request = RunRequest.model_validate({**fields, "extensions": list(extensions)})
    spec = resolve_binary(request, bench.catalog, core.xlen)
    result = (run := BinaryRun(bench, spec, data)).measure()
    profile = build_profile(result, run.artifacts)
    return binary_report(spec, result, profile, run.artifacts[CONSOLE].decode())
