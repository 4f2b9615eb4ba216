"""The causes behind a trap, in the terms of whoever wrote the program."""

import re
import tempfile
from functools import lru_cache
from pathlib import Path

from isebench.catalog.manifests.core import Core
from isebench_worker.build.elf import Image
from isebench_worker.runner.process import call
from isebench_worker.runner.tools import CROSS

RAM = range(0x10_0000, 0x30_0000)
"""As in rtl/sim/bus.h: that of Ibex's simple system, and a second MiB."""

# What follows rv32i or rv64i in an ISA string, and its name. The first to have a word names it.
_SETS = {
    "c_zicsr_zifencei": "",
    "m": "the M extension",
    "a": "the A extension, for atomics",
    "fc": "the F extension, for floating point",
    "fdc": "the D extension, for floating point",
    "fdq": "the Q extension, for floating point",
    "fd_zfh": "Zfh, for floating point",
    "fdv": "the V extension, for vectors",
    **{f"_z{name}": f"Z{name}" for name in ("ba", "bb", "bc", "bs", "bkb", "bkx", "icbom")},
    **{f"_z{name}": f"Z{name}" for name in ("kne", "knd", "knh", "ksed", "ksh")},
}
_ROW = re.compile(r"^ *[0-9a-f]+:\t[0-9a-f ]+\t(\S+)\t?([^#<\n]*)", re.MULTILINE)
_CUSTOM_OPCODES = (0x0B, 0x2B, 0x5B, 0x7B)
_SYSTEM = 0x73


def about_instruction(word: int, core: Core) -> tuple[str, str]:
    """For a word that no manifest lists: what it is, and what to do."""
    rebuild = f"Build with -march={core.firmware.march} -mabi={core.firmware.mabi}."
    if word & 0x7F in _CUSTOM_OPCODES:
        return "a custom one that no extension has", "If it is a plug-in's, load and enable that."
    if word in (0, 0xFFFF, 0xFFFF_FFFF) or not (found := _decode(word, core.xlen)):
        return "which is none of RISC-V's", "The program may have run into data or empty memory."
    text, extension = found
    if extension:
        return f"`{text}` of {extension}, which {core.name} lacks", rebuild
    if word & 0x7F == _SYSTEM:
        lacks = "such register, or cannot write to it" if word >> 12 & 7 else "such instruction"
        return f"`{text}`", f"{core.name} has no {lacks}."
    if "32-registers" not in core.features:
        return f"`{text}`, but {core.name} has only the registers x0 to x15", rebuild
    return f"`{text}`, which {core.name} lacks", rebuild


@lru_cache(maxsize=64)
def _decode(word: int, xlen: int) -> tuple[str, str] | None:
    """The word as assembly, and the extension that has it. objdump decodes by the stated ISA."""
    size = 4 if word & 3 == 3 else 2
    if word & 0x1F == 0x1F or word >> 8 * size:
        return None
    source = "".join(f".option arch, rv{xlen}i{isa}\n.insn {size}, {word:#x}\n" for isa in _SETS)
    with tempfile.TemporaryDirectory(prefix="isebench-word-") as folder:
        Path(folder, "word.s").write_text(source)
        call([f"{CROSS}as", f"-march=rv{xlen}ic", "word.s", "-o", "word.o"], Path(folder))
        rows = _ROW.findall(call([f"{CROSS}objdump", "--disassemble", "word.o"], Path(folder)))
    readings = zip(rows, _SETS.values(), strict=False)
    return next(((" ".join(r).strip(), name) for r, name in readings if r[0][0] != "."), None)


def stack_overrun(image: Image, lowest: int, highest: int) -> str | None:
    """What the stack ran into, given the range of the stack pointer. None if it kept clear."""
    if not RAM.start // 2 < lowest <= RAM.stop:
        return f"The stack pointer was outside RAM, at {lowest:#x}. Does the start-up code set it?"
    grew = f"The stack grew down to {lowest:#x}"
    fix = "Give it more room in the linker script, or look for runaway recursion."
    for section in image.sections:
        if not section.is_writable and lowest < section.end and section.address < highest:
            what = "code" if section.is_code else "constants"
            return f"{grew}, into the {what} ({section.name} ends at {section.end:#x}). {fix}"
    if lowest < RAM.start:
        return f"{grew}, below the start of RAM. {fix}"
    # A stack may itself be a variable, and then starts within it.
    variables = (s for s in image.symbols if s.size and lowest < s.address + s.size < highest)
    if nearest := max(variables, key=lambda symbol: symbol.address, default=None):
        return f"{grew}, into the variable {nearest.name}. {fix}"
    return None
