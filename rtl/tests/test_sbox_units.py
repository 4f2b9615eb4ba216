"""The AES and SM4 units: every S-box input, the shared and encrypt-only forms, and the headers."""

import re
import runpy
import struct
import subprocess
from dataclasses import replace

import pytest

from isebench import resources
from isebench.catalog.catalog import default_catalog, load_catalog
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.tools import GCC

CATALOG = default_catalog()
VARIANTS = [f"xaesv{n}{size}" for n in (1, 2, 5) for size in ("", "-small")]
RATIFIED = ["zkne", "zknd", "zksed"]
SHARED = ["zknd+zkne", "zknd+zksed", "zkne+zksed", "zknd+zkne+zksed"]
DECRYPTING = re.compile(r"dec|\.d|aes\d\dd")
REGISTERS = {"d": 15, "s": 13, "t": 14}  # a5, a3, a4


def encode(instruction, imm=0):
    word = instruction.match
    for letter, value in (REGISTERS | {"i": imm}).items():
        mask = instruction.bits(letter)
        word |= value * (mask & -mask)
    return word


def instructions(view, unit):
    """Each one's mnemonic, manifest entry and model."""
    for name in unit.split("+"):
        extension = view.extensions[name]
        folder = resources.ROOT / view.extensions[view.hardware.instruction_set(name)].folder
        models = runpy.run_path(folder / "model.py")
        for mnemonic, instruction in extension.instructions.items():
            yield mnemonic, instruction, models[mnemonic.replace(".", "_")]


def assert_matches_models(execute, model, unit, chosen):
    """Every lane of both operands takes every byte value, and no two lanes are alike."""
    width = model.core.xlen // 8
    load, store, word = {4: ("lw", "sw", "I"), 8: ("ld", "sd", "Q")}[width]
    data = bytes((byte + 37 * lane) % 256 for byte in range(256) for lane in range(2 * width))
    cases = [(encode(i, imm), f, imm) for _, i, f in chosen for imm in i.immediate_values]
    steps = "".join(
        f".insn 4, {code:#x}\n{store} a5, 0(a1)\naddi a1, a1, {width}\n" for code, _, _ in cases
    )
    body = f"""li t0, 256
        1: {load} a3, 0(a0)\n{load} a4, {width}(a0)\n{steps}
        addi a0, a0, {2 * width}\naddi t0, t0, -1\nbnez t0, 1b\nret"""
    size = 256 * width * len(cases)
    run = execute(body, model=model, extensions=unit.split("+"), data=data, output_bytes=size)
    pairs = struct.iter_unpack(f"<2{word}", data)
    expected = [f(a, b, imm) for a, b in pairs for _, f, imm in cases]
    assert [result for (result,) in struct.iter_unpack(f"<{word}", run.output)] == expected


@pytest.mark.parametrize(
    ("core", "unit"),
    [("ibex", unit) for unit in (*VARIANTS, *SHARED, *RATIFIED, "zbb+zbkb")]
    + [("cva6", unit) for unit in (*RATIFIED, "zknd+zkne")],
)
def test_every_byte_in_every_lane(bench, execute, core, unit):
    view = CATALOG.on(core)
    assert [found.id for found in view.hardware.units(unit.split("+"))] == [unit]
    assert_matches_models(execute, bench.models[core], unit, instructions(view, unit))


@pytest.mark.parametrize("unit", [*VARIANTS, "zknd+zkne"])
def test_the_encrypt_only_form_encrypts_and_traps_on_the_rest(bench, execute, unit):
    path = CATALOG.hardware.every_unit[unit].sources[-1]
    source, count = re.subn(rb"(parameter int Decrypt *=) 1", rb"\1 0", CATALOG.sources[path])
    assert count == 1
    model = replace(bench.models["ibex"], catalog=load_catalog({**CATALOG.sources, path: source}))
    every = list(instructions(CATALOG, unit))
    left_out = [entry for entry in every if DECRYPTING.search(entry[0])]
    assert len(left_out) == len(every) // 2
    assert_matches_models(execute, model, unit, [e for e in every if e not in left_out])
    for _, instruction, _ in left_out:
        code = struct.pack("<II", encode(instruction), 0x0000_8067)  # then ret
        with pytest.raises(RunError, match="illegal instruction"):
            execute("jr a0", model=model, extensions=unit.split("+"), data=code)


@pytest.mark.parametrize("number", range(11, 16))
def test_a_reserved_round_number_traps(execute, number):
    word = encode(CATALOG.on("cva6").extensions["zkne"].instructions["aes64ks1i"], number)
    with pytest.raises(RunError, match=f"illegal instruction {word:#010x}"):
        execute(f".insn 4, {word:#x}\nret", core="cva6", extensions=["zknd", "zkne"])


def built(folder, view, name, suffix, text):
    """The mnemonics of the extension instructions in the object, in order."""
    extension = view.extensions[name]
    march = f"rv{extension.xlen}i" + f"_{name}" * extension.ratified
    (folder / f"use.{suffix}").write_text(f'#include "{name}.h"\n{text}\n')
    includes = [f"-I{resources.ROOT / path}" for path in (extension.folder, "firmware/runtime")]
    target = [f"-march={march}", f"-mabi={'ilp32' if extension.xlen == 32 else 'lp64'}"]
    flags = ["-ffreestanding", "-Wall", "-Wextra", "-Werror", "-O1", "-c"]
    subprocess.run([GCC, *target, *includes, *flags, f"use.{suffix}"], cwd=folder, check=True)
    objcopy = GCC.replace("gcc", "objcopy")
    subprocess.run([objcopy, "-Obinary", "-j.text", "use.o", "use.bin"], cwd=folder, check=True)
    words = struct.iter_unpack("<I", (folder / "use.bin").read_bytes())
    return [found[1] for (word,) in words if (found := view.decoder.decode(word, [name]))]


@pytest.mark.parametrize(
    ("xlen", "name"),
    [(32, f"xaesv{n}") for n in (1, 2, 5)]
    + [(xlen, name) for xlen in (32, 64) for name in RATIFIED],
)
def test_the_header_gives_each_instruction_under_its_name(tmp_path, xlen, name):
    view = CATALOG.by_xlen[xlen]
    extension = view.extensions[name]
    calls, macros = [], []
    for mnemonic, instruction in extension.instructions.items():
        operands = [
            x
            for letter, x in zip("sti", ("a3", "a4", "3"), strict=True)
            if instruction.bits(letter)
        ]
        function, listed = mnemonic.replace(".", "_"), ", ".join(operands)
        calls.append(f"a3 = a4 ^ {function}({listed});")
        macros.append(f"{function} a5, {listed}")
    source = f"long use(long a3, long a4) {{ {' '.join(calls)} return a3; }}"
    assert built(tmp_path, view, name, "c", source) == list(extension.instructions)
    assert built(tmp_path, view, name, "S", "\n".join(macros)) == list(extension.instructions)
