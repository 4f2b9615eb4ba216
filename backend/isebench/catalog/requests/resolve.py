"""From a forgiving request to the exact spec, and what the user should know of the difference."""

from collections.abc import Mapping

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.manifests.core import Core
from isebench.catalog.needs import why_not_style, why_unused
from isebench.catalog.operations import Operation
from isebench.catalog.platform import takes_memory_system
from isebench.catalog.requests.extensions import extensions_on, read_set
from isebench.catalog.requests.inputs import check_partners, resolve_inputs, unused_inputs
from isebench.catalog.requests.sizes import resolve_sizes
from isebench.catalog.user_sources import attributed
from isebench.schema.compilers import COMPILERS
from isebench.schema.errors import SpecError
from isebench.schema.memory import IDEAL, MemorySystem, parse_memory
from isebench.schema.options import OPTIMIZATIONS
from isebench.schema.payload import (
    NAMED_PAYLOADS,
    Payload,
    PayloadSizes,
    named_with,
    parse_payload,
    split_named,
)
from isebench.schema.spec import DEFAULT_CORE, DEFAULT_PAYLOAD, RunRequest, RunSpec
from isebench.schema.values.names import fold, pick, quote


def resolve(request: RunRequest, catalog: Catalog, inputs_are_exact: bool = False) -> RunSpec:
    """`inputs_are_exact` says that they come from `parse_inputs`, and need not be read again."""
    check_sources(request.sources, catalog)
    if request.binary:
        raise SpecError("binary", "A stored binary runs on its server. Use `isebench profile`.")
    if request.function:
        raise SpecError("function", "It names a function of a binary. Give `binary` too.")
    algorithm = pick_algorithm(request.algorithm, catalog)
    operations, noun = algorithm.operations, f"an operation of {algorithm.name}"
    named = next(iter(operations)) if request.operation is None else request.operation
    operation = operations[pick(named, operations, "operation", noun)]
    core = pick_core(request.core, catalog)
    style = _pick_style(request.implementation, algorithm, operation.id, catalog.on(core.id))
    if request.timing_check and not operation.varied_secrets:
        message = f"{algorithm.name} {operation.id} has no secret input, so no timing to check."
        raise SpecError("timing_check", message)
    inputs = resolve_inputs(request.inputs, algorithm, operation, inputs_are_exact)
    usual_level = catalog.on(core.id).firmware.level(algorithm, style, operation.id)
    level = pick_optimization(request.optimization or usual_level)
    spec = RunSpec(
        **request.run_options() | {"optimization": level},
        algorithm=algorithm.id,
        operation=operation.id,
        implementation=style,
        payload=_resolve_payload(request.payload, algorithm, operation, inputs),
        extensions=extensions_on(core, request.extensions, catalog),
        core=core.id,
        memory_system=memory_on(core, request.memory_system),
        compiler=pick_compiler(request.compiler),
        inputs=inputs,
        waveform=request.waveform,
    )
    # Any other run has its area at once, and is the same run with or without it.
    if request.without_area and any(catalog.every_extension[e].is_plugin for e in spec.extensions):
        spec = spec.model_copy(update={"without_area": True})
    return attributed(spec, catalog)


def check_sources(named: str | None, catalog: Catalog) -> None:
    """A request is read in the catalog that has the sources which it names."""
    if named not in (None, catalog.user_sources):
        raise SpecError("sources", "No sources with that id are stored here.")


def notices_of(request: RunRequest, spec: RunSpec, catalog: Catalog) -> list[str]:
    """Each way in which the run, though it can go ahead, is not what the request says."""
    algorithm, view = catalog.algorithms[spec.algorithm], catalog.for_spec(spec)
    operation, core = algorithm.operations[spec.operation], view.platform.core
    found = read_set(request.extensions, catalog).notices(view, spec.data_independent_timing)
    if not (spec.data_independent_timing or core.timing_modes):
        found.append(f"{core.name} has one timing mode, so the choice of mode has no effect on it.")
    named = {spec.algorithm, *spec.extensions}
    found += [each.notice for each in catalog.manifests.displaced if each.id in named]
    if request.sources and not spec.sources:
        found.append("The sources have no part in this run, so it is an ordinary built-in one.")
    if why := why_unused(view, algorithm, spec.operation, spec.implementation, spec.extensions):
        found.append(f"{why} The run does without that code.")
    if unused := unused_inputs(operation, spec.inputs):
        found.append(
            f"{algorithm.name} {operation.id} makes no use of the given {' and '.join(unused)}, "
            "because what would be worked out from that is given too."
        )
    if isinstance(spec.payload, str) and "tag_bytes" in operation.size_names:
        name, options = split_named(spec.payload)
        frame, rule = NAMED_PAYLOADS[name], algorithm.sizes["tag_bytes"]
        if frame.tag_bytes and frame.tag_bytes not in rule.allowed and "tag_bytes" not in options:
            found.append(
                f"{algorithm.name} has no tag of {frame.tag_bytes} bytes, as {frame.name} would "
                f"have, so it keeps its own {rule.default}."
            )
    return found


