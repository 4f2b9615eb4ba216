"""Checks a plug-in. Each check gives what it found, or raises `RunError` with a file and line."""

from collections.abc import Iterator, Sequence
from functools import partial

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.combinations import label, offered
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.manifests.files import fault_in
from isebench.catalog.manifests.library import library_part
from isebench.catalog.plugin import Plugin
from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import DEFAULT_CORE, RunRequest, RunSpec
from isebench_worker.bench import Bench, Conditions
from isebench_worker.plugins.findings import Check, passed
from isebench_worker.plugins.unit_checks import UnitChecks
from isebench_worker.runner.errors import RunError

_MOST_SPECS_AT_EVERY_LENGTH = 12


def checks(plugin: Plugin, bench: Bench, cores: Sequence[str] = ()) -> Iterator[list[Check]]:
    """In groups. Once one of a group fails, the rest of the group would only repeat it."""
    cores = cores or usual_cores(plugin, bench.catalog)
    yield from unit_checks(plugin, bench, cores)
    for core in bench.catalog.cores.values():
        if bench.catalog.plugin_of(core.home) is plugin:
            tried = offered(bench.catalog, core.id, _for_a_preset(bench.catalog))
            yield [(label(spec), partial(_verify, bench, spec, False)) for spec in tried]
    yield from firmware_checks(plugin, bench, cores)


def usual_cores(plugin: Plugin, catalog: Catalog) -> list[str]:
    """Each core's simulator has to be built, so another is tried only for a unit of its width."""
    by_width = {catalog.cores[DEFAULT_CORE].xlen: DEFAULT_CORE}
    for core in catalog.cores.values():
        if extensions_of(plugin, catalog.on(core.id)):
            by_width.setdefault(core.xlen, core.id)
    # Where every core of a width refuses it, the check of one says why.
    for core in catalog.cores.values():
        if refusals_of(plugin, catalog.on(core.id)):
            by_width.setdefault(core.xlen, core.id)
    return list(by_width.values())


def extensions_of(plugin: Plugin, catalog: PlatformCatalog) -> list[Extension]:
    return [e for e in catalog.extensions.values() if catalog.plugin_of(e.folder) is plugin]


def refusals_of(plugin: Plugin, catalog: PlatformCatalog) -> list[tuple[Extension, str]]:
    """Its extensions that the core's port cannot take, each with the reason."""
    refused = catalog.refused_decoder.extensions.values()
    return [(e, catalog.refusals[e.id]) for e in refused if catalog.plugin_of(e.folder) is plugin]


def _refuse(extension: Extension, why: str, catalog: Catalog) -> str:
    mnemonic = next(filter(None, extension.needs.values()), None)
    place = ("instructions", mnemonic) if mnemonic else ("id",)
    raise RunError(str(fault_in(extension, catalog.sources, why, *place)))


def unit_checks(plugin: Plugin, bench: Bench, cores: Sequence[str]) -> Iterator[list[Check]]:
    for model in (bench.models[core] for core in cores):
        for extension, why in refusals_of(plugin, model.catalog):
            name = f"{extension.name} on {model.core.name}: port"
            yield [(name, partial(_refuse, extension, why, model.catalog))]
        for extension in extensions_of(plugin, model.catalog):
            yield from UnitChecks(model, extension).groups()


def firmware_checks(
    plugin: Plugin, bench: Bench, cores: Sequence[str], brief: bool = False
) -> Iterator[list[Check]]:
    """Of every combination that is offered, or if `brief`, of one for each variant."""
    algorithms = _algorithms_of(plugin, bench.catalog)
    specs = [
        spec
        for core in cores
        for spec in offered(bench.catalog, core, algorithms)
        if _uses(spec, plugin, bench) and _fits(spec, bench)
    ]
    for index, spec in enumerate(_one_for_each_variant(specs, plugin, bench) if brief else specs):
        thorough = index < _MOST_SPECS_AT_EVERY_LENGTH
        yield [(label(spec), partial(_verify, bench, spec, thorough))]


