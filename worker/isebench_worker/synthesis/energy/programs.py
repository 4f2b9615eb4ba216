"""The programs of a calibration, each with its run on the RTL."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.combinations import label
from isebench.catalog.manifests.extension import Instruction
from isebench.catalog.requests.resolve import resolve
from isebench.schema.memory import MemorySystem, memory_text
from isebench.schema.spec import RunSpec
from isebench_worker.build.firmware import Firmware, build_program
from isebench_worker.build.job import Job, lay_out
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline import measure
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.simulate import Report, run_to_end, simulate
from isebench_worker.synthesis.energy import generated
from isebench_worker.synthesis.plan import CUT_AT, Planned, Selection

_MAX_CYCLES = 10_000_000
_BASE_STREAMS, _IDLE_STREAMS, _MIXED_STREAMS = 160, 12, 32
_FLASH_STREAMS = 32
_STREAMS_A_FILE = 128
_DENSE = "-dense"

_Streams = Mapping[str, Mapping[str, Instruction]]
"""By its name, which is also its seed, the unit's instructions that a stream may have."""


@dataclass(frozen=True)
class Program:
    name: str
    extensions: Sequence[str]
    """Those of the chip, used or not."""
    firmware: Firmware
    job: Job
    report: Report
    counts: Mapping[str, int]
    """Counters and activity together."""
    held_out: bool = False
    memory: MemorySystem | None = None

    @property
    def cut(self) -> bool:
        """It was ended early, and its counts are those up to then."""
        return self.report.outcome == "cycle_limit"


def instructions_of(catalog: PlatformCatalog, unit: str) -> dict[str, Instruction]:
    extensions = (catalog.extensions[name] for name in catalog.hardware.every_unit[unit].extensions)
    return {name: each for e in extensions for name, each in e.instructions.items()}


def programs_for(
    model: Simulator, selection: Selection, chip: Sequence[str], carried: Collection[str] = ()
) -> Iterator[Program]:
    """All that is to run on the core with the extensions `chip`.

    A `carried` unit's costs are known, so it needs no generated programs.
    """
    catalog = model.catalog
    for held_out, plans in ((False, selection.training), (True, selection.held_out)):
        for planned in plans:
            for spec in specs_for(catalog, model.core.id, planned, chip):
                yield from_spec(model, spec, held_out, planned.cut_at)
    units = catalog.hardware.units(chip)
    if len(units) < 2 and not any(unit.id in carried for unit in units):
        yield from streams_for(model, chip)


def streams_for(model: Simulator, chip: Sequence[str]) -> Iterator[Program]:
    """The generated programs of the bare core, or of the core with one unit."""
    base: _Streams = {f"base-{i}": {} for i in range(_IDLE_STREAMS if chip else _BASE_STREAMS)}
    yield from _from_streams(model, chip, base)
    if not chip:
        flash = {
            f"flash-{i}": MemorySystem(wait_states=1 + i % 7, line_bytes=4 << i % 3)
            for i in range(_FLASH_STREAMS)
        }
        yield from _from_streams(model, chip, {name: {} for name in flash}, flash)
    for unit in model.catalog.hardware.units(chip):
        instructions = instructions_of(model.catalog, unit.id)
        mixed = {
            f"{unit.id}-mixed-{i}{_DENSE * (i % 3 > 0)}": instructions
            for i in range(_MIXED_STREAMS)
        }
        yield from _from_streams(model, chip, mixed)
        alone = {n + end: {n: each} for n, each in instructions.items() for end in ("-0", _DENSE)}
        yield from _from_streams(model, chip, alone)


def specs_for(
    catalog: PlatformCatalog, core: str, planned: Planned, chip: Sequence[str]
) -> Iterator[RunSpec]:
    """One for each style in which the program uses every unit of the chip."""
    algorithm = catalog.algorithms[planned.algorithm]
    for style in catalog.firmware.styles(algorithm, planned.operation):
        used = set(catalog.firmware.used(algorithm, style, chip, planned.operation))
        variants = catalog.firmware.variants(algorithm, style, chip, planned.operation)
        is_own_code = any(style in variant.styles for variant in variants)
        uses_all = all(used.intersection(unit.extensions) for unit in catalog.hardware.units(chip))
        if (is_own_code and uses_all) or (planned.everywhere and style == "fast"):
            update = {"implementation": style, "extensions": chip, "core": core}
            yield resolve(planned.model_copy(update=update), catalog)


