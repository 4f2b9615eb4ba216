"""What the pipeline needs to know of an ELF file: its symbols, sections and segments."""

import io
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any

from isebench.memo import remembered
from isebench_worker.runner.errors import RunError

_WRITABLE, _ALLOCATED, _EXECUTABLE = 1, 2, 4
# Functions within a function. Without a bound, each look-up could pass over all of a file's.
_MOST_NESTED = 16


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    is_function: bool
    is_global: bool = False
    is_label: bool = False
    """It lies in code, and lacks a function's type or size."""
    offset: int = 0
    """Of its record in the file."""


@dataclass(frozen=True)
class Section:
    name: str
    address: int
    size: int
    is_code: bool
    is_writable: bool
    is_stored: bool
    """False for one that only reserves memory, as .bss does."""

    @property
    def end(self) -> int:
        return self.address + self.size


@dataclass(frozen=True)
class Image:
    symbols: list[Symbol]
    section_sizes: dict[str, int]
    sections: list[Section] = field(default_factory=list)
    """Those that take memory, in order of address."""
    segments: list[tuple[int, int]] = field(default_factory=list)
    """The address and the size of each stretch that is loaded."""
    entry: int = 0
    xlen: int = 32

    def address_of(self, name: str) -> int:
        for symbol in self.symbols:
            if symbol.name == name:
                return symbol.address
        raise RunError(f"The firmware has no symbol {name}.")

    def function_name(self, address: int) -> str:
        function = self.function_at(address)
        return function.name if function else self._unnamed(address)

    def locate(self, address: int) -> str:
        """`hash+0x1c (0x1001a4)`, for a message."""
        if function := self.function_at(address):
            return f"{function.name}+{address - function.address:#x} ({address:#x})"
        return f"{address:#x}"

    def function_at(self, address: int) -> Symbol | None:
        """The innermost, as in the harness. Of several names, the first in order, as in objdump."""
        functions, reach = self._functions
        index = bisect_right(functions, address, key=lambda symbol: symbol.address)
        furthest = max(index - _MOST_NESTED, 0)
        while index > furthest and reach[index - 1] > address:
            index -= 1
            if address - functions[index].address < functions[index].size:
                return functions[index]
        return None

    def _unnamed(self, address: int) -> str:
        """Code outside every function goes by the function before it, as in the harness."""
        functions, reach = self._functions
        index = bisect_right(functions, address, key=lambda symbol: symbol.address)
        start = reach[index - 1] if index else next((s.address for s in self.sections), 0)
        return f"(no symbol, from {start:#x})"

    @cached_property
    def _functions(self) -> tuple[list[Symbol], list[int]]:
        """In order of address, and for each the furthest end of it and those before it."""
        sized = (symbol for symbol in self.symbols if symbol.is_function and symbol.size)
        by_name = sorted(sized, key=lambda symbol: symbol.name, reverse=True)
        functions = sorted(by_name, key=lambda symbol: symbol.address)
        return functions, list(accumulate((each.address + each.size for each in functions), max))


def read_image(data: bytes) -> Image:
    return remembered(lambda: parse_image(data), data)


def parse_image(data: bytes) -> Image:
    from elftools.elf.elffile import ELFFile  # Here, since it takes longer to load than a run.

    elf = ELFFile(io.BytesIO(data))
    headers = list(elf.iter_sections())
    loaded = {
        index: Section(
            each.name,
            each["sh_addr"],
            each["sh_size"],
            is_code=bool(each["sh_flags"] & _EXECUTABLE),
            is_writable=bool(each["sh_flags"] & _WRITABLE),
            is_stored=each["sh_type"] != "SHT_NOBITS",
        )
        for index, each in enumerate(headers)
        if each["sh_flags"] & _ALLOCATED and each["sh_size"]
    }
    table = elf.get_section_by_name(".symtab")
    symbols = [
        _symbol(each, loaded.get(each["st_shndx"]), table["sh_offset"] + i * table["sh_entsize"])
        for i, each in enumerate(table.iter_symbols() if table else ())
        # Names that start with $ mark the ISA of a stretch of code.
        if each.name and not each.name.startswith("$") and each["st_info"]["type"] != "STT_FILE"
    ]
    return Image(
        symbols,
        {each.name: each["sh_size"] for each in headers},
        sorted(loaded.values(), key=lambda section: section.address),
        [(s["p_paddr"], s["p_memsz"]) for s in elf.iter_segments("PT_LOAD") if s["p_memsz"]],
        elf["e_entry"],
        elf.elfclass,
    )


def _symbol(record: Any, section: Section | None, offset: int) -> Symbol:
    address, size, kind = record["st_value"], record["st_size"], record["st_info"]["type"]
    in_code = section is not None and section.is_code and section.address <= address < section.end
    return Symbol(
        record.name,
        address,
        size,
        is_function=kind == "STT_FUNC",
        is_global=record["st_info"]["bind"] != "STB_LOCAL",
        is_label=in_code and (kind == "STT_NOTYPE" or (kind == "STT_FUNC" and not size)),
        offset=offset,
    )
