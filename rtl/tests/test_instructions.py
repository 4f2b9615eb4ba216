"""Every instruction of every extension: its result, its cycles, and that all else traps."""

import itertools
import random
import runpy
import struct
import subprocess
from functools import cache

import pytest

from isebench import resources
from isebench.domain.catalog import default_catalog
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.tools import GCC

CATALOG = default_catalog()
INSTRUCTIONS = list(CATALOG.instructions())
EVERY_EXTENSION = list(CATALOG.extensions)
EDGES = [0, 1, 31, 32, 0x80, 0xFF, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, 0x5555_5555, 0xFFFF_FFFF]
REGISTERS = {"d": 15, "s": 13, "t": 14}  # a5, a3, a4


def each_instruction(keep=lambda extension: True):
    chosen = [entry for entry in INSTRUCTIONS if keep(entry[0])]
    names = [f"{extension.id}-{mnemonic}" for extension, mnemonic, _ in chosen]
    return pytest.mark.parametrize(("extension", "mnemonic", "instruction"), chosen, ids=names)


def encode(instruction, imm=0, **registers):
    word = instruction.match
    for letter, value in (REGISTERS | registers | {"i": imm}).items():
        mask = instruction.bits(letter)
        word |= value * (mask & -mask)
    return word


def immediates(instruction):
    return range(2 ** instruction.bits("i").bit_count())


@cache
def operands():
    """Pairs of edges, every byte value in every lane, every single bit, and random words."""
    rng = random.Random(1)
    pairs = list(itertools.product(EDGES, repeat=2))
    pairs += [(rng.getrandbits(32), byte * 0x01010101) for byte in range(256)]
    pairs += [pair for bit in range(32) for pair in ((1 << bit, 0), (0, 1 << bit))]
    return pairs + [(rng.getrandbits(32), rng.getrandbits(32)) for _ in range(300)]


def sweep(lines):
    """A body that applies each line to each pair of operands, straight after their loads."""
    steps = "".join(
        f"lw a3, 0(a0)\nlw a4, 4(a0)\n{x}\nsw a5, 0(a1)\naddi a1, a1, 4\n" for x in lines
    )
    return f"li t0, {len(operands())}\n1:\n{steps}addi a0, a0, 8\naddi t0, t0, -1\nbnez t0, 1b\nret"


def on_rtl(execute, extension, instruction, pairs):
    lines = [f".insn 4, {encode(instruction, imm):#x}" for imm in immediates(instruction)]
    data = b"".join(struct.pack("<II", *pair) for pair in pairs)
    size = 4 * len(lines) * len(pairs)
    output = execute(sweep(lines), extensions=[extension.id], data=data, output_bytes=size).output
    return [word for (word,) in struct.iter_unpack("<I", output)]


def on_qemu(folder, extension, mnemonic, instruction):
    """By mnemonic, so that the assembler checks the manifest's encoding too."""
    registers = ", ".join(f"x{n}" for letter, n in REGISTERS.items() if instruction.bits(letter))
    suffixes = [f", {imm}" for imm in immediates(instruction)] if instruction.bits("i") else [""]
    size = 4 * len(suffixes) * len(operands())
    (folder / "main.S").write_text(f"""
        .globl _start
        _start: la a0, in; la a1, out; call subject
        li a0, 1; la a1, out; li a2, {size}; li a7, 64; ecall  # write
        li a0, 0; li a7, 93; ecall                             # exit
        subject: {sweep([f"{mnemonic} {registers}{suffix}" for suffix in suffixes])}
        .data
        in: .word {", ".join(str(word) for pair in operands() for word in pair)}
        out: .skip {size}
    """)
    target = [f"-march=rv32im_{extension.id}", "-mabi=ilp32", "-mno-relax", "-nostdlib"]
    subprocess.run([GCC, *target, "main.S", "-o", "main"], cwd=folder, check=True)
    emulator = ["qemu-riscv32", "-cpu", f"rv32,{extension.id}=true", "main"]
    output = subprocess.run(emulator, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    return [word for (word,) in struct.iter_unpack("<I", output)]


@each_instruction(lambda extension: extension.ratified)
def test_matches_qemu(execute, tmp_path, extension, mnemonic, instruction):
    expected = on_qemu(tmp_path, extension, mnemonic, instruction)
    assert len(expected) >= len(operands())
    assert on_rtl(execute, extension, instruction, operands()) == expected


@each_instruction()
def test_matches_its_reference_model(execute, extension, mnemonic, instruction):
    folder = CATALOG.extensions[CATALOG.instruction_set(extension.id)].folder
    module = runpy.run_path(resources.ROOT / folder / "model.py")
    model, legalise = module[mnemonic.replace(".", "_")], module.get("legal_operands")
    pairs = [legalise(mnemonic, *pair) if legalise else pair for pair in operands()]
    expected = [model(a, b, imm) for a, b in pairs for imm in immediates(instruction)]
    assert on_rtl(execute, extension, instruction, pairs) == expected


@each_instruction()
def test_takes_its_stated_cycles_back_to_back(execute, extension, mnemonic, instruction):
    dependent = f".insn 4, {encode(instruction, d=13):#x}\n"
    run = execute(dependent * 10 + "ret", extensions=[extension.id])
    assert run.cycles == 10 * instruction.cycles + 2
    assert run.counters[mnemonic] == 10
    assert f"\t{mnemonic}\ta3,a3" in run.firmware.files["disassembly.txt"].decode()


@each_instruction()
def test_traps_when_only_the_other_units_are_enabled(execute, extension, mnemonic, instruction):
    own = CATALOG.instruction_set(extension.id)
    others = [name for name in EVERY_EXTENSION if CATALOG.instruction_set(name) != own]
    message = rf"subject\+0x0 .*illegal instruction .*{mnemonic} of .*, which is not enabled"
    with pytest.raises(RunError, match=message):
        execute(f".insn 4, {encode(instruction):#x}\nret", extensions=others, assemble_for=())


def is_rv32im(word):
    opcode, funct3, funct7 = word & 0x7F, word >> 12 & 7, word >> 25
    if opcode == 0x33:
        return funct7 in (0, 1) or (funct7 == 0x20 and funct3 in (0, 5))
    return opcode == 0x13 and (funct3 not in (1, 5) or funct7 == 0 or (funct7, funct3) == (0x20, 5))


def test_every_unassigned_neighbour_of_an_instruction_traps(execute):
    neighbours = {
        encode(instruction) ^ 1 << bit
        for _, _, instruction in INSTRUCTIONS
        for bit in range(12, 32)
        if instruction.mask >> bit & 1
    }
    opcodes = (0x0B, 0x13, 0x2B, 0x33, 0x3B, 0x5B, 0x7B)
    neighbours |= {encode(i) & ~0x7F | opcode for _, _, i in INSTRUCTIONS for opcode in opcodes}
    unassigned = sorted(w for w in neighbours if not is_rv32im(w) and not CATALOG.decode(w))
    assert len(unassigned) > 300
    for word in unassigned:
        # The word is in the input buffer, so that one program serves them all.
        code = struct.pack("<II", word, 0x0000_8067)
        with pytest.raises(RunError, match=f"illegal instruction {word:#010x}\\.$"):
            execute("jr a0", extensions=EVERY_EXTENSION, data=code)
