"""Writes a program that has each instruction in every company that could upset a port.

The program has no loop, so the writer knows each value, from the extensions' own models.
"""

import struct
from collections import Counter
from random import Random

from isebench_worker.plugins.exercise import clearing, encode

ONES = 2**32 - 1
# a2 to a5, which every core has. a0 is the input in RAM, a1 the output, and t0 a table in flash.
A, B, C, D = 12, 13, 14, 15
RAM, FLASH = "a0", "t0"
WORDS = 256


def sets_that_cover(catalog):
    """Every extension is in one, with as many others as fit beside it."""
    sets = []
    for name in catalog.extensions:
        fitting = (each for each in sets if not catalog.hardware.conflict([*each, name]))
        if (chosen := next(fitting, None)) is None:
            sets.append(chosen := [])
        chosen.append(name)
    return sets


class MixedProgram:
    def __init__(self, catalog, extensions, seed=0, rounds=1):
        self._random = Random(seed)
        self._core = catalog.platform.core
        self._lines, self._x = [".option norelax", "la t0, constants"], {0: 0}
        self._words = [self._random.getrandbits(32) for _ in range(WORDS)]
        self._pool = []
        self.expected, self.executions = [], Counter()
        self.places = []
        """For each expected word, the instruction and its company."""
        self._extensions, self._decoder = extensions, catalog.decoder
        for name in extensions:
            folder = catalog.extensions[catalog.hardware.instruction_set(name)].folder
            exec(catalog.sources[f"{folder}/model.py"], model := {"__name__": name})
            listed = catalog.extensions[name].instructions
            self._pool += [(m, i, model) for m, i in listed.items()]
            for m, zeros, imm in clearing(catalog.extensions[name]):
                self._emit((m, listed[m], model), zeros, imm, d=0, s=0, t=0, r=0)
        for register in (A, B, C, D):
            self._load(register, RAM)
        companies = [name for name in vars(MixedProgram) if name.startswith(("_after", "_before"))]
        for subject in self._pool * rounds:
            for company in companies:
                self._place = f"{subject[0]} {company.replace('_', ' ').strip()}"
                # Moves the code over the halves of words and the lines of flash.
                self._lines += ["c.nop"] * self._random.randrange(3)
                getattr(self, company)(subject)
                self._store(C)
                if subject[1].needs:
                    self._store(D), self._store(B)

    @property
    def body(self):
        return "\n".join([*self._lines, "ret"])

    @property
    def table(self):
        return f"table constants\n.word {', '.join(map(str, self._words))}\nend_table constants"

    @property
    def data(self):
        return struct.pack(f"<{WORDS}I", *self._words)

    def run(self, execute, **options):
        return execute(
            self.body,
            self.table,
            extensions=self._extensions,
            assemble_for=(),
            data=self.data,
            output_bytes=4 * len(self.expected),
            max_cycles=10**7,
            **options,
        )

    def wrong(self, output):
        got = struct.unpack(f"<{len(self.expected)}I", output)
        each = zip(self.places, got, self.expected, strict=True)
        return [place for place, ours, wanted in each if ours != wanted]

    def _after_loads_from_ram(self, subject):
        self._load(A, RAM), self._load(B, RAM)
        self._apply(subject, C, A, B)

    def _after_rs1_from_flash(self, subject):
        self._load(B, RAM), self._load(A, FLASH)
        self._apply(subject, C, A, B)

    def _after_rs2_from_flash(self, subject):
        self._load(A, FLASH), self._load(B, FLASH)
        self._apply(subject, C, A, B)

    def _after_its_further_registers(self, subject):
        for register in (C, D) if subject[1].needs else ():
            for base in (RAM, FLASH):
                self._load(register, base)
                self._apply(subject, C, A, B, r=register)
            for distance in range(3):
                self._add(register, A, register)
                self._lines += ["nop"] * distance
                self._apply(subject, C, A, B, r=register)
                self._store(D)
            self._apply(subject, C, D, C, r=0)

    def _after_a_slow_load_and_a_sum(self, subject):
        self._load(D, FLASH), self._add(A, A, B)
        self._apply(subject, C, A, B)
        self._store(D)

    def _after_a_slow_load_of_its_own_register(self, subject):
        self._load(C, FLASH)
        self._apply(subject, C, A, B)

    def _after_a_store(self, subject):
        self._store(A, advance=False)
        self._apply(subject, C, A, B)
        self._lines.append("addi a1, a1, 4")

    def _after_a_long_instruction(self, subject):
        if "m" in self._core.features:
            a, b = self._x[A], self._x[B]
            self._lines.append(f"mulhu x{D}, x{A}, x{B}")
            self._x[D] = a * b >> 32
            self._apply(subject, C, A, B)
            self._lines.append(f"divu x{D}, x{D}, x{C}")
            self._x[D] = self._x[D] // self._x[C] if self._x[C] else ONES
            self._apply(subject, C, B, D)

    def _after_another_that_it_needs(self, subject):
        self._load(A, FLASH)
        self._apply(self._random.choice(self._pool), D, A, B)
        self._apply(subject, C, D, D)
        self._apply(subject, C, A, C)

    def _after_another_behind_a_slow_load(self, subject):
        self._load(D, FLASH)
        self._apply(self._random.choice(self._pool), 0, A, B)
        self._apply(subject, C, B, A)
        self._apply(self._random.choice(self._pool), B, A, 0)

    def _after_a_branch_that_skips_it(self, subject):
        self._load(D, FLASH)
        skipped = f".insn 4, {encode(subject[1], d=C, s=A, t=B):#x}"
        self._lines += [
            f"beq x{A}, x{A}, 1f",
            skipped,
            "1: j 1f",
            skipped,
            f"1: bne x{A}, x{A}, 1b",
        ]
        self._apply(subject, C, A, B)

    def _after_a_fence_and_a_counter(self, subject):
        self._lines += ["fence", "csrr t1, mcycle" if self._core.id != "picorv32" else "rdcycle t1"]
        self._apply(subject, C, A, B)

    def _before_loads_and_a_store(self, subject):
        for base in (RAM, FLASH):
            self._apply(subject, C, A, B)
            self._load(A, base), self._store(A)

    def _before_a_sum_and_a_branch_on_it(self, subject):
        self._apply(subject, D, A, B)
        self._add(C, D, A)
        self._apply(subject, D, C, B)
        self._lines += [f"beq x{D}, x{D}, 1f", "ebreak", "1:"]
        self._store(D)

    def _load(self, register, base):
        index = self._random.randrange(WORDS)
        self._lines.append(f"lw x{register}, {4 * index}({base})")
        self._x[register] = self._words[index]

    def _add(self, d, s, t):
        self._lines.append(f"add x{d}, x{s}, x{t}")
        self._x[d] = self._x[s] + self._x[t] & ONES

    def _store(self, register, advance=True):
        self._lines += [f"sw x{register}, 0(a1)", *["addi a1, a1, 4"] * advance]
        self.expected.append(self._x[register])
        self.places.append(self._place)

    def _apply(self, subject, d, s, t, r=None):
        mnemonic, instruction, model = subject
        d, x = d & ~instruction.pair, self._x
        r = self._random.choice((A, B, C, D)) if r is None else r
        values = [x[s] * bool(instruction.bits("s")), x[t] * bool(instruction.bits("t"))]
        if instruction.bits("r"):
            values.append(x[r])
        elif instruction.reads_destination:
            values.append(x[d] | (x[d + 1] << 32 if instruction.pair and d else 0))
        legalise = model.get("legal_operands", lambda _, *operands: operands)
        if (legal := [*legalise(mnemonic, *values)]) != values:
            # Through memory, so that the instruction still comes straight after a load.
            if legal[2:] != values[2:]:
                d = r = C
                x[C], x[D] = legal[2] & ONES, legal[2] >> 32
                self._lines += [f"li x{C}, {x[C]}", f"li x{D}, {x[D]}"]
            values, (s, t) = legal, (6, 7)
            self._lines += [f"li t1, {legal[0]}", f"li t2, {legal[1]}"]
            self._lines += ["sw t2, -4(sp)", "lw t2, -4(sp)"]
        imm = self._random.choice(instruction.immediate_values)
        result = self._emit(subject, values, imm, d=d, s=s, t=t, r=r)
        if d and instruction.has_destination:
            x[d] = result & ONES
            if instruction.pair:
                x[d + 1] = result >> 32

    def _emit(self, subject, values, imm, **registers):
        mnemonic, instruction, model = subject
        word = encode(instruction, imm, **registers)
        self._lines.append(f".insn 4, {word:#x}")
        self.executions[self._decoder.decode(word, self._extensions)[1]] += 1
        return model[mnemonic.replace(".", "_")](*values, imm)
