"""The shape of extension.toml."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from functools import cached_property, lru_cache
from os.path import normpath
from typing import Literal, Self

from pydantic import (
    Field,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from isebench.catalog.manifests.base import (
    FileName,
    Id,
    Manifest,
    Mounted,
    Name,
    PortFeature,
    Text,
    Xlen,
)
from isebench.catalog.sources import Origin

# Where the core takes the register numbers from, in an encoding that starts with bit 31.
_REGISTER_FIELDS = {"r": slice(0, 5), "t": slice(7, 12), "s": slice(12, 17), "d": slice(20, 25)}
_SYMBOLS = set("01dstri")


@lru_cache(maxsize=4096)
def _bits(encoding: str, symbols: str) -> int:
    """Cached, since a disassembly asks for each operand of each instruction."""
    return int("".join("01"[c in symbols] for c in encoding.replace(" ", "")), 2)


class Instruction(Manifest):
    encoding: Name
    immediates: PositiveInt | None = None
    """How many values of the immediate are legal, from 0, if not all are. The others trap."""
    reads_destination: bool = Field(False, description="The unit also gets rd as it was.")
    pair: bool = Field(
        False, description="Its destination is an even register and the next, with the high word."
    )
    cycles: PositiveInt

    @field_validator("encoding")
    @classmethod
    def _has_32_bits(cls, encoding: str) -> str:
        encoding = " ".join(encoding.replace("_", " ").split())
        bits = encoding.replace(" ", "")
        if len(bits) != 32 or set(bits) - _SYMBOLS:
            raise ValueError(
                f"An encoding is 32 of the characters 0, 1, d, s, t, r and i. This has {len(bits)}"
                + "".join(f", and {c!r}" for c in sorted(set(bits) - _SYMBOLS)[:1])
            )
        for letter, field in _REGISTER_FIELDS.items():
            if letter in bits and not bits.count(letter) == bits[field].count(letter) == 5:
                raise ValueError(f"{letter} must be bits {31 - field.start} to {32 - field.stop}")
        if "i" in bits and set(bits[bits.index("i") : bits.rindex("i")]) - {"i"}:
            raise ValueError("The bits of the immediate must lie side by side")
        if bits[-2:] != "11":
            raise ValueError("A 32-bit instruction ends in 11")
        return encoding

    @model_validator(mode="after")
    def _fits_the_port(self) -> Self:
        for key in ("reads_destination", "pair"):
            if getattr(self, key) and not self.bits("d"):
                raise ValueError(f"{key} needs a destination: ddddd in bits 11 to 7")
        if self.reads_destination and self.bits("r"):
            raise ValueError(
                "The port has one further read port, so an instruction has either a third source "
                "or reads_destination"
            )
        return self

    @model_validator(mode="after")
    def _has_its_cycles(self) -> Self:
        if self.cycles <= self.pair_cycles:
            raise ValueError(
                f"cycles is at least {self.pair_cycles + 1}: the port takes a cycle to write the "
                f"pair's high word{', and one to read it' * self.reads_destination}"
            )
        return self

    @property
    def pair_cycles(self) -> int:
        """Those of `cycles` in which the port moves a pair's high word, and the unit rests."""
        return self.pair * (1 + self.reads_destination)

    @property
    def needs(self) -> list[PortFeature]:
        """What it needs beyond two sources and one result."""
        has: dict[PortFeature, object] = {
            "third-source": self.bits("r"),
            "reads-destination": self.reads_destination,
            "register-pair": self.pair,
        }
        return [feature for feature, value in has.items() if value]

    @property
    def operands(self) -> list[str]:
        """The names of the values that its model takes, before the immediate."""
        return ["rs1", "rs2", *["rs3"] * bool(self.bits("r")), *["rd"] * self.reads_destination]

    @property
    def has_destination(self) -> bool:
        """A core writes the register that bits 11 to 7 name, so only zeros there mean none."""
        return set(self.encoding.replace(" ", "")[_REGISTER_FIELDS["d"]]) != {"0"}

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
    wide: list[Instruction] = []
    """Its instructions that need more than two sources and one result."""

    @property
    def reads_third(self) -> bool:
        """Whether a chip with it has a third read port."""
        return any(len(each.operands) > 2 for each in self.wide)

    @property
    def writes_pair(self) -> bool:
        return any(each.pair for each in self.wide)

    @property
    def reads_pair(self) -> bool:
        return any(each.pair and each.reads_destination for each in self.wide)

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
    state_bits: NonNegativeInt = 0
    """What one instruction leaves in the unit for a later one, and an interrupt would save."""
    cleared_by: list[Name] = []
    """For state without a reset: the instructions that, in this order, make all of it known."""

    @model_validator(mode="after")
    def _has_its_state(self) -> Self:
        if self.state_bits and not self.stateful:
            raise ValueError("state_bits needs registers, and stateful = false says there are none")
        if self.cleared_by and not self.state_bits:
            raise ValueError("cleared_by needs state_bits, the size of the state that it clears")
        for name in (name for name in self.cleared_by if name not in self.instructions):
            raise ValueError(f"cleared_by names {name}, which is not among the instructions")
        return self

    @cached_property
    def needs(self) -> dict[PortFeature, str]:
        """What it needs of a core's port, each with the first instruction that does, if one."""
        listed = reversed(self.instructions.items())
        found = {feature: name for name, each in listed for feature in each.needs}
        if self.port == "pipelined":
            found["pipelined"] = ""
        elif self.state_bits:
            found["plain-state"] = ""
        return found

    def paths(self, hardware: Hardware) -> list[str]:
        return [normpath(f"{self.folder}/{name}") for name in hardware.sources]
