"""Every instruction of every extension: its result, its cycles, and that all else traps.

The units are the same on all cores of a width, so only TEST_ALL takes more than one of each.
cores/test_ports.py has every instruction on every 32-bit core.
"""

import itertools
import random
import runpy
import struct
import subprocess
from functools import cache

import pytest

from isebench import resources
from isebench.catalog.catalog import default_catalog
from isebench_worker.plugins.exercise import Exerciser, clearing, encode, port_cycles, with_third
from isebench_worker.plugins.unit_checks import UnitChecks
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.tools import GCC
from tools.depth import TEST_ALL

CATALOG = default_catalog()
EDGES = [0, 1, 31, 32, 0x80, 0xFF, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, 0x5555_5555, 0xFFFF_FFFF]
WIDE_EDGES = [63, 64, 2**32, 2**63, 2**64 - 1]
REGISTERS = {"d": 15, "s": 13, "t": 14}  # a5, a3, a4
# A register's load, its store, and its letter for `struct`.
ACCESS = {32: ("lw", "sw", "I"), 64: ("ld", "sd", "Q")}
ABI = {32: "ilp32", 64: "lp64"}
# On a slow core, an instruction with many immediates gets fewer operands.
MAX_SLOW_RESULTS = 2500

CORES = [core for core in CATALOG.cores.values() if TEST_ALL or core.id in ("ibex", "cva6")]

each_core = pytest.mark.parametrize("core", CORES, ids=[core.id for core in CORES])


def each_instruction(keep=lambda extension, instruction: True):
    chosen = [
        pytest.param(
            core, extension, mnemonic, instruction, id=f"{core.id}-{extension.id}-{mnemonic}"
        )
        for core in CORES
        for extension, mnemonic, instruction in CATALOG.on(core.id).decoder.instructions()
        if keep(extension, instruction)
    ]
    return pytest.mark.parametrize(("core", "extension", "mnemonic", "instruction"), chosen)


def immediates(instruction):
    return range(instruction.immediates or 2 ** instruction.bits("i").bit_count())


