"""Runs a unit's instructions in a random order, with stalls between them, to show its state."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from isebench.catalog.manifests.extension import Extension, Instruction
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.remote_code import RemoteCode, Step
from isebench_worker.plugins.exercise import (
    Exerciser,
    access,
    clearing,
    edge_values,
    encode,
    operand_bits,
    words_of,
)
from isebench_worker.runner.errors import RunError

# Each instruction of a burst has registers of its own, so that it can follow the last at once.
_SLOTS = ({"s": 5, "t": 6, "d": 12}, {"s": 7, "t": 8, "d": 14}, {"s": 30, "t": 31, "d": 28})
_LONGEST_WAIT = 40
"""In turns of a loop, of at least three cycles each."""
_CYCLES_A_STEP = 1000
"""Beyond an instruction's own: for its loads and stalls, and for a unit that is still busy."""


@dataclass(frozen=True)
class Mismatch:
    steps: Sequence[Step]
    """Of its sequence, up to the one with the wrong result."""
    got: int
    wanted: int | str
    line: int
    """Of the model's function."""


@dataclass(frozen=True)
class Sequences:
    simulator: Simulator
    extension: Extension
    model: RemoteCode
    count: int = 3
    length: int = 300

    def first_mismatch(self) -> Mismatch | None:
        """Each starts from reset, or if the state has none, from what the one before left."""
        random = Random(3)
        answers = [self._answered(list(self._steps(random))) for _ in range(self.count)]
        for together in [answers] if self.extension.cleared_by else [[a] for a in answers]:
            results = iter(self._results([steps for steps, _, _ in together], random))
            for steps, expected, lines in together:
                for index, (step, wanted) in enumerate(zip(steps, expected, strict=True)):
                    if self._instruction(step).has_destination and (got := next(results)) != wanted:
                        return Mismatch(steps[: index + 1], got, wanted, lines[step.mnemonic])
        return None

    def _instruction(self, step: Step) -> Instruction:
        return self.extension.instructions[step.mnemonic]

    def _steps(self, random: Random) -> Iterator[Step]:
        """Each sequence has its own mix, so that in some an instruction that clears is rare."""
        names = list(self.extension.instructions)
        weights = [random.gammavariate(0.7, 1) + 0.02 for _ in names]
        chosen = [*names, *random.choices(names, weights, k=self.length - len(names))]
        for name in random.sample(chosen, k=len(chosen)):
            instruction = self.extension.instructions[name]
            operands = [
                random.choice(edge_values(bits))
                if random.random() < 0.2
                else random.getrandbits(bits)
                for bits in operand_bits(instruction, self.simulator.core.xlen)
            ]
            yield Step(name, operands, random.choice(instruction.immediate_values))

    def _answered(self, steps: list[Step]) -> tuple[list[Step], list[int | str], dict[str, int]]:
        xlen = self.simulator.core.xlen
        present = [step._replace(operands=self._as_seen(step)) for step in steps]
        answer = self.model.sequence(present, clearing(self.extension))
        sizes = [operand_bits(self._instruction(step), xlen) for step in steps]
        if not (fit(answer.operands, sizes) and len(answer.results) == len(steps)):
            raise RunError(illegal_operands(self.model.path, xlen))
        legal = [s._replace(operands=o) for s, o in zip(steps, answer.operands, strict=True)]
        return legal, answer.results, answer.lines

    def _as_seen(self, step: Step) -> list[int]:
        """A source that the encoding does not have is zero."""
        has = [self._instruction(step).bits(letter) for letter in "st"]
        return [v if i > 1 or has[i] else 0 for i, v in enumerate(step.operands)]

    def _results(self, sequences: Sequence[Sequence[Step]], random: Random) -> list[int]:
        exerciser = Exerciser(self.simulator, [self.extension.id], self.extension)
        writer = _Writer(self.simulator, self.extension, random)
        for steps in sequences:
            writer.lines += exerciser.clearing_lines()
            writer.add(steps)
        listed = [self._instruction(step) for steps in sequences for step in steps]
        limit = sum(each.cycles + _CYCLES_A_STEP for each in listed) + 100_000
        sizes = [writer.size * (1 + each.pair) for each in listed if each.has_destination]
        output = memoryview(exerciser.output(writer.body(), writer.data(), sum(sizes), limit))
        results = []
        for size in sizes:
            results.append(int.from_bytes(output[:size], "little"))
            output = output[size:]
        return results


