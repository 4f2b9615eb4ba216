"""The shapes of core.toml, extension.toml and algorithm.toml."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, field_validator, model_validator

from isebench.domain.kinds import KINDS, Kind, Operation

Id = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=48)]


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Edit(Manifest):
    file: str
    anchor: str
    replacement: str


class CoreModel(Manifest):
    package: str
    top: str
    package_sources: list[str]
    package_includes: list[str]
    sources: list[str]
    defines: dict[str, str]
    parameters: dict[str, int]
    edits: list[Edit] = []


class CoreFirmware(Manifest):
    march: str
    mabi: str
    libgcc_march: str
    sources: list[str]
    linker_script: str


class Core(Manifest):
    folder: str
    id: Id
    name: str
    summary: str
    xlen: int
    firmware: CoreFirmware
    model: CoreModel
    counters: dict[str, str]


class Instruction(Manifest):
    encoding: str
    cycles: PositiveInt

    @field_validator("encoding")
    @classmethod
    def _has_32_bits(cls, encoding: str) -> str:
        bits = encoding.replace(" ", "")
        if len(bits) != 32 or set(bits) - set("01dsti"):
            raise ValueError("An encoding is 32 of the characters 0, 1, d, s, t and i")
        return encoding

    def bits(self, symbols: str) -> int:
        """The mask of the places where the encoding has one of `symbols`."""
        return int("".join("01"[c in symbols] for c in self.encoding.replace(" ", "")), 2)

    @cached_property
    def mask(self) -> int:
        return self.bits("01")

    @cached_property
    def match(self) -> int:
        return self.bits("1")


class Extension(Manifest):
    folder: str
    id: Id
    name: str
    summary: str
    standard: str
    ratified: bool
    """GCC knows a ratified extension by its id, so firmware can use its mnemonics."""
    groups: list[Id] = []
    """Shorthands that include it, such as `zkn`."""
    module: str
    sources: list[str]
    instructions: dict[str, Instruction]


class Size(Manifest):
    """A size in bytes. A manifest gives a fixed one as a plain number."""

    default: int
    allowed: list[int]

    @model_validator(mode="before")
    @classmethod
    def _from_number(cls, value: Any) -> Any:
        return {"default": value, "allowed": [value]} if isinstance(value, int) else value

    @model_validator(mode="after")
    def _allows_default(self) -> Self:
        if self.default not in self.allowed:
            raise ValueError("The default is not among the allowed sizes")
        return self


class Variant(Manifest):
    """One implementation of a part, such as AES with Zkne."""

    folder: str
    name: str = ""
    styles: list[Id]
    requires: list[Id] = []
    sources: list[str]
    includes: list[str] = []


class Algorithm(Manifest):
    folder: str
    id: Id
    name: str
    kind: str
    summary: str
    standard: str
    oracle: str
    """`module.NAME` in isebench_worker.oracles."""
    parts: list[str]
    defines: dict[str, int] = {}
    sizes: dict[str, Size] = {}
    max_message_bytes_by_nonce: dict[int, int] = {}

    @field_validator("kind")
    @classmethod
    def _is_known(cls, kind: str) -> str:
        if kind not in KINDS:
            raise ValueError(f"The kinds are {', '.join(KINDS)}")
        return kind

    @property
    def interface(self) -> Kind:
        return KINDS[self.kind]

    @property
    def operations(self) -> dict[str, Operation]:
        return {operation.id: operation for operation in self.interface.operations}