@cache
def all_operands(xlen):
    """Pairs of edges, every byte value in every lane, every single bit, and random words."""
    rng = random.Random(1)
    pairs = list(itertools.product(EDGES + WIDE_EDGES * (xlen == 64), repeat=2))
    repeated = [byte * (2**xlen // 255) for byte in range(256)]
    pairs += [(rng.getrandbits(xlen), word) for word in repeated]
    if xlen == 64:
        # The 64-bit AES instructions take bytes from both registers.
        pairs += [(word, rng.getrandbits(xlen)) for word in repeated]
    pairs += [pair for bit in range(xlen) for pair in ((1 << bit, 0), (0, 1 << bit))]
    return pairs + [(rng.getrandbits(xlen), rng.getrandbits(xlen)) for _ in range(300)]


def operands(core, instruction):
    pairs = all_operands(core.xlen)
    count = MAX_SLOW_RESULTS // len(immediates(instruction)) if core.slow else len(pairs)
    return random.Random(2).sample(pairs, count) if count < len(pairs) else pairs


def sweep(core, lines, count):
    """A body that applies each line to `count` pairs of operands, straight after their loads."""
    (load, store, _), size = ACCESS[core.xlen], core.xlen // 8
    steps = "".join(
        f"{load} a3, 0(a0)\n{load} a4, {size}(a0)\n{x}\n{store} a5, 0(a1)\naddi a1, a1, {size}\n"
        for x in lines
    )
    return f"li t0, {count}\n1:\n{steps}addi a0, a0, {2 * size}\naddi t0, t0, -1\nbnez t0, 1b\nret"


def packed(core, pairs):
    return b"".join(struct.pack(f"<2{ACCESS[core.xlen][2]}", *pair) for pair in pairs)


def unpacked(core, data):
    return [word for (word,) in struct.iter_unpack(f"<{ACCESS[core.xlen][2]}", data)]


def on_rtl(execute, core, extensions, lines, pairs):
    run = execute(
        sweep(core, lines, len(pairs)),
        core=core.id,
        extensions=extensions,
        data=packed(core, pairs),
        output_bytes=core.xlen // 8 * len(lines) * len(pairs),
    )
    return unpacked(core, run.output)


def on_qemu(folder, core, extensions, lines, pairs):
    size = core.xlen // 8 * len(lines) * len(pairs)
    (folder / "in.bin").write_bytes(packed(core, pairs))
    (folder / "main.S").write_text(f"""
        .globl _start
        _start: la a0, in; la a1, out; call subject
        li a0, 1; la a1, out; li a2, {size}; li a7, 64; ecall  # write
        li a0, 0; li a7, 93; ecall                             # exit
        subject: {sweep(core, lines, len(pairs))}
        .data
        .balign 8
        in: .incbin "in.bin"
        out: .skip {size}
    """)
    march = "_".join([f"rv{core.xlen}im", *extensions])
    target = [f"-march={march}", f"-mabi={ABI[core.xlen]}", "-mno-relax", "-nostdlib"]
    subprocess.run([GCC, *target, "main.S", "-o", "main"], cwd=folder, check=True)
    cpu = ",".join([f"rv{core.xlen}", *(f"{name}=true" for name in extensions)])
    emulator = [f"qemu-riscv{core.xlen}", "-cpu", cpu, "main"]
    output = subprocess.run(emulator, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    assert len(output) == size
    return unpacked(core, output)


def encoded_lines(instruction):
    return [f".insn 4, {encode(instruction, imm):#x}" for imm in immediates(instruction)]


@each_instruction(lambda extension, _: extension.ratified)
def test_matches_qemu(execute, tmp_path, core, extension, mnemonic, instruction):
    """QEMU gets it by mnemonic, so that the assembler checks the manifest's encoding too."""
    registers = ", ".join(f"x{n}" for letter, n in REGISTERS.items() if instruction.bits(letter))
    suffixes = [f", {imm}" for imm in immediates(instruction)] if instruction.bits("i") else [""]
    lines = [f"{mnemonic} {registers}{suffix}" for suffix in suffixes]
    pairs = operands(core, instruction)
    expected = on_qemu(tmp_path, core, [extension.id], lines, pairs)
    assert on_rtl(execute, core, [extension.id], encoded_lines(instruction), pairs) == expected


@pytest.mark.parametrize("core", CATALOG.cores.values(), ids=list(CATALOG.cores))
def test_the_base_arithmetic_matches_qemu(execute, tmp_path, core):
    names = "add sub sll srl sra slt sltu"
    if "m" in core.features:
        names += " mul mulh mulhu mulhsu div divu rem remu"
    if core.xlen == 64:
        names += " addw subw sllw srlw sraw mulw divw divuw remw remuw"
    lines = [f"{name} a5, a3, a4" for name in names.split()]
    pairs = all_operands(core.xlen)[::-5]
    assert on_rtl(execute, core, [], lines, pairs) == on_qemu(tmp_path, core, [], lines, pairs)


@each_instruction(lambda _, instruction: instruction.has_destination)
def test_matches_its_reference_model(bench, core, extension, mnemonic, instruction):
    catalog = CATALOG.on(core.id)
    folder = catalog.extensions[catalog.hardware.instruction_set(extension.id)].folder
    module = runpy.run_path(resources.ROOT / folder / "model.py")
    model, legalise = module[mnemonic.replace(".", "_")], module.get("legal_operands")
    for name, zeros, imm in clearing(extension):
        module[name.replace(".", "_")](*zeros, imm)
    cases = with_third(instruction, operands(core, instruction), core.xlen)
    cases = [legalise(mnemonic, *case) if legalise else case for case in cases]
    expected = [model(*case, imm) for case in cases for imm in immediates(instruction)]
    unit = Exerciser(bench.models[core.id], [extension.id], extension)
    words = [encode(instruction, imm) for imm in immediates(instruction)]
    assert unit.results(words, cases, instruction) == expected


@pytest.mark.parametrize(
    ("core", "extension"),
    [
        (core.id, extension.id)
        for core in CORES
        for extension in CATALOG.on(core.id).extensions.values()
        if extension.state_bits or (TEST_ALL and extension.stateful)
    ],
)
def test_matches_its_model_in_random_sequences(bench, core, extension):
    model = bench.models[core]
    assert UnitChecks(model, model.catalog.extensions[extension]).in_sequences().startswith("equal")


@each_instruction()
def test_takes_its_stated_cycles_back_to_back(
    execute, bench, core, extension, mnemonic, instruction
):
    # Each needs the result of the one before. Three registers take turns, since a core may wait
    # before it writes one again.
    turn = "".join(
        f".insn 4, {encode(instruction, d=d, s=s, t=s, r=s):#x}\n"
        for d, s in ((12, 6), (14, 12), (6, 14))
    )
    start = "\n".join(Exerciser(bench.models[core.id], [], extension).clearing_lines())
    short, long = (
        execute(
            f".option norvc\n{start}\n{turn * turns}ret", core=core.id, extensions=[extension.id]
        )
        for turns in (2, 6)
    )
    assert long.cycles - short.cycles == 12 * (instruction.cycles + port_cycles(instruction, core))
    assert long.counters[mnemonic] == 18 + extension.cleared_by.count(mnemonic)
    shown = ",".join("a2" if c == "d" else "t1" for c in "dstr" if instruction.bits(c))
    assert f"\t{mnemonic}\t{shown}" in long.firmware.files["disassembly.txt"].decode()


@each_instruction()
def test_traps_when_only_the_other_units_are_enabled(
    execute, core, extension, mnemonic, instruction
):
    word = encode(instruction)
    others = [
        other.id
        for other in CATALOG.on(core.id).extensions.values()
        if not any(word & i.mask == i.match for i in other.instructions.values())
    ]
    message = rf"subject\+0x0 .*illegal instruction .*{mnemonic} of .*, which is not enabled"
    with pytest.raises(RunError, match=message):
        execute(f".insn 4, {word:#x}\nret", core=core.id, extensions=others, assemble_for=())


def is_base(word, xlen):
    """Whether it is arithmetic of the I and M extensions."""
    opcode, funct3, funct7 = word & 0x7F, word >> 12 & 7, word >> 25
    if opcode in (0x1B, 0x3B) and (xlen == 32 or funct3 in (2, 3)):
        return False
    subtracts = funct7 == 0x20 and funct3 in (0, 5)
    if opcode == 0x33:
        return funct7 in (0, 1) or subtracts
    if opcode == 0x3B:
        return subtracts or (funct7 == 0 and funct3 in (0, 1, 5)) or (funct7 == 1 and funct3 != 1)
    if opcode in (0x13, 0x1B) and funct3 in (1, 5):
        above_the_amount = funct7 & ~1 if (opcode, xlen) == (0x13, 64) else funct7
        return above_the_amount == 0 or (above_the_amount, funct3) == (0x20, 5)
    return opcode == 0x13 or (opcode, funct3) == (0x1B, 0)


def is_assigned(catalog, word):
    for _, _, instruction in catalog.decoder.instructions():
        if word & instruction.mask == instruction.match:
            mask = instruction.bits("i")
            if not mask or (word & mask) // (mask & -mask) in immediates(instruction):
                return True
    return False


@each_core
def test_every_unassigned_neighbour_of_an_instruction_traps(execute, core):
    catalog = CATALOG.on(core.id)
    instructions = [instruction for _, _, instruction in catalog.decoder.instructions()]
    neighbours = {
        encode(i) ^ 1 << bit for i in instructions for bit in range(12, 32) if i.mask >> bit & 1
    }
    opcodes = (0x0B, 0x13, 0x1B, 0x2B, 0x33, 0x3B, 0x5B, 0x7B)
    neighbours |= {encode(i) & ~0x7F | opcode for i in instructions for opcode in opcodes}
    neighbours |= {
        encode(i, imm) for i in instructions for imm in range(2 ** i.bits("i").bit_count())
    }
    unassigned = [
        w for w in neighbours if not is_base(w, core.xlen) and not is_assigned(catalog, w)
    ]
    assert len(unassigned) > 300
    for word in sorted(unassigned):
        # The word is in the input buffer, so that one program serves them all.
        code = struct.pack("<II", word, 0x0000_8067)
        with pytest.raises(RunError, match=f"illegal instruction {word:#010x}"):
            execute("jr a0", core=core.id, extensions=list(catalog.extensions), data=code)


def test_cva6_executes_no_encoding_that_it_does_not_have(execute):
    """Every function code of every opcode that has one. A handler notes each trap and goes on."""
    opcodes = (0x13, 0x1B, 0x33, 0x3B, 0x2F, 0x53)
    fields = [
        (f7 << 25 | f3 << 12, opcode) for f7 in range(128) for f3 in range(8) for opcode in opcodes
    ]
    # Loads, stores, branches and jalr that have no such width or condition, and floating point.
    fields += [(7 << 12, 0x03), *((f3 << 12, 0x23) for f3 in range(4, 8))]
    fields += [(2 << 12, 0x63), (3 << 12, 0x63), *((f3 << 12, 0x67) for f3 in range(1, 8))]
    fields += [(f3 << 12, opcode) for f3 in range(8) for opcode in (0x07, 0x27, 0x43, 0x4F, 0x57)]
    words = [code | 14 << 20 | 13 << 15 | 15 << 7 | opcode for code, opcode in fields]
    listing = "".join(f".word {word}\n" for word in words)
    run = execute(
        f"""
        .option norvc
        la t0, handler; csrrw t0, mtvec, t0
        {listing}
        csrw mtvec, t0; ret
        .balign 4
        handler: csrr t1, mtval; sw t1, 0(a1); addi a1, a1, 4
        csrr t1, mepc; addi t1, t1, 4; csrw mepc, t1; mret
        """,
        core="cva6",
        output_bytes=4 * len(words),
    )
    expected = [word for word in words if not is_base(word, 64)]
    trapped = [word for (word,) in struct.iter_unpack("<I", run.output) if word != 0xA5A5_A5A5]
    assert trapped == expected
