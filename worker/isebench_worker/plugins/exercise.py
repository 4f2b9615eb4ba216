"""Executes single instructions on a core, to see what a unit makes of them."""

import itertools
import struct
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random

from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Extension, Instruction
from isebench_worker.build.firmware import build_program
from isebench_worker.build.job import lay_out
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.remote_code import Step
from isebench_worker.pipeline.simulate import Report, simulate

Operands = tuple[int, ...]

REGISTERS = {"d": 15, "s": 13, "t": 14, "r": 12}
"""a5, a3, a4 and a2."""
_PAIR = 6
"""t1 and t2."""
DRIVER = """
#include "job.h"
void subject(const void *in, void *out);
int main(void) { subject(job.buffers[0].data, job.buffers[1].data); return 0; }
"""
_PLAIN = Instruction(encoding="0000000 ttttt sssss 000 ddddd 1111011", cycles=1)
_RET = 0x0000_8067


def encode(instruction: Instruction, imm: int = 0, **registers: int) -> int:
    word, usual = instruction.match, REGISTERS | ({"d": _PAIR} if instruction.pair else {})
    for letter, value in (usual | registers | {"i": imm}).items():
        mask = instruction.bits(letter)
        word |= value * (mask & -mask)
    return word


def chained(instruction: Instruction) -> int:
    """A word that needs its own result, in a2, if it has a result and a source."""
    first_source = [letter for letter in "str" if instruction.bits(letter)][:1]
    return encode(instruction, **dict.fromkeys(["d", *first_source], 12))


def port_cycles(instruction: Instruction, core: Core) -> int:
    """What the core adds to the cycles of each instruction in a chain."""
    waits = instruction.cycles > 1 or (instruction.has_destination and instruction.bits("str"))
    return core.port_cycles if waits or not core.hides_port_cycles else 0


def clearing(extension: Extension) -> list[Step]:
    """What makes a state without a reset known. All operands are zero."""
    listed = extension.instructions
    return [Step(name, [0] * len(listed[name].operands), 0) for name in extension.cleared_by]


def access(xlen: int) -> tuple[str, str, str]:
    """A register's load, its store, and its letter for `struct`."""
    return ("lw", "sw", "I") if xlen == 32 else ("ld", "sd", "Q")


def operand_bits(instruction: Instruction, xlen: int) -> list[int]:
    """The size of each value that its model takes."""
    return [xlen * (2 if instruction.pair and name == "rd" else 1) for name in instruction.operands]


def words_of(instruction: Instruction, operands: Sequence[int], xlen: int) -> list[int]:
    """The same values, with a pair as its two registers."""
    sized = zip(operands, operand_bits(instruction, xlen), strict=True)
    return [(value >> low) % 2**xlen for value, bits in sized for low in range(0, bits, xlen)]


def edge_values(bits: int) -> tuple[int, ...]:
    ones = 2**bits - 1
    return 0, 1, 31, 32, 0x80, 0xFF, 0xFFFF, ones >> 1, ones // 2 + 1, ones // 3, ones


def operand_pairs(xlen: int, random_pairs: int) -> list[Operands]:
    """Pairs of edges, every single bit, and random words."""
    random = Random(1)
    pairs: list[Operands] = list(itertools.product(edge_values(xlen), repeat=2))
    pairs += [pair for bit in range(xlen) for pair in ((1 << bit, 0), (0, 1 << bit))]
    return pairs + [
        (random.getrandbits(xlen), random.getrandbits(xlen)) for _ in range(random_pairs)
    ]


def with_third(instruction: Instruction, pairs: Sequence[Operands], xlen: int) -> list[Operands]:
    """With a third operand if the instruction has one, and then with its edges and bits too."""
    if not (further := operand_bits(instruction, xlen)[2:]):
        return list(pairs)
    random, bits, extremes = Random(2), further[0], (0, 1, 2**xlen - 1)
    return [
        *((*pair, random.getrandbits(bits)) for pair in pairs),
        *itertools.product(extremes, extremes, edge_values(bits)),
        *((0, 0, 1 << bit) for bit in range(bits)),
    ]