def _for_a_preset(catalog: Catalog) -> list[Algorithm]:
    """Between them, they load from tables, multiply, and use several units."""
    return [catalog.algorithms[name] for name in ("sha-256", "chacha20-poly1305")]


def _algorithms_of(plugin: Plugin, catalog: Catalog) -> list[Algorithm]:
    """Its own, and those with a part that it has a variant of."""
    parts = {
        name
        for name, variants in catalog.manifests.parts.items()
        if any(
            variant.is_plugin and catalog.plugin_of(variant.folder) is plugin
            for variant in variants
        )
    }
    return [
        algorithm
        for algorithm in catalog.algorithms.values()
        if catalog.plugin_of(algorithm.folder) is plugin
        or any(
            parts.intersection([*algorithm.parts_for(name), library_part(algorithm.id, name)])
            for name in algorithm.operations
        )
    ]


def _one_for_each_variant(specs: list[RunSpec], plugin: Plugin, bench: Bench) -> list[RunSpec]:
    """The simplest run of each of the plug-in's variants, and of its algorithms' operations."""
    seen: set[object] = set()
    chosen = []
    for spec in sorted(specs, key=lambda spec: len(spec.extensions)):
        catalog, algorithm = bench.catalog.for_spec(spec), bench.catalog.algorithms[spec.algorithm]
        variants = catalog.firmware.variants(
            algorithm, spec.implementation, spec.extensions, spec.operation
        )
        own: set[object] = {id(v) for v in variants if catalog.plugin_of(v.folder) is plugin}
        if catalog.plugin_of(algorithm.folder) is plugin:
            own.add((algorithm.id, spec.operation))
        if not own <= seen:
            seen |= own
            chosen.append(spec)
    return chosen


def _fits(spec: RunSpec, bench: Bench) -> bool:
    operation = bench.catalog.algorithms[spec.algorithm].operations[spec.operation]
    return operation.least_cycles <= bench.settings.max_cycles


def _uses(spec: RunSpec, plugin: Plugin, bench: Bench) -> bool:
    catalog, algorithm = bench.catalog.for_spec(spec), bench.catalog.algorithms[spec.algorithm]
    variants = catalog.firmware.variants(
        algorithm, spec.implementation, spec.extensions, spec.operation
    )
    folders = (algorithm.folder, *(variant.folder for variant in variants))
    return any(catalog.plugin_of(folder) is plugin for folder in folders)


def _verify(bench: Bench, spec: RunSpec, thorough: bool) -> str:
    """With its usual payload, then with lengths around a block's, at odd addresses."""
    algorithm = bench.catalog.algorithms[spec.algorithm]
    operation, rate = algorithm.operations[spec.operation], algorithm.rate_bytes or 16
    lengths = (
        sorted({0, 1, rate - 1, rate, rate + 1, 2 * rate + 3}) if spec.payload and thorough else []
    )
    skew = Conditions(misalignment=dict.fromkeys((*operation.inputs, *operation.outputs), 1))
    cycles, idle = [], set(spec.extensions)
    for length in (None, *lengths):
        request = spec.model_dump() | (
            {} if length is None else {"payload": length, "seed": length}
        )
        trial = resolve(RunRequest(**request | {"without_area": True}), bench.catalog)
        outcome = bench.run(trial, conditions=None if length is None else skew)
        log = outcome.artifacts["log.txt"].decode()
        if not outcome.result:
            size = "" if length is None else f"With {length} bytes at an odd address: "
            raise RunError(f"{size}{outcome.error}", log)
        if warning := next((row for row in log.splitlines() if "warning: " in row.lower()), None):
            raise RunError(warning, log)
        idle &= set(outcome.result.unused_extensions)
        cycles.append(outcome.result.cycles)
    warnings = (_never_ran(bench.catalog.every_extension[name]) for name in sorted(idle))
    return passed(f"verified in {len(cycles)} runs; {cycles[0]:,} cycles", *warnings)


def _never_ran(extension: Extension) -> str:
    advice = "Does the code use its macros or `.insn`?"
    if extension.ratified:
        advice = "A compiler may emit none from plain C, so use the extension's header or assembly."
    return f"{extension.name} is enabled, but none of its instructions ran. {advice}"
