"""Finds the functions of assembly that has labels, but no `.type` or no `.size`."""

import re
import struct
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace

from isebench_worker.build.elf import Image, Symbol

_ROW = re.compile(r"^ *([0-9a-f]+):\t[0-9a-f]+ *\t(\S+)(?:\t(.*))?$", re.MULTILINE)
_TARGET = re.compile(r"\b([0-9a-f]+) <")
_CALLS = ("jal", "jalr")
_LEAVES = ("j", "jr", "ret", "mret")
# They pad the space before an aligned label.
_PADDING = ("nop", "unimp", ".2byte", ".short", ".word", ".insn")
_FUNCTION = 2
# Where st_info and st_size lie in a symbol's record, and the latter's format.
_RECORD = {32: (12, 8, "<I"), 64: (4, 16, "<Q")}


def loose_labels(image: Image) -> list[Symbol]:
    """Those in code that no function of a stated size covers."""
    return [s for s in image.symbols if s.is_label and not image.function_at(s.address)]


def with_functions(
    data: bytes, image: Image, disassembly: str, wanted: Collection[str] = ()
) -> tuple[bytes, Image]:
    """The file and its image, in which each label that starts a function has a type and a size.

    No loaded byte changes. A label that is `wanted` starts a function wherever it lies.
    """
    sizes = _function_sizes(image, disassembly, wanted)
    patched, (info_at, size_at, size_format) = bytearray(data), _RECORD[image.xlen]
    for symbol, size in sizes.items():
        patched[symbol.offset + info_at] = patched[symbol.offset + info_at] & 0xF0 | _FUNCTION
        struct.pack_into(size_format, patched, symbol.offset + size_at, size)
    symbols = [
        replace(s, size=sizes[s], is_function=True, is_label=False) if s in sizes else s
        for s in image.symbols
    ]
    return bytes(patched), replace(image, symbols=symbols)


def _function_sizes(image: Image, disassembly: str, wanted: Collection[str]) -> dict[Symbol, int]:
    """Each reaches to the next function or table, or to the end of its section."""
    labels = loose_labels(image)
    called, jumped_to, after_leaving = _flow(disassembly, {label.address for label in labels})
    sized = [s for s in image.symbols if s.size and not s.is_label]
    openings = sorted({*(s.address for s in image.sections), *(s.address + s.size for s in sized)})
    starts: dict[int, Symbol] = {}
    opened = set()

    def preference(label: Symbol) -> tuple[object, ...]:
        """Of several at one address, such as a linker script's `_stext` and the code's own."""
        is_named = label.name in wanted or label.is_function
        return label.address, not is_named, label.name.startswith("_"), not label.is_global

    for label in sorted(labels, key=preference):
        address = label.address
        stretch = bisect_right(openings, address)
        is_declared = label.is_global or label.is_function or label.size or label.name in wanted
        stands_apart = address in after_leaving and address not in jumped_to
        if is_declared or address in called or stands_apart or stretch not in opened:
            starts.setdefault(address, label)
        opened.add(stretch)
    ends = sorted({*starts, *(s.address for s in sized), *(s.end for s in image.sections)})
    return {
        label: label.size or ends[bisect_right(ends, address)] - address
        for address, label in starts.items()
    }


def _flow(disassembly: str, labelled: Collection[int]) -> tuple[set[int], set[int], set[int]]:
    """The addresses that are called, that are branched or jumped to, and that none falls into."""
    called, jumped_to, after_leaving = set(), set(), set()
    has_left = False
    for row in _ROW.finditer(disassembly):
        address, mnemonic = int(row[1], 16), row[2]
        if has_left:
            after_leaving.add(address)
        is_padding = mnemonic in _PADDING and address not in labelled
        has_left = mnemonic in _LEAVES or (has_left and is_padding)
        if target := _TARGET.search(row[3] or ""):
            if mnemonic in _CALLS:
                called.add(int(target[1], 16))
            elif mnemonic == "j" or mnemonic.startswith("b"):
                jumped_to.add(int(target[1], 16))
    return called, jumped_to, after_leaving
