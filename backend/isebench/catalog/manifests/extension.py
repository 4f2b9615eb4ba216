"""The shape of extension.toml."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from functools import cached_property, lru_cache
from os.path import normpath
from typing import Literal

from pydantic import (
    Field,
    PositiveInt,
    field_validator,
)

from isebench.catalog.manifests.base import FileName, Id, Manifest, Mounted, Name, Text, Xlen
from isebench.catalog.sources import Origin

# Where the core takes the register numbers from, in an encoding that starts with bit 31.
_REGISTER_FIELDS = {"t": slice(7, 12), "s": slice(12, 17), "d": slice(20, 25)}


@lru_cache(maxsize=4096)
def _bits(encoding: str, symbols: str) -> int:
    """Cached, since a disassembly asks for each operand of each instruction."""
    return int("".join("01"[c in symbols] for c in encoding.replace(" ", "")), 2)


class Instruction(Manifest):
    encoding: Name
    cycles: PositiveInt
    immediates: PositiveInt | None = None
    """How many values of the immediate are legal, from 0, if not all are. The others trap."""

    @field_validator("encoding")
    @classmethod
    def _has_32_bits(cls, encoding: str) -> str:
        encoding = " ".join(encoding.replace("_", " ").split())
        bits = encoding.replace(" ", "")
        if len(bits) != 32 or set(bits) - set("01dsti"):
            raise ValueError(
                f"An encoding is 32 of the characters 0, 1, d, s, t and i. This has {len(bits)}"
                + "".join(f", and {c!r}" for c in sorted(set(bits) - set("01dsti"))[:1])
            )
        for letter, field in _REGISTER_FIELDS.items():
            if letter in bits and not bits.count(letter) == bits[field].count(letter) == 5:
                raise ValueError(f"{letter} must be bits {31 - field.start} to {32 - field.stop}")
        if "i" in bits and set(bits[bits.index("i") : bits.rindex("i")]) - {"i"}:
            raise ValueError("The bits of the immediate must lie side by side")
        if bits[-2:] != "11":
            raise ValueError("A 32-bit instruction ends in 11")
        return encoding

    def bits(self, symbols: str) -> int:
        """The mask of the places where the encoding has one of `symbols`."""
        return _bits(self.encoding, symbols)

    @property
    def immediate_values(self) -> range:
        return range(self.immediates or 2 ** self.bits("i").bit_count())

    @cached_property
    def mask(self) -> int:
        return self.bits("01")

    @cached_property
    def match(self) -> int:
        return self.bits("1")


class Hardware(Manifest):
    module: Text
    sources: list[FileName] = Field(min_length=1)
    """Relative to the manifest. They may lie in another extension's folder."""
    parameters: dict[str, int] = {}
    port: Literal["plain", "pipelined"] | None = None
    """The ports of rtl/sim/ise_units.sv, or of ise_pipelined_units.sv. If a plug-in does not say,
    Verilator reads them from the module."""
    stateful: bool = True
    """False for a unit without registers, which then is not clocked and simulates quicker."""


class SharedHardware(Hardware):
    """One unit for several extensions, in place of their own where all are enabled."""

    together_with: list[Id] = Field(min_length=1)


class Unit(Hardware):
    """A module on the extension port. Its sources are paths in the catalog's files."""

    id: str
    """The ids of its extensions, joined by `+`."""
    name: str
    extensions: list[str]
    origin: Origin = Origin.BUILT_IN

    @property
    def is_plugin(self) -> bool:
        return self.origin != Origin.BUILT_IN


class Extension(Hardware, Mounted):
    id: Id
    name: Text
    summary: Text
    standard: Text
    ratified: bool
    """GCC knows a ratified extension by its id, so firmware can use its mnemonics."""
    groups: list[Id] = []
    """Shorthands that include this extension, such as `zkn`."""
    xlen: Xlen = 32
    alternative_to: Id | None = None
    """Another unit for that extension's instructions. It runs the same firmware."""
    conflicts: dict[Id, str] = {}
    """Extensions that cannot be enabled beside it, each with the reason."""
    shared: list[SharedHardware] = []
    instructions: dict[Name, Instruction] = Field(min_length=1)

    def paths(self, hardware: Hardware) -> list[str]:
        return [normpath(f"{self.folder}/{name}") for name in hardware.sources]