def from_spec(
    model: Simulator, spec: RunSpec, held_out: bool = False, cut_at: int | None = None
) -> Program:
    """Unless it is cut, its outputs on the RTL are verified, as those of any run."""
    run = prepare(spec, model.catalog, model.cache_dir)
    chip, memory, function = spec.extensions, spec.memory, run.operation.function
    report, counts = _run(model, run.firmware, function, run.job, chip, memory, cut_at)
    name = label(spec) + (f"/{memory_text(spec.memory_system)}" if memory else "")
    program = Program(name, chip, run.firmware, run.job, report, counts, held_out, memory)
    if not program.cut:
        run.verify(report.job)
    return program


def _from_streams(
    model: Simulator,
    chip: Sequence[str],
    streams: _Streams,
    memories: Mapping[str, MemorySystem] | None = None,
) -> Iterator[Program]:
    """Many share one build, which would take longer than running a stream."""
    on_chip = [model.catalog.extensions[name] for name in chip]
    first = [each.instructions[mnemonic] for each in on_chip for mnemonic in each.cleared_by]
    for start in range(0, len(streams), _STREAMS_A_FILE):
        names = list(streams)[start : start + _STREAMS_A_FILE]
        functions = [f"stream_{index}" for index in range(len(names))]
        randoms = [Random(name) for name in names]
        source = "".join(
            generated.stream(
                random, streams[name], model.core.features, function, first, name.endswith(_DENSE)
            )
            for name, function, random in zip(names, functions, randoms, strict=True)
        )
        files = {"stream/driver.c": generated.chooser(functions), "stream/streams.S": source}
        firmware = build_program(
            model.catalog,
            model.core,
            model.cache_dir,
            files={path: text.encode() for path, text in files.items()},
            driver="stream/driver.c",
            function=functions[0],
            sources=["stream/streams.S"],
        )
        for index, (name, random) in enumerate(zip(names, randoms, strict=True)):
            job = lay_out(
                firmware.image.address_of("job"),
                {
                    "in": generated.stream_input(random, name.endswith(_DENSE)),
                    "which": bytes([index]),
                },
                {"out": generated.BUFFER_BYTES},
                data_independent_timing=random.random() < 0.7,
            )
            memory = (memories or {}).get(name)
            report, counts = _run(model, firmware, functions[index], job, chip, memory, CUT_AT)
            title = f"generated/{name}/{'+'.join(chip) or 'none'}"
            yield Program(title, chip, firmware, job, report, counts, memory=memory)


def _run(
    model: Simulator,
    firmware: Firmware,
    function: str,
    job: Job,
    chip: Sequence[str],
    memory: MemorySystem | None,
    cut_at: int | None,
) -> tuple[Report, dict[str, int]]:
    core, catalog = model.core, model.catalog
    report = run_to_end(
        model,
        firmware.elf,
        firmware.image.address_of(function),
        job,
        extensions=chip,
        max_cycles=cut_at or _MAX_CYCLES,
        cancelled=None,
        options={},
        memory=memory,
    )
    is_whole = report.outcome == "halted" and report.window == "closed"
    is_cut = cut_at and report.outcome == "cycle_limit" and report.window != "waiting"
    if not (is_whole or is_cut):
        # An ordinary run says what went wrong, or goes on past a long start-up.
        report = simulate(
            model, firmware, function, job, extensions=chip, max_cycles=_MAX_CYCLES, memory=memory
        )
    tree = measure.call_tree(report, firmware.image, core, catalog)
    counters = measure.all_counters(tree, core, catalog, chip)
    return report, counters | measure.activity(report, core, catalog, chip)
