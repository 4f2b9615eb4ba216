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
from isebench_worker.pipeline.simulate import Report, simulate
from isebench_worker.synthesis.energy import generated
from isebench_worker.synthesis.plan import Planned, Selection

_MAX_CYCLES = 10_000_000
_BASE_STREAMS, _IDLE_STREAMS, _MIXED_STREAMS = 64, 12, 16
_FLASH_STREAMS = 16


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
                yield from_spec(model, spec, held_out)
    units = catalog.hardware.units(chip)
    if len(units) > 1 or any(unit.id in carried for unit in units):
        return
    for index in range(_IDLE_STREAMS if chip else _BASE_STREAMS):
        yield _from_stream(model, f"base-{index}", chip, {})
    for index in range(0 if chip else _FLASH_STREAMS):
        memory = MemorySystem(wait_states=1 + index % 7, line_bytes=4 << index % 3)
        yield _from_stream(model, f"flash-{index}", chip, {}, memory)
    for unit in units:
        instructions = instructions_of(catalog, unit.id)
        for index in range(_MIXED_STREAMS):
            yield _from_stream(model, f"{unit.id}-{index}", chip, instructions)
        for name, instruction in instructions.items():
            for index in range(2):
                yield _from_stream(model, f"{name}-{index}", chip, {name: instruction})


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


def from_spec(model: Simulator, spec: RunSpec, held_out: bool = False) -> Program:
    """Its outputs on the RTL are verified, as those of any run."""
    run = prepare(spec, model.catalog, model.cache_dir)
    chip, memory = spec.extensions, spec.memory
    report, counts = _run(model, run.firmware, run.operation.function, run.job, chip, memory)
    run.verify(report.job)
    name = label(spec) + (f"/{memory_text(spec.memory_system)}" if memory else "")
    return Program(name, chip, run.firmware, run.job, report, counts, held_out, memory)


def _from_stream(
    model: Simulator,
    name: str,
    chip: Sequence[str],
    instructions: Mapping[str, Instruction],
    memory: MemorySystem | None = None,
) -> Program:
    random = Random(name)
    source = generated.stream(random, instructions, model.core.features)
    firmware = build_program(
        model.catalog,
        model.core,
        model.cache_dir,
        files={"stream/driver.c": generated.DRIVER.encode(), "stream/subject.S": source.encode()},
        driver="stream/driver.c",
        function="subject",
        sources=["stream/subject.S"],
    )
    job = lay_out(
        firmware.image.address_of("job"),
        {"in": generated.stream_input(random)},
        {"out": generated.BUFFER_BYTES},
        data_independent_timing=random.random() < 0.7,
    )
    report, counts = _run(model, firmware, "subject", job, chip, memory)
    name = f"generated/{name}/{'+'.join(chip) or 'none'}"
    return Program(name, chip, firmware, job, report, counts, memory=memory)


def _run(
    model: Simulator,
    firmware: Firmware,
    function: str,
    job: Job,
    chip: Sequence[str],
    memory: MemorySystem | None,
) -> tuple[Report, dict[str, int]]:
    core, catalog = model.core, model.catalog
    report = simulate(
        model, firmware, function, job, extensions=chip, max_cycles=_MAX_CYCLES, memory=memory
    )
    tree = measure.call_tree(report, firmware.image, core, catalog)
    counters = measure.all_counters(tree, core, catalog, chip)
    return report, counters | measure.activity(report, core, catalog, chip)
