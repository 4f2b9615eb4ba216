"""The catalog as clients see it: the manifests, less what only a build needs."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.kinds import KINDS
from isebench.catalog.manifests.algorithm import Algorithm, Size
from isebench.catalog.manifests.extension import Extension, Instruction
from isebench.catalog.operations import Operation
from isebench.catalog.platform import takes_memory_system
from isebench.schema import memory
from isebench.schema.compilers import COMPILERS
from isebench.schema.matrix import MAX_RUNS
from isebench.schema.options import OPTIMIZATIONS
from isebench.schema.payload import MAX_PAYLOAD_BYTES, NAMED_PAYLOADS
from isebench.schema.spec import DEFAULT_CORE, MAX_WAVEFORM_CYCLES
from isebench.schema.technology import Technology
from isebench.settings import Settings

# A newer field has a default for older callers, and is in every reply all the same.
_WHOLE = ConfigDict(json_schema_serialization_defaults_required=True)


class Entry(BaseModel):
    id: str
    name: str
    summary: str


class StyleEntry(BaseModel):
    id: str
    extension_sets: list[list[str]] = Field(description="The sets that it has code for.")
    library: bool = Field(False, description="It is a plug-in's or a user's own library.")


class BufferEntry(BaseModel):
    """An input that a spec may give."""

    name: str
    label: str
    size_name: str = Field(description="Its key in a result's `sizes`.")
    size: Size | None = Field(description="Null if the payload sets it.")
    secret: bool
    derives_from: list[str] = Field(description="What it is worked out from, unless it is given.")
    authenticates: bool = Field(description="The operation checks it, and may reject it.")
    aliases: list[str] = Field(description="Other names that a request may use for it.")


class OperationEntry(BaseModel):
    id: str
    inputs: list[str] = Field(description="The names that a spec's `inputs` may have.")
    outputs: list[str]
    output_labels: dict[str, str] = Field(description="What a page calls each output.")
    payload_sizes: list[str] = Field(description="The sizes that a payload sets, if it takes one.")
    buffers: list[BufferEntry] = Field(description="One for each of `inputs`.")
    lengths: dict[str, Size] = Field(description="The options that a payload can set, as `tag`.")
    max_message_bytes: int = Field(description="The longest that is generated from a seed.")
    least_cycles: int = Field(description="A floor on its cycles, or 0 if none is known.")
    extensions: list[str] = Field([], description="Those that it has code for, on some core.")


class AlgorithmEntry(Entry):
    kind: str
    kind_name: str
    standard: str
    status: Literal["current", "obsolete", "experimental"]
    caution: str = Field(description="Why it is obsolete or experimental.")
    common: bool
    plugin: str | None
    operations: list[OperationEntry] = Field(description="The first is the default.")
    implementations: list[StyleEntry] = Field(description="On the default core, in any operation.")
    implementations_by_core: dict[str, list[StyleEntry]]
    sizes: dict[str, Size]


class ExtensionEntry(Entry):
    standard: str
    ratified: bool
    plugin: str | None
    cores: list[str]
    refusals: dict[str, str] = Field(
        {}, description="The cores of its width whose port cannot take it, each with the reason."
    )
    state_bits: int = Field(0, description="What one of its instructions leaves for a later one.")
    conflicts: list[str] = Field(description="The extensions that no chip has beside it.")
    instructions: dict[str, Instruction] = Field(description="On RV32, if it exists there.")
    instructions_by_core: dict[str, dict[str, Instruction]]


class PluginEntry(BaseModel):
    name: str
    digest: str
    problem: str | None = Field(description="Why it is left out, if it is.")
    notices: list[str] = Field([], description="On each built-in that gives way to it.")


class CoreEntry(Entry):
    xlen: int
    timing_modes: bool = Field(description="`data_independent_timing` has an effect on it.")
    slow: bool = Field(description="Its runs wait in a lane of their own.")
    counters: dict[str, str] = Field(description="What each counter counts.")
    preset_of: str | None = Field(None, description="The core whose RTL a preset has.")
    parameters: dict[str, str] = Field({}, description="Those that a preset can set, by name.")
    takes_memory_system: bool = Field(True, description="It can run from flash.")


class MemoryEntry(Entry):
    values: memory.MemorySystem | None = Field(description="Null for ideal memory.")


class PayloadEntry(Entry):
    message_bytes: int
    ad_bytes: int
    tag_bytes: int | None = Field(description="The frame's own, where the algorithm allows it.")


class Limits(BaseModel):
    model_config = _WHOLE

    max_message_bytes: int = Field(description="Of given bytes. An operation may generate more.")
    max_ad_bytes: int
    max_comparison_runs: int
    max_waveform_cycles: int
    max_wait_states: int = memory.MAX_WAIT_STATES
    max_cache_bytes: int = memory.MAX_CACHE_BYTES
    max_cycles: int
    max_seconds: int = Field(
        description="For a run's simulator, and for each call of its compiler."
    )
    max_memory_mb: int = Field(description="Likewise.")
    max_request_bytes: int
    max_queued_runs: int
    max_queued_runs_per_client: int
    max_queued_syntheses: int
    max_queued_syntheses_per_client: int
    max_submissions_per_minute: int = Field(description="For each client.")


class Listing(BaseModel):
    model_config = _WHOLE

    algorithms: list[AlgorithmEntry]
    extensions: list[ExtensionEntry]
    cores: list[CoreEntry]
    memory_systems: list[MemoryEntry] = Field([], description="The presets. The first is default.")
    memory_counters: dict[str, str] = Field({}, description="What a run from flash counts too.")
    compilers: list[Entry] = Field([], description="The first is the default.")
    payloads: list[PayloadEntry]
    optimizations: list[str]
    technologies: list[Technology] = Field(description="Runs are stored under the first.")
    limits: Limits
    plugins: list[PluginEntry] | None = Field(description="Null without a folder of plug-ins.")


def list_catalog(catalog: Catalog, technologies: list[Technology], settings: Settings) -> Listing:
    plugins = [
        PluginEntry(
            name=p.name, digest=p.digest, problem=p.problem, notices=catalog.notices_about(p)
        )
        for p in catalog.plugins
    ]
    return Listing(
        algorithms=[_algorithm(catalog, algorithm) for algorithm in catalog.algorithms.values()],
        extensions=[_extension(catalog, each) for each in catalog.every_extension.values()],
        cores=[
            CoreEntry(**dict(core), takes_memory_system=takes_memory_system(core))
            for core in catalog.cores.values()
        ],
        memory_systems=list(map(_memory_system, memory.PRESETS)),
        memory_counters=memory.COUNTERS,
        compilers=[Entry(id=name, **each._asdict()) for name, each in COMPILERS.items()],
        payloads=[PayloadEntry(id=name, **vars(p)) for name, p in NAMED_PAYLOADS.items()],
        optimizations=list(OPTIMIZATIONS),
        technologies=technologies,
        limits=Limits(
            max_message_bytes=MAX_PAYLOAD_BYTES,
            max_ad_bytes=MAX_PAYLOAD_BYTES,
            max_comparison_runs=MAX_RUNS,
            max_waveform_cycles=MAX_WAVEFORM_CYCLES,
            **settings.model_dump(include=set(Limits.model_fields)),
        ),
        plugins=plugins if plugins or settings.plugins else None,
    )


def _memory_system(preset: str) -> MemoryEntry:
    values = memory.PRESETS[preset]
    summary = f"Code and constants in {memory.memory_name(preset)}."
    return MemoryEntry(
        id=preset,
        name=preset.replace("-", " ").capitalize(),
        summary=summary if values else "Code and data in RAM that answers in one cycle.",
        values=values,
    )


def _algorithm(catalog: Catalog, algorithm: Algorithm) -> AlgorithmEntry:
    by_core = {core: _styles(catalog.on(core), algorithm) for core in catalog.cores}
    return AlgorithmEntry(
        **algorithm.model_dump(
            include={"id", "name", "summary", "kind", "standard", "status", "caution", "common"}
        ),
        plugin=_plugin_name(catalog, algorithm.folder),
        sizes=algorithm.sizes,
        kind_name=KINDS[algorithm.kind].name,
        operations=[_operation(catalog, algorithm, each) for each in algorithm.operations.values()],
        implementations=by_core[DEFAULT_CORE],
        implementations_by_core={core: styles for core, styles in by_core.items() if styles},
    )


def _operation(catalog: Catalog, algorithm: Algorithm, operation: Operation) -> OperationEntry:
    def entry(name: str) -> BufferEntry:
        role = operation.buffer(name)
        rule = None if role.size in operation.payload_sizes else algorithm.sizes[role.size]
        return BufferEntry(**vars(role) | {"name": name, "size_name": role.size, "size": rule})

    return OperationEntry(
        id=operation.id,
        inputs=list(operation.takes),
        outputs=list(operation.outputs),
        output_labels={name: operation.buffer(name).label for name in operation.outputs},
        payload_sizes=list(operation.payload_sizes),
        buffers=list(map(entry, operation.takes)),
        lengths=algorithm.variable_lengths(operation),
        max_message_bytes=operation.max_message_bytes,
        least_cycles=operation.floor(operation.least_cycles_with),
        extensions=sorted(_with_code(catalog, algorithm, operation)),
    )


def _with_code(catalog: Catalog, algorithm: Algorithm, operation: Operation) -> set[str]:
    found: set[str] = set()
    for view in catalog.platforms:
        parts = (view.firmware.parts[part] for part in algorithm.parts_for(operation.id))
        for required in {name for part in parts for variant in part for name in variant.requires}:
            found.update(view.hardware.providers(required))
    return found


def _styles(catalog: PlatformCatalog, algorithm: Algorithm) -> list[StyleEntry]:
    sets: dict[str, set[tuple[str, ...]]] = {}
    # Most operations are made of the same parts.
    styles = catalog.firmware.styles
    alike = {(*algorithm.parts_for(o), *styles(algorithm, o)): o for o in algorithm.operations}
    for operation in alike.values():
        for style in styles(algorithm, operation):
            useful = catalog.firmware.useful_sets(algorithm, style, operation)
            sets.setdefault(style, set()).update(map(tuple, useful))
    libraries = {e.style for e in catalog.manifests.libraries if e.algorithm == algorithm.id}
    return [
        StyleEntry(
            id=style,
            extension_sets=sorted(map(list, own), key=lambda s: (len(s), s)),
            library=style in libraries,
        )
        for style, own in sets.items()
    ]


def _extension(catalog: Catalog, extension: Extension) -> ExtensionEntry:
    hosts = {c: view for c in catalog.cores if extension.id in (view := catalog.on(c)).extensions}
    rivals = (
        other
        for view in hosts.values()
        for other in view.extensions
        if other != extension.id and view.hardware.conflict([extension.id, other])
    )
    return ExtensionEntry(
        **extension.model_dump(include={"id", "name", "summary", "standard", "ratified"}),
        plugin=_plugin_name(catalog, extension.folder),
        cores=list(hosts),
        refusals={
            core: why
            for core in catalog.cores
            if (why := catalog.on(core).refusals.get(extension.id))
        },
        state_bits=extension.state_bits,
        conflicts=sorted(set(rivals)),
        instructions=extension.instructions,
        instructions_by_core={c: v.extensions[extension.id].instructions for c, v in hosts.items()},
    )


def _plugin_name(catalog: Catalog, folder: str) -> str | None:
    return plugin.name if (plugin := catalog.plugin_of(folder)) else None
