"""Reads a user's own ELF file, and finds the function that they mean."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.requests.binaries import check_width
from isebench.schema.binary import MAX_FUNCTION_LENGTH, width_of
from isebench.schema.errors import SpecError
from isebench.schema.values.names import nearest, quote
from isebench_worker.build.disassembly import disassemble
from isebench_worker.build.elf import Image, Symbol, read_image
from isebench_worker.build.firmware import ELF
from isebench_worker.build.labels import with_functions
from isebench_worker.pipeline.causes import RAM
from isebench_worker.runner.errors import Cancelled, RunError
from isebench_worker.runner.process import run_process
from isebench_worker.runner.quarantine import is_quarantined
from isebench_worker.runner.sandbox.grants import python_path

MOST_COPIES = 8
_GUEST = Path(__file__).parent.parent / "build/elf_guest.py"
_MOST_SUGGESTED_FROM = 5000
# What GCC and Clang add to the name of a copy that they specialise. `.cold` is never called.
_COPY = (
    r"(\.(constprop|isra|part|lto_priv|localalias|llvm|specialized|__uniq)(\.[0-9]+)?|\.[0-9]+)*"
)


@dataclass(frozen=True)
class Program:
    elf: Path
    """A copy in which bare labels have become functions."""
    image: Image
    disassembly: str

    def uses(self, registers: str) -> bool:
        """Whether an instruction names a CSR that matches the pattern."""
        return bool(re.search(rf"\tcsr\w+\t(\w+,)?({registers})\b", self.disassembly))

    def word_at(self, address: int) -> int:
        found = re.search(rf"^ *{address:x}:\t([0-9a-f]+)", self.disassembly, re.MULTILINE)
        return int(found[1], 16) if found else 0

    def bytes_at(self, addresses: Collection[int]) -> int:
        """Of the instructions there."""
        rows = (
            re.findall(r"(?m)^ *([0-9a-f]+):\t([0-9a-f]+)", self.disassembly) if addresses else ()
        )
        return sum(len(word) // 2 for address, word in rows if int(address, 16) in addresses)

    @property
    def function_names(self) -> list[str]:
        return sorted({symbol.name for symbol in self.image.symbols if symbol.is_function})

    def meant_by(self, name: str) -> list[Symbol]:
        """The function of that name and its specialised copies, or else its mangled names."""
        code = [symbol for symbol in self.image.symbols if symbol.is_function or symbol.is_label]
        plain = re.compile(re.escape(name) + _COPY)
        last = name.rpartition("::")[2]
        mangled = re.compile(rf"_[ZR](\w*?[^\W0-9])?{len(last)}{re.escape(last)}")
        found = [symbol for symbol in code if plain.fullmatch(symbol.name)]
        found = found or [symbol for symbol in code if mangled.match(symbol.name)]
        found.sort(key=lambda symbol: (symbol.name != name, symbol.name))
        if len({symbol.address for symbol in found if symbol.name == name}) > 1:
            raise SpecError(
                "function", f"Several files have a static {name}. Rename the one meant."
            )
        if len(found) > MOST_COPIES and found[0].name != name:
            some = ", ".join(symbol.name for symbol in found[:3])
            raise SpecError("function", f"{len(found)} functions have that name. Pick one: {some}.")
        if found:
            return list({symbol.address: symbol for symbol in found[::-1]}.values())[::-1]
        if any(symbol.name == name for symbol in self.image.symbols):
            raise SpecError("function", f"{quote(name)} is not in the file's code.")
        near = nearest(name, self.function_names[:_MOST_SUGGESTED_FROM])
        hint = f" Did you mean {' or '.join(near)}?" if near else ""
        message = f"The file has no symbol {quote(name)}.{hint}"
        raise SpecError("function", f"{message} A function that was inlined has no symbol.")


def load_program(
    data: bytes, folder: Path, function: str, catalog: PlatformCatalog, extensions: list[str]
) -> Program:
    core, elf = catalog.platform.core, folder / ELF
    check_width(width_of(data, "binary"), core, catalog, "binary")
    elf.write_bytes(data)
    image = _image(elf)
    if problem := _misfit(image, core):
        raise SpecError("binary", problem)
    listing = disassemble(elf, catalog, extensions)
    patched, image = with_functions(data, image, listing, [function])
    elf.write_bytes(patched)
    return Program(elf, image, listing)


def _image(elf: Path) -> Image:
    try:
        image = _read_in_sandbox(elf) if is_quarantined(elf) else read_image(elf.read_bytes())
    except (RunError, OSError, Cancelled):
        raise
    except Exception as error:  # A parser of damaged files has no one kind of its own.
        raise SpecError("binary", f"It is cut short or damaged: {_plain(str(error))}.") from error
    last_record = elf.stat().st_size - (16 if image.xlen == 32 else 24)
    if any(not 0 <= s.offset <= last_record for s in image.symbols if s.is_label):
        raise SpecError("binary", "It is cut short or damaged: a symbol lies outside it.")
    return replace(
        image,
        symbols=[replace(symbol, name=_plain(symbol.name)) for symbol in image.symbols],
        sections=[replace(section, name=_plain(section.name)) for section in image.sections],
    )


def _read_in_sandbox(elf: Path) -> Image:
    command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", str(_GUEST), elf.name]
    done = run_process([*command, *python_path()], "The reader of ELF files", cwd=elf.parent)
    if done.status != 0:
        raise ValueError(done.errors.decode(errors="replace").strip())
    return TypeAdapter(Image).validate_json(done.output)


def _plain(text: str) -> str:
    """A name goes into messages, the database and terminals."""
    short = text[:MAX_FUNCTION_LENGTH]
    return short if short.isprintable() else "".join(c if c.isprintable() else "?" for c in short)


def _misfit(image: Image, core: Core) -> str | None:
    if not image.symbols:
        return "It has no symbols, so the function cannot be found. Do not strip it."
    running = [(section.address, section.size) for section in image.sections]
    spans = [range(address, address + size) for address, size in (*image.segments, *running)]
    if outside := next((s for s in spans if s.start not in RAM or s[-1] not in RAM), None):
        ram = f"RAM is {RAM.start:#x} to {RAM.stop - 1:#x}"
        return f"It is linked for {outside.start:#x} to {outside[-1]:#x}. {ram}."
    if not any(core.model.reset_address in span for span in spans):
        return f"It has no code at {core.model.reset_address:#x}, where {core.name} starts."
    return None