def fit(operands: Sequence[Sequence[int]], bits: Sequence[Sequence[int]]) -> bool:
    """Whether what a model's `legal_operands` gave has these sizes."""
    return [*map(len, operands)] == [*map(len, bits)] and all(
        0 <= value < 2**size
        for values, sizes in zip(operands, bits, strict=True)
        for value, size in zip(values, sizes, strict=True)
    )


def illegal_operands(where: str, xlen: int) -> str:
    return f"{where}: legal_operands must return a number of {xlen} bits for each that it is given."


class _Writer:
    """Of a program without loops over the steps, which takes its operands from a0."""

    def __init__(self, simulator: Simulator, extension: Extension, random: Random) -> None:
        self._core, self._extension, self._random = simulator.core, extension, random
        self._load, self._store, self._code = access(self._core.xlen)
        self.size = self._core.xlen // 8
        self.lines: list[str] = []
        self._words: list[int] = []

    def add(self, steps: Sequence[Step]) -> None:
        slots = _SLOTS if "32-registers" in self._core.features else _SLOTS[:2]
        while steps:
            count = self._random.randint(1, len(slots))
            self._burst(list(zip(steps[:count], slots, strict=False)))
            steps = steps[count:]

    def body(self) -> str:
        before = [f"{self._store} s0, -16(sp)", f"{self._store} s1, -8(sp)"]
        after = [f"{self._load} s0, -16(sp)", f"{self._load} s1, -8(sp)", "ret"]
        return "\n".join([*before, *self.lines, *after])

    def data(self) -> bytes:
        return struct.pack(f"<{len(self._words)}{self._code}", *self._words)

    def _burst(self, burst: Sequence[tuple[Step, dict[str, int]]]) -> None:
        loads, executed, written = [], [], []
        for step, slot in burst:
            instruction, d = self._extension.instructions[step.mnemonic], slot["d"]
            values = words_of(instruction, step.operands, self._core.xlen)
            loads += list(zip((slot["s"], slot["t"], d, d + 1), values, strict=False))
            word = f".insn 4, {encode(instruction, step.imm, r=d, **slot):#x}"
            executed += [*self._stall(word), word]
            written += [d, d + 1][: instruction.has_destination + instruction.pair]
        # Any operand may be the one that arrives last.
        self._random.shuffle(loads)
        self._words += [value for _, value in loads]
        self.lines += [
            f"addi a0, a0, {len(loads) * self.size}",
            *(
                f"{self._load} x{r}, {(i - len(loads)) * self.size}(a0)"
                for i, (r, _) in enumerate(loads)
            ),
            *executed,
            *(f"{self._store} x{r}, {i * self.size}(a1)" for i, r in enumerate(written)),
            f"addi a1, a1, {len(written) * self.size}",
        ]

    def _stall(self, word: str) -> list[str]:
        if self._random.random() < 0.5:
            return []
        stalls = [
            ["nop"] * self._random.randint(1, 4),
            [f"{self._load} s1, -8(sp)", "xori s1, s1, -1"],
            [
                f"li s1, {self._random.randint(1, _LONGEST_WAIT)}",
                "1: addi s1, s1, -1",
                "bnez s1, 1b",
            ],
            ["beq s1, s1, 1f", word, "1:"],
        ]
        # A fence has a deep core run the next instruction twice. A plug-in from before `state_bits`
        # was not asked to stand that.
        if self._extension.state_bits or "plain-state" not in self._core.port_lacks:
            stalls.append(["fence"])
        return self._random.choice(stalls)
