"""The shapes of extension.toml and algorithm.toml."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from dataclasses import asdict
from functools import cached_property
from os.path import normpath
from typing import Any, Literal, Self

from pydantic import (
    Field,
    PositiveInt,
    TypeAdapter,
    field_validator,
    model_validator,
)

from isebench.domain.core_manifest import Core as Core
from isebench.domain.kinds import KINDS, Operation
from isebench.domain.manifest_base import FileName, Id, Name, Text, Xlen, with_exact_keys
from isebench.domain.manifest_base import Manifest as Manifest

_OPERATION = TypeAdapter(Operation)
# Where the core takes the register numbers from, in an encoding that starts with bit 31.
_REGISTER_FIELDS = {"t": slice(7, 12), "s": slice(12, 17), "d": slice(20, 25)}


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
        return int("".join("01"[c in symbols] for c in self.encoding.replace(" ", "")), 2)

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


class SharedHardware(Hardware):
    """One unit for several extensions, in place of their own where all are enabled."""

    together_with: list[Id] = Field(min_length=1)


class Unit(Hardware):
    """A module on the extension port. Its sources are paths in the catalog's files."""

    id: str
    """The ids of its extensions, joined by `+`."""
    name: str
    extensions: list[str]


class Extension(Hardware):
    folder: str
    id: Id
    name: Text
    summary: Text
    standard: Text
    ratified: bool
    """GCC knows a ratified extension by its id, so firmware can use its mnemonics."""
    groups: list[Id] = []
    """Shorthands that include it, such as `zkn`."""
    xlen: Xlen = 32
    alternative_to: Id | None = None
    """Another unit for that extension's instructions. It runs the same firmware."""
    conflicts: dict[Id, str] = {}
    """Extensions that cannot be enabled beside it, each with the reason."""
    shared: list[SharedHardware] = []
    instructions: dict[Name, Instruction] = Field(min_length=1)

    def paths(self, hardware: Hardware) -> list[str]:
        return [normpath(f"{self.folder}/{name}") for name in hardware.sources]


class Size(Manifest):
    """A size in bytes, and its range. A manifest gives a fixed one as a plain number."""

    default: int
    minimum: int
    maximum: int
    step: PositiveInt = 1

    @model_validator(mode="before")
    @classmethod
    def _from_number(cls, value: Any) -> Any:
        fixed = isinstance(value, int)
        return dict.fromkeys(("default", "minimum", "maximum"), value) if fixed else value

    @model_validator(mode="after")
    def _allows_default(self) -> Self:
        if self.default not in self.allowed:
            raise ValueError("The default is not among the allowed sizes")
        return self

    @property
    def allowed(self) -> range:
        return range(self.minimum, self.maximum + 1, self.step)

    def describe(self) -> str:
        if self.minimum == self.maximum:
            return f"{self.default} bytes"
        steps = f" in steps of {self.step}" if self.step > 1 else ""
        return f"{self.minimum} to {self.maximum:,} bytes{steps}"


class Variant(Manifest):
    """One implementation of a part, such as AES with Zkne."""

    folder: str
    name: Text = ""
    styles: list[Id] = Field(min_length=1)
    """It also serves a style such as `fast-karatsuba` that the part has no variant for."""
    requires: list[Id] = []
    rank: int = 0
    """Of the usable variants a higher one wins, however many extensions the others use."""
    xlens: list[Xlen] = [32]
    sources: list[FileName]
    includes: list[FileName] = []
    """Like the sources, relative to the manifest. They may lie in another algorithm's folder."""
    defines: dict[str, int] = {}

    def paths(self, names: list[str]) -> list[str]:
        return [normpath(f"{self.folder}/{name}") for name in names]


class Algorithm(Manifest):
    folder: str
    id: Id
    name: Text
    kind: Name
    summary: Text
    standard: Text
    status: Literal["current", "obsolete", "experimental"] = "current"
    caution: str = ""
    """Why it is obsolete or experimental."""
    oracle: Text
    """`module.NAME`, with the module in the algorithm's folder or in isebench_worker.oracles."""
    parts: list[Name] = Field(min_length=1)
    uses: list[Id] | None = None
    """The extensions to use, where its parts have variants for more."""
    defines: dict[str, int] = {}
    optional_operations: list[Name] = []
    own_operations: dict[Name, dict[str, Any]] = Field({}, validation_alias="operations")
    """Fields of `Operation`: changes to one of the kind's, or all of a new one."""
    shares: dict[str, list[str]] = {}
    """Parts of the work, each with patterns for the functions that do it, callees included."""
    public_functions: list[str] = []
    """Patterns for functions that see only public data, though it is derived from a secret."""
    sizes: dict[Name, Size] = {}
    rate_bytes: PositiveInt | None = None
    """How much of a payload one block takes. The tests try lengths around its multiples."""
    max_message_bytes_by_nonce: dict[int, int] = {}

    @field_validator("kind")
    @classmethod
    def _is_known(cls, kind: str) -> str:
        if kind not in KINDS:
            raise ValueError(f"The kinds are {', '.join(KINDS)}")
        return kind

    @model_validator(mode="after")
    def _has_every_size(self) -> Self:
        if unknown := set(self.optional_operations) - self.operations.keys():
            raise ValueError(f"The kind {self.kind} has no operation {unknown.pop()}")
        for operation in self.operations.values():
            if missing := {*operation.size_names} - {*operation.payload_sizes, *self.sizes}:
                raise ValueError(f"{self.id} needs sizes.{min(missing)} for {operation.id}")
        return self

    @cached_property
    def operations(self) -> dict[str, Operation]:
        """The first is the default."""
        wanted = {*self.optional_operations, *self.own_operations}
        found = {o.id: o for o in KINDS[self.kind].operations if not o.optional or o.id in wanted}
        for name, fields in self.own_operations.items():
            usual = asdict(found[name]) if name in found else {"id": name}
            own = with_exact_keys(fields, Operation.__dataclass_fields__)
            found[name] = _OPERATION.validate_python(usual | own)
        return found

    def parts_for(self, operation: str | None = None) -> list[str]:
        """By default, for the first operation."""
        return list(self.operations[operation or next(iter(self.operations))].parts or self.parts)

    def default_sizes(self, operation: Operation) -> dict[str, int]:
        """Every size of the operation. Those that the payload sets are 0."""
        return {
            name: 0 if name in operation.payload_sizes else self.sizes[name].default
            for name in operation.size_names
        }
