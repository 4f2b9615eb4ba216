"""What to measure: the forgiving request, and the exact spec that it resolves to."""

import operator
from collections.abc import Collection
from functools import partial
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from isebench.schema.binary import BINARY, BinaryId, FunctionName, binary_name
from isebench.schema.compilers import COMPILERS, DEFAULT_COMPILER
from isebench.schema.memory import IDEAL, MemoryChoice, MemorySystem, memory_name, memory_values
from isebench.schema.options import RunOptions
from isebench.schema.payload import Payload, PayloadRequest, payload_name
from isebench.schema.styles import usual_level
from isebench.schema.values.digest import digest_of, digest_with_inputs
from isebench.schema.values.given import abridged
from isebench.schema.values.limits import FEW_FIELDS, MAX_EXTENSIONS, Inputs, Name, Request, items
from isebench.schema.values.numbers import WHOLE

DEFAULT_CORE = "ibex"
DEFAULT_PAYLOAD = "zigbee"
DEFAULT_STYLE = "compact"
MAX_WAVEFORM_CYCLES = 10_000

_Extensions = Annotated[list[Name], items(MAX_EXTENSIONS)]
ExtensionSet = Annotated[
    _Extensions,
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=_Extensions | Name,
    ),
]

# The fields that every spec has ever had. Any other is left out at its default, so that a spec
# which does not use it keeps its digest and its meaning.
_ALWAYS_STATED = (
    *("algorithm", "operation", "implementation", "payload", "extensions", "core"),
    *("optimization", "data_independent_timing", "seed", "inputs"),
)


class Stretch(BaseModel):
    """Cycles of the measured call, counted from 0."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    first_cycle: Annotated[int, Field(ge=0, lt=2**48), WHOLE] = 0
    cycles: Annotated[int, Field(ge=1, le=MAX_WAVEFORM_CYCLES), WHOLE] = 1000


class RunRequest(RunOptions, Request):
    """One measurement. Only `algorithm` or `binary` is required, and names are read forgivingly."""

    model_config = ConfigDict(json_schema_extra=lambda schema: schema.update(required=[]))

    algorithm: Name
    operation: Name | None = Field(None, description="By default, the algorithm's first.")
    implementation: Name = Field(DEFAULT_STYLE, description="A style that the algorithm offers.")
    payload: PayloadRequest | None = Field(
        None, description="By default, the size of `inputs.message`, or else `zigbee`."
    )
    extensions: ExtensionSet = Field([], description="Also as `zkne+zknh` or `rv32imc_zkne`.")
    core: Name = DEFAULT_CORE
    memory_system: MemoryChoice = Field(
        IDEAL, description="`ideal`, `flash`, `cached-flash`, `flash/wait_states=5`, or the values."
    )
    compiler: Name = Field(DEFAULT_COMPILER, description="`gcc` or `clang`.")
    inputs: Inputs = Field({}, description="Exact bytes by name: as hex, a hex dump or a C array.")
    waveform: Annotated[Stretch, FEW_FIELDS] | None = Field(
        None, description="Also keep these cycles as waveform.fst."
    )
    sources_in_baseline: bool = Field(
        False, description="Worked out from `sources`. It is here so that a spec is a request too."
    )
    without_area: bool = Field(
        False, description="Have the result sooner, without synthesizing a plug-in's unit for it."
    )
    binary: BinaryId | None = Field(
        None,
        description="In place of an algorithm: the id of a stored ELF file. Its run is unverified, "
        "and has `data_independent_timing` only if that is given.",
    )
    function: FunctionName | None = Field(
        None, description="The binary's function whose first call is measured. By default `main`."
    )

    @model_validator(mode="before")
    @classmethod
    def _binary_for_algorithm(cls, fields: object) -> object:
        if isinstance(fields, dict) and fields.get("binary") is not None:
            return {"algorithm": BINARY, **fields}
        return fields


class DisplayNames(Protocol):
    """What a spec needs of the catalog to describe itself."""

    def algorithm_name(self, algorithm: str) -> str: ...
    def set_name(self, extensions: Collection[str]) -> str: ...


class _Subject(BaseModel):
    """A class of their own puts these fields before the options in a spec's JSON."""

    algorithm: str
    operation: str
    implementation: str
    payload: Payload | None
    extensions: list[str]
    core: str


def _document_spec(schema: dict[str, Any]) -> None:
    schema["required"] = list(_ALWAYS_STATED)
    del schema["additionalProperties"]


class RunSpec(RunOptions, _Subject):
    """A request with every default filled in and every name exact. It is a valid request too."""

    # A field from a newer ISEbench is kept: it stays in the digest, and the run is not measured.
    model_config = ConfigDict(frozen=True, extra="allow", json_schema_extra=_document_spec)

    optimization: str
    inputs: dict[str, str]
    waveform: Stretch | None = None
    sources_in_baseline: bool = Field(
        False, description="The run in software uses `sources` too. If not, it is a built-in run."
    )
    without_area: bool = False
    memory_system: str | MemorySystem = IDEAL
    compiler: str = DEFAULT_COMPILER
    binary: str | None = Field(
        None, description="The id of a user's ELF file, if that is what runs."
    )
    function: str | None = None

    @property
    def memory(self) -> MemorySystem | None:
        """The values of `memory_system`. None for ideal memory."""
        return memory_values(self.memory_system)

    def digest(self) -> str:
        if not self.inputs:
            return digest_of(self.model_dump(mode="json"))
        return digest_with_inputs(self.model_dump(mode="json", exclude={"inputs"}), self.inputs)

    def abridged(self) -> "RunSpec":
        """With a reference in place of each long input. It has another digest, and cannot run."""
        return self.model_copy(update={"inputs": abridged(self.inputs)}) if self.inputs else self

    def describe(self, catalog: DisplayNames) -> str:
        """`AES-128-CCM encrypt on Zigbee with Zkne`."""
        if self.binary:
            units = f" with {catalog.set_name(self.extensions)}" if self.extensions else ""
            return f"{binary_name(self.binary, self.function or '')}{units} (unverified)"
        words = [catalog.algorithm_name(self.algorithm), self.operation]
        if self.payload:
            words.append(f"on {payload_name(self.payload)}")
        words.append(
            f"with {catalog.set_name(self.extensions)}" if self.extensions else "in software"
        )
        return " ".join(words)

    def platform_name(self, core_name: str) -> str:
        """`Ibex, flash with 3 wait states, Clang`, without the defaults."""
        parts = [core_name, *([memory_name(self.memory_system)] if self.memory else [])]
        if self.compiler != DEFAULT_COMPILER:
            parts.append(COMPILERS[self.compiler].name)
        return ", ".join(parts)

    def in_style(self, style: str) -> "RunSpec":
        """The same run in another style, at that style's usual optimisation level."""
        if style == self.implementation:
            return self
        return self.model_copy(update={"implementation": style, "optimization": usual_level(style)})

    def baseline(self) -> "RunSpec":
        """The same run in software alone."""
        sources = self.sources if self.sources_in_baseline else None
        return self.model_copy(
            update={"extensions": [], "waveform": None, "without_area": False, "sources": sources}
        )


for _name, _field in RunSpec.model_fields.items():
    if _name not in _ALWAYS_STATED:
        _field.exclude_if = partial(operator.eq, _field.default)
if RunSpec.__pydantic_complete__:  # `isebench run` puts off building it.
    RunSpec.model_rebuild(force=True)
