"""Checks a plug-in. Each check gives what it found, or raises `RunError` with a file and line."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from isebench.catalog.authoring.simple_unit import result_signal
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
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.remote_code import RemoteCode
from isebench_worker.pipeline.simulate import Trapped
from isebench_worker.plugins.exercise import Exerciser, encode, operand_pairs
from isebench_worker.runner.errors import RunError

Check = tuple[str, Callable[[], str]]

_WITHOUT_MODEL = "Without model.py, only the firmware's verified outputs vouch for the unit."
_MOST_IMMEDIATES = 64
_MOST_SPECS_AT_EVERY_LENGTH = 12


class Passed(str):
    """What a check found, with something that its author should know all the same."""

    warnings: Sequence[str] = ()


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
    return list(by_width.values())


def extensions_of(plugin: Plugin, catalog: PlatformCatalog) -> list[Extension]:
    return [e for e in catalog.extensions.values() if catalog.plugin_of(e.folder) is plugin]


def unit_checks(plugin: Plugin, bench: Bench, cores: Sequence[str]) -> Iterator[list[Check]]:
    for model in (bench.models[core] for core in cores):
        for extension in extensions_of(plugin, model.catalog):
            yield from _UnitChecks(model, extension).groups()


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
    passed = Passed(f"verified in {len(cycles)} runs; {cycles[0]:,} cycles")
    passed.warnings = [_never_ran(bench.catalog.every_extension[name]) for name in sorted(idle)]
    return passed


def _never_ran(extension: Extension) -> str:
    advice = "Does the code use its macros or `.insn`?"
    if extension.ratified:
        advice = "A compiler may emit none from plain C, so use the extension's header or assembly."
    return f"{extension.name} is enabled, but none of its instructions ran. {advice}"


class _UnitChecks:
    def __init__(self, model: Simulator, extension: Extension) -> None:
        self._model, self._extension = model, extension
        self._unit, self._bare = Exerciser(model, [extension.id]), Exerciser(model, [])

    def groups(self) -> Iterator[list[Check]]:
        name = f"{self._extension.name} on {self._model.core.name}"
        yield [(f"{name}: lint", self._lint)]
        steps = {"encoding": self._encoding, "model": self._against_model, "latency": self._latency}
        for mnemonic in self._extension.instructions:
            yield [(f"{mnemonic}: {step}", partial(run, mnemonic)) for step, run in steps.items()]
        yield [(f"{name}: other encodings", self._neighbours)]

    def _lint(self) -> str:
        self._model.every_library[self._extension.id].lint()
        return "Verilator -Wall has no warning"

    def _fault(self, mnemonic: str, problem: str) -> RunError:
        files = self._model.catalog.sources
        return RunError(str(fault_in(self._extension, files, problem, "instructions", mnemonic)))

    def _in_unit(self, signal: str, problem: str) -> RunError:
        """At the line that drives `signal`, as far as a search can tell."""
        path = self._extension.paths(self._extension)[-1]
        lines = self._model.catalog.sources[path].decode(errors="replace").splitlines()
        driving = (n for n, text in enumerate(lines, 1) if re.search(rf"\b{signal}\s*<?=", text))
        return RunError(f"{path}:{next(driving, 1)}: {problem}")

    def _encoding(self, mnemonic: str) -> str:
        self._model.build([self._extension.id])
        word = encode(self._extension.instructions[mnemonic])
        if not _is_illegal(self._bare, word):
            problem = f"{word:#010x} is an instruction of the core's own, which no unit is offered."
            raise self._fault(mnemonic, f"{problem} Opcodes 0x0b, 0x2b, 0x5b and 0x7b are free.")
        try:
            self._unit.execute(word)
        except RunError as error:
            if isinstance(error, Trapped) and error.is_illegal_instruction:
                raise self._in_unit("claim_o", f"The unit does not claim {word:#010x}.") from error
            raise self._in_unit("done_o", f"{mnemonic} does not finish. {error}") from error
        return "no clash with the core or another extension"

    def _against_model(self, mnemonic: str) -> str:
        catalog, instruction = self._model.catalog, self._extension.instructions[mnemonic]
        owner = catalog.extensions[catalog.hardware.instruction_set(self._extension.id)]
        path = f"{owner.folder}/model.py"
        is_simple = (plugin := catalog.plugin_of(self._extension.folder)) and plugin.generated.files
        if path not in catalog.sources:
            if is_simple:
                passed = Passed("not checked, since there is no model.py")
                passed.warnings = [_WITHOUT_MODEL]
                return passed
            raise RunError(f"{path} is missing.")
        values = instruction.immediate_values
        immediates = sorted({*values[:: -(-len(values) // _MOST_IMMEDIATES)], values[-1]})
        xlen = self._model.core.xlen
        tried = operand_pairs(xlen, 50 if self._model.core.slow else 500)
        model = RemoteCode(catalog.sources, path, self._model.cache_dir)
        answer = model.model(mnemonic, tried, immediates)
        where, pairs, expected = f"{path}:{answer.line}", answer.pairs, answer.results
        cases = [(rs1, rs2, imm) for rs1, rs2 in pairs[: len(tried)] for imm in immediates]
        fit = all(0 <= operand < 2**xlen for pair in pairs for operand in pair)
        if not (fit and len(pairs) == len(tried) and len(expected) == len(cases)):
            raise RunError(f"{where}: legal_operands must return two numbers of {xlen} bits.")
        got = self._unit.results([encode(instruction, imm) for imm in immediates], pairs)
        for (rs1, rs2, imm), ours, wanted in zip(cases, got, expected, strict=True):
            if ours != wanted:
                shown = hex(wanted) if isinstance(wanted, int) else wanted
                raise self._in_unit(
                    result_signal(mnemonic) if is_simple else "result_o",
                    f"For rs1 = {rs1:#x}, rs2 = {rs2:#x} and imm = {imm}, the unit gives "
                    f"{ours:#x}, and {where} gives {shown}.",
                )
        return f"equal in {len(cases):,} cases"

    def _latency(self, mnemonic: str) -> str:
        instruction, core = self._extension.instructions[mnemonic], self._model.core
        cycles = self._unit.latency(instruction)
        # A core with a deep pipeline adds cycles of its own between dependent instructions.
        stated = instruction.cycles + core.port_cycles
        if cycles < stated or (cycles > stated and not core.slow):
            problem = (
                f"It says {instruction.cycles}, but takes {cycles - core.port_cycles:g} cycles."
            )
            raise self._fault(mnemonic, problem)
        port = f", of which the port takes {core.port_cycles}" * bool(core.port_cycles)
        return f"{cycles:g} cycle{'s' * (cycles != 1)}{port}"

    def _neighbours(self) -> str:
        """Whatever the manifest does not list must trap."""
        self._model.build([self._extension.id])
        listed = self._extension.instructions.values()
        words = {encode(i) ^ 1 << bit for i in listed for bit in range(2, 32) if i.mask >> bit & 1}
        words = {w for w in words if all(w & i.mask != i.match for i in listed)}
        words |= {encode(i, i.immediates) for i in listed if i.immediates}
        for word in sorted(words):
            if not _is_illegal(self._unit, word) and _is_illegal(self._bare, word):
                problem = f"The unit claims {word:#010x}, which extension.toml does not list."
                raise self._in_unit("claim_o", problem)
        return f"{len(words)} that differ in one bit are left to the core"


def _is_illegal(exerciser: Exerciser, word: int) -> bool:
    try:
        exerciser.execute(word)
    except RunError as error:
        # An instruction of the core's own may fail in any other way.
        return isinstance(error, Trapped) and error.is_illegal_instruction and error.value == word
    return False
