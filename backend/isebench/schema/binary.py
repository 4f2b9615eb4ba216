"""A user's own ELF file: what its header says, and how a spec names it."""

import re
import struct
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from isebench.schema.errors import SpecError
from isebench.schema.values.limits import MAX_NAME_LENGTH

BINARY = "binary"
"""The `algorithm` and the `implementation` in the spec of a binary's run."""
CALL = "call"
"""Its `operation`."""
DEFAULT_FUNCTION = "main"
MAX_FUNCTION_LENGTH = 500

_HEADER = struct.Struct("<4sBB10xHH")
_RISC_V, _EXECUTABLE = 243, 2
_MACHINES = {3: "x86", 40: "ARM", 62: "x86-64", 94: "Xtensa", 183: "AArch64"}
# Where e_flags lies, and the size of the header.
_LAYOUT = {32: (36, 52), 64: (48, 64)}
_FLOAT_ABI = 0x6


def _binary_id(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", exact := text.strip().lower()):
        raise ValueError("The id of a stored binary has 64 hex digits. Was it cut short?")
    return exact


def _function(text: str) -> str:
    if not (name := text.strip().removesuffix("()")) or not name.isprintable():
        raise ValueError("Give the name of a function, such as main")
    return name


BinaryId = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(_binary_id)]
FunctionName = Annotated[str, Field(max_length=MAX_FUNCTION_LENGTH), AfterValidator(_function)]


class Binary(BaseModel):
    """A stored ELF file. A run names it in `binary`."""

    id: str = Field(description="The file's SHA-256.")
    bytes: int
    xlen: int = Field(description="32 or 64: the width of the cores that can run it.")
    created_at: datetime


def binary_name(binary_id: str, function: str) -> str:
    return f"{function} of binary {binary_id[:8]}"


def width_of(data: bytes, field: str) -> int:
    """32 or 64. Raises unless the header is that of a RISC-V program. Nothing else is read."""
    if problem := _unfit(data):
        raise SpecError(field, problem)
    return 32 * data[4]


def _unfit(data: bytes) -> str | None:
    if not data.startswith(b"\x7fELF"):
        if data.startswith(b"!<arch>"):
            return "It is an archive of object files. Link it into a bare-metal program."
        if re.match(rb":[0-9A-Fa-f]{10}|S[0-3][0-9A-Fa-f]{8}|@[0-9A-Fa-f]{4}", data):
            return "It is a memory image, not an ELF file. Give the file that it was made from."
        return "It is not an ELF file." if data else "It is empty, and so not an ELF file."
    if len(data) < max(size for _, size in _LAYOUT.values()) or data[4] not in (1, 2):
        return "It is cut short or damaged: its header is not whole."
    _, width, byte_order, kind, machine = _HEADER.unpack_from(data)
    if machine != _RISC_V or byte_order != 1:
        return f"It is built for {_MACHINES.get(machine, 'another processor')}, not RISC-V."
    if kind != _EXECUTABLE:
        return "It is an object file or a shared library. Link it into a bare-metal program."
    if data[_LAYOUT[32 * width][0]] & _FLOAT_ABI:
        abi = "ilp32" if width == 1 else "lp64"
        return f"It needs floating-point registers, which no core here has. Use -mabi={abi}."
    return None
