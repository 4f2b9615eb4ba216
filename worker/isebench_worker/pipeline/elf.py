"""What the pipeline needs to know of an ELF file: its symbols and the sizes of its sections."""

import io
from dataclasses import dataclass

from elftools.elf.elffile import ELFFile

from isebench_worker.pipeline.errors import RunError


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    is_function: bool


@dataclass(frozen=True)
class Image:
    symbols: list[Symbol]
    section_sizes: dict[str, int]

    def address_of(self, name: str) -> int:
        for symbol in self.symbols:
            if symbol.name == name:
                return symbol.address
        raise RunError(f"The firmware has no symbol {name}.")

    def locate(self, address: int) -> str:
        """`hash+0x1c (0x1001a4)`, for a message."""
        for symbol in self.symbols:
            if symbol.is_function and 0 <= address - symbol.address < symbol.size:
                return f"{symbol.name}+{address - symbol.address:#x} ({address:#x})"
        return f"{address:#x}"


def read_image(data: bytes) -> Image:
    elf = ELFFile(io.BytesIO(data))
    symbols = [
        Symbol(s.name, s["st_value"], s["st_size"], s["st_info"]["type"] == "STT_FUNC")
        for s in elf.get_section_by_name(".symtab").iter_symbols()
        # Names that start with $ mark the ISA of a stretch of code.
        if s.name and not s.name.startswith("$") and s["st_info"]["type"] != "STT_FILE"
    ]
    return Image(symbols, {section.name: section["sh_size"] for section in elf.iter_sections()})
