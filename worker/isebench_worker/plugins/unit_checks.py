"""Holds a unit against its manifest and its model."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from isebench.catalog.authoring.simple_unit import result_signal
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.manifests.files import fault_in
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.remote_code import RemoteCode, Step
from isebench_worker.pipeline.simulate import StillRunning, Trapped
from isebench_worker.plugins.exercise import (
    Exerciser,
    clearing,
    encode,
    operand_bits,
    operand_pairs,
    port_cycles,
    with_third,
)
from isebench_worker.plugins.findings import Check, passed
from isebench_worker.plugins.sequences import Sequences, fit, illegal_operands
from isebench_worker.runner.errors import RunError

_WITHOUT_MODEL = "Without model.py, only the firmware's verified outputs vouch for the unit."
_NEVER_SEEN = "No instruction has a destination, so nothing shows what the unit does."
_MOST_IMMEDIATES = 64
_STEPS_SHOWN = 6


class UnitChecks:
    def __init__(self, model: Simulator, extension: Extension) -> None:
        self._model, self._extension = model, extension
        self._unit, self._bare = Exerciser(model, [extension.id], extension), Exerciser(model, [])
        self._sound: set[str] = set()
        """The instructions that have come as far as the check of their latency."""

    def groups(self) -> Iterator[list[Check]]:
        name = f"{self._extension.name} on {self._model.core.name}"
        yield [(f"{name}: lint", self._lint)]
        steps = {"encoding": self._encoding, "model": self.against_model, "latency": self._latency}
        for mnemonic in dict.fromkeys([*self._extension.cleared_by, *self._extension.instructions]):
            yield [
                (f"{mnemonic}: {step}", partial(self._once_cleared, run, mnemonic))
                for step, run in steps.items()
            ]
        if self._extension.stateful:
            yield [(f"{name}: sequences", self._if_each_is_sound)]
        yield [(f"{name}: other encodings", self._neighbours)]

    def _once_cleared(self, run: Callable[[str], str], mnemonic: str) -> str:
        """Every program starts with `cleared_by`, and would only repeat a fault of those."""
        first = self._extension.cleared_by
        if mnemonic not in first and (faulty := [n for n in first if n not in self._sound]):
            return f"not run, until {faulty[0]} passes"
        return run(mnemonic)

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
        word = encode(instruction := self._extension.instructions[mnemonic])
        if instruction.has_destination and not instruction.bits("d"):
            raise self._fault(
                mnemonic,
                "A core writes the register that bits 11 to 7 name. Make them ddddd, or 00000 for "
                "an instruction without a destination.",
            )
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

    @cached_property
    def _reference(self) -> RemoteCode | None:
        """None for a simple unit without a model, which may do without."""
        catalog = self._model.catalog
        owner = catalog.extensions[catalog.hardware.instruction_set(self._extension.id)]
        if (path := f"{owner.folder}/model.py") in catalog.sources:
            return RemoteCode(catalog.sources, path, self._model.cache_dir)
        if self._is_simple:
            return None
        raise RunError(f"{path} is missing.")

    @property
    def _is_simple(self) -> bool:
        plugin = self._model.catalog.plugin_of(self._extension.folder)
        return bool(plugin and plugin.generated.files)

    def against_model(self, mnemonic: str) -> str:
        if (model := self._reference) is None:
            return passed("not checked, since there is no model.py", _WITHOUT_MODEL)
        instruction, core = self._extension.instructions[mnemonic], self._model.core
        values = instruction.immediate_values
        immediates = sorted({*values[:: -(-len(values) // _MOST_IMMEDIATES)], values[-1]})
        pairs = operand_pairs(core.xlen, 50 if core.slow else 500)
        tried = with_third(instruction, pairs, core.xlen)
        if not instruction.has_destination:
            model.model(mnemonic, tried[:1], immediates[:1], clearing(self._extension))
            return "it has no destination, so the sequences show what it does"
        answer = model.model(mnemonic, tried, immediates, clearing(self._extension))
        where, sizes = f"{model.path}:{answer.line}", operand_bits(instruction, core.xlen)
        steps = [Step(mnemonic, case, imm) for case in answer.pairs for imm in immediates]
        if not (fit(answer.pairs, [sizes] * len(tried)) and len(answer.results) == len(steps)):
            raise RunError(illegal_operands(where, core.xlen))
        words = [encode(instruction, imm) for imm in immediates]
        got = self._unit.results(words, answer.pairs, instruction)
        for step, ours, wanted in zip(steps, got, answer.results, strict=True):
            if ours != wanted:
                raise self._differs(step, ours, wanted, where)
        return f"equal in {len(steps):,} cases"

    def _if_each_is_sound(self) -> str:
        if self._sound != self._extension.instructions.keys():
            return "not run, until each instruction passes on its own"
        return self.in_sequences()

    def in_sequences(self) -> str:
        if (model := self._reference) is None:
            return "not checked, since there is no model.py"
        self._model.build([self._extension.id])
        count, length = (2, 100) if self._model.core.slow else (3, 300)
        length = max(length, len(self._extension.instructions))
        try:
            found = Sequences(self._model, self._extension, model, count, length).first_mismatch()
        except StillRunning as error:
            problem = "In a random sequence, one of the unit's instructions never finishes."
            raise self._in_unit("done_o", problem) from error
        if found:
            *before, last = found.steps
            names = ", ".join(step.mnemonic for step in before[-_STEPS_SHOWN:])
            start = "cleared_by" if self._extension.cleared_by else "reset"
            story = f" That is instruction {len(found.steps)} after {start}"
            story += f", and follows {names}." if names else "."
            raise self._differs(last, found.got, found.wanted, f"{model.path}:{found.line}", story)
        text = f"equal in {count} random sequences of {length} instructions, with stalls"
        is_seen = any(each.has_destination for each in self._extension.instructions.values())
        return text if is_seen else passed("nothing to compare", _NEVER_SEEN)

    def _differs(
        self, step: Step, ours: int, wanted: int | str, where: str, story: str = ""
    ) -> RunError:
        instruction = self._extension.instructions[step.mnemonic]
        named = zip(instruction.operands, step.operands, strict=True)
        operands = ", ".join(f"{name} = {value:#x}" for name, value in named)
        signal = result_signal(step.mnemonic) if self._is_simple else "result_o"
        is_low_right = isinstance(wanted, int) and (ours - wanted) % 2**32 == 0
        if instruction.pair and is_low_right and not self._is_simple:
            signal = "result_high_o"
        subject, shown = f"{step.mnemonic} with " * bool(story), wanted
        return self._in_unit(
            signal,
            f"For {subject}{operands} and imm = {step.imm}, the unit gives {ours:#x}, and {where} "
            f"gives {hex(shown) if isinstance(shown, int) else shown}.{story}",
        )

    def _latency(self, mnemonic: str) -> str:
        self._sound.add(mnemonic)
        instruction, core = self._extension.instructions[mnemonic], self._model.core
        cycles, added = self._unit.latency(instruction), port_cycles(instruction, core)
        # A core with a deep pipeline adds cycles of its own between dependent instructions.
        stated = instruction.cycles + added
        if cycles < stated or (cycles > stated and not core.slow):
            problem = f"It says {instruction.cycles}, but takes {cycles - added:g} cycles"
            pair = (
                f", {instruction.pair_cycles} of them for the pair's high word" * instruction.pair
            )
            raise self._fault(mnemonic, f"{problem}{pair}.")
        added += instruction.pair_cycles
        port = f", of which the port takes {added}" * bool(added)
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