@dataclass(frozen=True)
class Exerciser:
    model: Simulator
    extensions: Collection[str]
    subject: Extension | None = None
    """The one whose `cleared_by` comes first in a program."""

    def results(
        self, words: Sequence[int], pairs: Sequence[Operands], instruction: Instruction = _PLAIN
    ) -> list[int]:
        """Of each word on each set of operands, straight after their loads.

        The words vary fastest. They are `encode`'s of `instruction`, or of any plain one.
        """
        xlen, d = self.model.core.xlen, _PAIR if instruction.pair else REGISTERS["d"]
        (load, store, code), size = access(xlen), xlen // 8
        third = REGISTERS["r"] if instruction.bits("r") else d
        values = [words_of(instruction, case, xlen) for case in pairs]
        sources = (REGISTERS["s"], REGISTERS["t"], third, third + 1)[: len(values[0])]
        written = (d, d + 1)[: 1 + instruction.pair]
        lines = [*self.clearing_lines(), f"li t0, {len(pairs)}", "1:"]
        for word in words:
            lines += [f"{load} x{number}, {size * i}(a0)" for i, number in enumerate(sources)]
            lines += _lines([word])
            lines += [f"{store} x{number}, {size * i}(a1)" for i, number in enumerate(written)]
            lines.append(f"addi a1, a1, {size * len(written)}")
        lines += [f"addi a0, a0, {size * len(sources)}", "addi t0, t0, -1", "bnez t0, 1b", "ret"]
        data = b"".join(struct.pack(f"<{len(each)}{code}", *each) for each in values)
        count, result = (
            len(words) * len(pairs),
            struct.Struct("<Q" if instruction.pair else f"<{code}"),
        )
        limit = (100 + instruction.cycles) * count + 100_000
        output = self.output("\n".join(lines), data, result.size * count, limit)
        return [value for (value,) in result.iter_unpack(output)]

    def latency(self, instruction: Instruction) -> float:
        """The cycles that each further one adds to a chain in which it needs the one before."""
        short, long = (self._cycles([chained(instruction)] * length) for length in (16, 48))
        return (long - short) / 32

    def clearing_lines(self) -> list[str]:
        listed = (
            [self.subject.instructions[n] for n in self.subject.cleared_by] if self.subject else []
        )
        return _lines(encode(each, d=0, s=0, t=0, r=0) for each in listed)

    def output(self, body: str, data: bytes, output_bytes: int, max_cycles: int) -> bytes:
        """Of a program that reads `data` at a0 and writes at a1, on a unit fresh from reset."""
        return self._run(body, data, output_bytes, max_cycles)[1]

    def execute(self, word: int) -> None:
        """Raises if it traps. The word is in the input buffer, so one program serves them all."""
        self._run("jr a0", struct.pack("<II", word, _RET))

    def _cycles(self, words: Iterable[int]) -> int:
        start = [*self.clearing_lines(), "li a2, 1", "li a3, 1", "li a4, 1"]
        report, _ = self._run("\n".join([*start, *_lines(words), "ret"]))
        return report.nodes[0].events[0]

    def _run(
        self, body: str, data: bytes = b"", output_bytes: int = 0, max_cycles: int = 100_000
    ) -> tuple[Report, bytes]:
        model = self.model
        source = f'#include "assembly.h"\nfunction subject\n{body}\nend_function subject\n'
        firmware = build_program(
            model.catalog,
            model.core,
            model.cache_dir,
            files={"check/driver.c": DRIVER.encode(), "check/subject.S": source.encode()},
            driver="check/driver.c",
            function="subject",
            sources=["check/subject.S"],
        )
        address, outputs = firmware.image.address_of("job"), {"out": output_bytes}
        job = lay_out(address, {"in": data}, outputs, True, xlen=model.core.xlen)
        report = simulate(
            model, firmware, "subject", job, extensions=self.extensions, max_cycles=max_cycles
        )
        # A second pass finds the unit as the first left it.
        return report, job.read_outputs(report.cold_job or report.job)["out"]


def _lines(words: Iterable[int]) -> list[str]:
    return [f".insn 4, {word:#x}" for word in words]