def check_cycles(spec: RunSpec, catalog: Catalog, max_cycles: int) -> None:
    """Refuse a run of which the manifest knows that it cannot end within the limit."""
    algorithm = catalog.algorithms[spec.algorithm]
    operation = algorithm.operations[spec.operation]
    if (least := operation.floor(spec.extensions)) > max_cycles:
        offered = catalog.on(spec.core).extensions
        quicker = [
            offered[name].name
            for name, cycles in operation.least_cycles_with.items()
            if name in offered and cycles <= max_cycles
        ]
        other_way = f" A single run with {' or '.join(quicker)} can fit." if quicker else ""
        raise SpecError(
            "operation",
            f"{algorithm.name} {spec.operation} takes over {least:,} cycles, and the limit is "
            f"{max_cycles:,}. Raise ISEBENCH_MAX_CYCLES to run it.{other_way}",
        )


def pick_algorithm(name: str, catalog: Catalog, field: str = "algorithm") -> Algorithm:
    try:
        return catalog.algorithms[pick(name, catalog.algorithms, field, "an algorithm")]
    except SpecError:
        folded = fold(name)
        for each in catalog.algorithms.values():
            if folded in map(fold, each.succeeds):
                message = (
                    f"{quote(name)} is not offered. Its successor is {each.id} ({each.standard})."
                )
                raise SpecError(field, message) from None
        raise


def pick_core(name: str, catalog: Catalog, field: str = "core") -> Core:
    return catalog.cores[pick(name, catalog.cores, field, "a core")]


def memory_on(core: Core, choice: str | MemorySystem) -> str | MemorySystem:
    exact = parse_memory(choice)
    if exact != IDEAL and not takes_memory_system(core):
        message = f"{core.name} has caches of its own, and runs only on ideal memory behind them."
        raise SpecError("memory_system", message)
    return exact


def pick_compiler(name: str, field: str = "compiler") -> str:
    return pick(name, COMPILERS, field, "a compiler")


def pick_optimization(level: str) -> str:
    return pick(level, OPTIMIZATIONS, "optimization", "an optimisation level")


def _pick_style(name: str, algorithm: Algorithm, operation: str, catalog: PlatformCatalog) -> str:
    styles, core = catalog.firmware.styles(algorithm, operation), catalog.platform.core
    written = catalog.firmware_of_width.styles(algorithm, operation)
    if not written:
        raise SpecError("core", f"{algorithm.name} {operation} has no code for {core.name}.")
    for style in written:
        if style not in styles and (fold(style) == fold(name) or not styles):
            reason = why_not_style(catalog, algorithm, operation, style)
            raise SpecError("implementation" if styles else "core", reason)
    noun = f"a style of {algorithm.name}" + ("" if core.id == DEFAULT_CORE else f" on {core.name}")
    return pick(name, styles, "implementation", noun)


def _resolve_payload(
    requested: str | int | PayloadSizes | None,
    algorithm: Algorithm,
    operation: Operation,
    inputs: Mapping[str, str],
) -> Payload | None:
    """In its one exact form, which states only the sizes that differ from the defaults."""
    payload = _payload_asked(requested, algorithm, operation, inputs)
    sizes = resolve_sizes(algorithm, operation, payload, inputs)
    check_partners(operation, inputs, sizes)
    if isinstance(payload, str):
        name, options = split_named(payload)
        usual = resolve_sizes(algorithm, operation, name, {})
        return named_with(name, {k: size for k, size in options.items() if size != usual.get(k)})
    defaults = algorithm.default_sizes(operation)
    # Without a message, a size is stated only where the request stated it: an input has its own.
    asked = (
        PayloadSizes.model_fields
        if operation.payload_sizes
        else payload.model_dump()
        if payload
        else {}
    )
    stated = {
        name: size
        for name, size in sizes.items()
        if name in operation.payload_sizes or (name in asked and size != defaults[name])
    }
    return PayloadSizes(**stated) if stated else None


def _payload_asked(
    requested: str | int | PayloadSizes | None,
    algorithm: Algorithm,
    operation: Operation,
    inputs: Mapping[str, str],
) -> Payload | None:
    if not operation.payload_sizes:
        # The papers' tables say "block" for an operation without a message.
        if requested is None or fold(str(requested)) == "block":
            return None
        payload = parse_payload(requested)
        if isinstance(payload, PayloadSizes) and payload.message_bytes is None:
            return payload
        options = [f"{name}=N" for name in algorithm.variable_lengths(operation)]
        fix = f"Give only {' or '.join(options)}." if options else "Leave the payload out."
        what = "no message" if options else "inputs of fixed size"
        raise SpecError("payload", f"{algorithm.name} {operation.id} has {what}. {fix}")
    if requested is not None:
        return parse_payload(requested)
    given = {operation.size_of(name) for name in inputs}
    if "message_bytes" in given:
        return None
    if given.intersection(operation.payload_sizes):
        raise SpecError("payload", "With exact associated data, give a payload or a message.")
    return DEFAULT_PAYLOAD
