"""Disassembles firmware. Each instruction gets the name of its counter, and its source line."""

import re
from collections.abc import Collection
from functools import cache
from os.path import normpath
from pathlib import Path

from isebench.catalog.catalog import PlatformCatalog
from isebench.figures.profile import LineTable
from isebench_worker.build.elf import Image
from isebench_worker.runner.process import call, run_process
from isebench_worker.runner.tools import CROSS

_REGISTERS = (
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{n}" for n in range(8)),
    *(f"s{n}" for n in range(2, 12)),
    *(f"t{n}" for n in range(3, 7)),
)
_WORD = re.compile(r"^( *[0-9a-f]+:\t([0-9a-f]{8}) *\t).*$", re.MULTILINE)
_ADDRESS = re.compile(r"^ *([0-9a-f]+):\t", re.MULTILINE)
_ROW = re.compile(
    r"^(?:0x([0-9a-f]+)|(.+):([1-9][0-9]*)(?: \(discriminator [0-9]+\))?)$", re.MULTILINE
)
"""An address, or one of its places."""


def disassemble(elf: Path, catalog: PlatformCatalog, enabled: Collection[str] = ()) -> str:
    """objdump knows no custom instruction, and shows some ratified ones by an alias."""
    text = call([f"{CROSS}objdump", "--disassemble", elf.name], elf.parent)
    return _WORD.sub(lambda row: _named(row, catalog, enabled), text)


def source_lines(elf: Path, disassembly: str) -> LineTable:
    """From the program's DWARF, for each instruction that this knows."""
    command = [f"{CROSS}addr2line", "--addresses", "--inlines", f"--exe={elf.name}"]
    addresses = "".join(f"{address}\n" for address in _ADDRESS.findall(disassembly))
    printed = run_process(command, "addr2line", cwd=elf.parent, stdin=addresses.encode()).output
    table: dict[str, list[tuple[str, int]]] = {}
    address = ""
    plain = cache(normpath)  # There are few files, and thousands of rows.
    for start, path, line in _ROW.findall(printed.decode(errors="replace")):
        if start:
            address = f"{int(start, 16):x}"
        else:
            table.setdefault(address, []).append((plain(path), int(line)))
    return table


def _named(row: re.Match[str], catalog: PlatformCatalog, enabled: Collection[str]) -> str:
    word = int(row[2], 16)
    if (found := catalog.decoder.decode(word, enabled)) is None:
        return row[0]
    extension, mnemonic = found
    operands = []
    for letter in "dstri":
        if mask := extension.instructions[mnemonic].bits(letter):
            value = (word & mask) // (mask & -mask)
            operands.append(str(value) if letter == "i" else _REGISTERS[value])
    return f"{row[1]}{mnemonic}\t{','.join(operands)}"


def by_function(disassembly: str, image: Image, only: Collection[str] | None = None) -> str:
    """With a heading wherever the profile's function changes, and none at a label inside one."""
    rows, current = [], ""
    for row in disassembly.splitlines():
        if found := _ADDRESS.match(row):
            address = int(found[1], 16)
            name = image.function_name(address)
            if only is None or name in only:
                heading = ["", f"{address:0{image.xlen // 4}x} <{name}>:"]
                rows += [*heading, row] if name != current else [row]
            current = name
    return "".join(f"{row}\n" for row in rows)
