"""What to measure: the forgiving request, and the exact spec that it resolves to."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from isebench.domain.catalog import Catalog, base_style
from isebench.domain.digest import digest_of
from isebench.domain.errors import SpecError
from isebench.domain.kinds import Operation
from isebench.domain.manifests import Algorithm, Core
from isebench.domain.names import fold, pick, quote
from isebench.domain.numbers import Count
from isebench.domain.payload import (
    Payload,
    PayloadRequest,
    PayloadSizes,
    parse_payload,
    payload_name,
    resolve_sizes,
)

OPTIMIZATIONS = ("O0", "O1", "O2", "O3", "Os")
DEFAULT_CORE = "ibex"
DEFAULT_PAYLOAD = "zigbee"
DEFAULT_STYLE = "compact"

ExtensionSet = Annotated[
    list[str],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=list[str] | str,
    ),
]
Seed = Annotated[Count, Field(lt=2**32)]


MAX_WAVEFORM_CYCLES = 10_000


class Stretch(BaseModel):
    """Cycles of the measured call, counted from 0."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    first_cycle: Annotated[Count, Field(lt=2**48)] = 0
    cycles: Annotated[Count, Field(ge=1, le=MAX_WAVEFORM_CYCLES)] = 1000


def _is_unset(value: object) -> bool:
    """An option that is off is left out, so that a spec without it keeps its digest."""
    return not value


class RunRequest(BaseModel):
    """One measurement. Only `algorithm` is required, and names are read forgivingly."""

    model_config = ConfigDict(extra="forbid")

    algorithm: str
    operation: str | None = Field(None, description="By default, the algorithm's first.")
    implementation: str = Field(DEFAULT_STYLE, description="A style that the algorithm offers.")
    payload: PayloadRequest | None = Field(
        None, description="By default, the size of `inputs.message`, or else `zigbee`."
    )
    extensions: ExtensionSet = Field([], description="Also as `zkne+zknh` or `rv32imc_zkne`.")
    core: str = DEFAULT_CORE
    optimization: str | None = Field(
        None, description="GCC's level. By default O2 for `fast`, else Os."
    )
    data_independent_timing: bool = True
    seed: Seed = Field(0, description="The source of every input that `inputs` leaves out.")
    inputs: dict[str, str] = Field({}, description="Exact bytes in hex, by name.")
    timing_check: bool = Field(
        False, description="Also run it with other secrets, and compare the runs."
    )
    waveform: Stretch | None = Field(None, description="Also keep these cycles as waveform.fst.")


class RunSpec(BaseModel):
    """A request with every default filled in and every name exact. It is a valid request too."""

    model_config = ConfigDict(frozen=True)

    algorithm: str
    operation: str
    implementation: str
    payload: Payload | None
    extensions: list[str]
    core: str
    optimization: str
    data_independent_timing: bool
    seed: int
    inputs: dict[str, str]
    timing_check: Annotated[bool, Field(exclude_if=_is_unset)] = False
    waveform: Annotated[Stretch | None, Field(exclude_if=_is_unset)] = None

    def digest(self) -> str:
        return digest_of(self.model_dump(mode="json"))

    def describe(self, catalog: Catalog) -> str:
        """`AES-128-CCM encrypt on Zigbee with Zkne`. A stored run may outlive its manifests."""
        algorithm = catalog.algorithms.get(self.algorithm)
        words = [algorithm.name if algorithm else self.algorithm, self.operation]
        if self.payload:
            words.append(f"on {payload_name(self.payload)}")
        words.append(
            f"with {catalog.set_name(self.extensions)}" if self.extensions else "in software"
        )
        return " ".join(words)

    def in_style(self, style: str) -> "RunSpec":
        """At that style's own optimisation level, unless it is this one's."""
        if style == self.implementation:
            return self
        return self.model_copy(
            update={"implementation": style, "optimization": _usual_level(style)}
        )

    def baseline(self) -> "RunSpec":
        """The same run in software alone."""
        return self.model_copy(update={"extensions": [], "waveform": None})


def resolve(request: RunRequest, catalog: Catalog) -> RunSpec:
    algorithm = pick_algorithm(request.algorithm, catalog)
    operations, noun = algorithm.operations, f"an operation of {algorithm.name}"
    named = next(iter(operations)) if request.operation is None else request.operation
    operation = operations[pick(named, operations, "operation", noun)]
    core = catalog.cores[pick(request.core, catalog.cores, "core", "a core")]
    if not (styles := catalog.on(core.id).styles(algorithm, operation.id)):
        raise SpecError("core", f"{algorithm.name} {operation.id} has no code for {core.name}.")
    noun = f"a style of {algorithm.name}" + ("" if core.id == DEFAULT_CORE else f" on {core.name}")
    style = pick(request.implementation, styles, "implementation", noun)
    inputs = _resolve_inputs(request.inputs, algorithm, operation)
    return RunSpec(
        algorithm=algorithm.id,
        operation=operation.id,
        implementation=style,
        payload=_resolve_payload(request.payload, algorithm, operation, inputs),
        extensions=extensions_on(core, request.extensions, catalog),
        core=core.id,
        optimization=pick_optimization(request.optimization or _usual_level(style)),
        data_independent_timing=request.data_independent_timing,
        seed=request.seed,
        inputs=inputs,
        timing_check=request.timing_check,
        waveform=request.waveform,
    )


def _usual_level(style: str) -> str:
    return "O2" if base_style(style) == "fast" else "Os"


def pick_algorithm(name: str, catalog: Catalog, field: str = "algorithm") -> Algorithm:
    return catalog.algorithms[pick(name, catalog.algorithms, field, "an algorithm")]


def pick_optimization(level: str) -> str:
    return pick(level, OPTIMIZATIONS, "optimization", "an optimisation level")


def parse_extensions(
    names: Sequence[str], catalog: Catalog, field: str = "extensions"
) -> list[str]:
    """Read `Zkne+Zknh`, `rv32imc_zkne_zknh`, `zkn` or `none`, into sorted ids."""
    members = {extension: [extension] for extension in catalog.every_extension}
    for extension in catalog.extensions.values():
        for group in extension.groups:
            members.setdefault(group, []).append(extension.id)
    chosen = set()
    for word in re.split(r"[\s+,_]+", " ".join(names)):
        # The base ISA and the words for "no extension" add nothing.
        if not re.fullmatch(
            r"|none|base|baseline|software|rv(32|64)i?m?a?c?|zicsr|zifencei", fold(word)
        ):
            chosen.update(members[pick(word, members, field, "an extension")])
    return sorted(chosen)


def extensions_on(
    core: Core, names: Sequence[str], catalog: Catalog, field: str = "extensions"
) -> list[str]:
    """As `parse_extensions`, for a set that this core can have."""
    catalog = catalog.on(core.id)
    chosen = parse_extensions(names, catalog, field)
    if absent := [name for name in chosen if name not in catalog.extensions]:
        hosts = [c.name for c in catalog.cores.values() if absent[0] in catalog.on(c.id).extensions]
        hint = f" It runs on {' and '.join(hosts)}." if hosts else ""
        raise SpecError(field, f"{catalog.set_name(absent[:1])} has no unit for {core.name}.{hint}")
    if reason := catalog.conflict(chosen):
        raise SpecError(field, reason)
    return chosen


def parse_hex(text: str, field: str) -> str:
    """Read `0x0A0b`, `0a:0b` or `0x0a, 0x0b`, into plain lower-case hex."""
    groups = [group.lower().removeprefix("0x") for group in re.split(r"[\s:,_-]+", text)]
    if stray := re.search(r"[^0-9a-f]", "".join(groups)):
        raise SpecError(field, f"{quote(stray.group())} is not a hex digit. Give the bytes in hex.")
    if odd := next((group for group in groups if len(group) % 2), None):
        raise SpecError(field, f"{quote(odd)} has an odd number of digits. A byte takes two.")
    return "".join(groups)


def parse_inputs(given: Mapping[str, str], known: Sequence[str], noun: str) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for spelling, text in given.items():
        name = pick(spelling, known, "inputs", noun)
        if name in inputs:
            raise SpecError(f"inputs.{name}", "It is given twice.")
        inputs[name] = parse_hex(text, f"inputs.{name}")
    return {name: inputs[name] for name in known if name in inputs}


def _resolve_inputs(
    given: Mapping[str, str], algorithm: Algorithm, operation: Operation
) -> dict[str, str]:
    inputs = parse_inputs(given, operation.takes, f"an input of {algorithm.name} {operation.id}")
    if "ciphertext" in inputs and "message" in inputs:
        raise SpecError("inputs.message", "Give the plaintext or the ciphertext, not both.")
    if "ciphertext" in inputs and "tag" in operation.inputs and "tag" not in inputs:
        raise SpecError("inputs.tag", "A ciphertext needs its tag, given apart from it.")
    return inputs


def _resolve_payload(
    requested: str | int | PayloadSizes | None,
    algorithm: Algorithm,
    operation: Operation,
    inputs: Mapping[str, str],
) -> Payload | None:
    if not operation.payload_sizes:
        # The papers' tables say "block" for these.
        if requested is not None and fold(str(requested)) != "block":
            message = (
                f"{algorithm.name} {operation.id} has inputs of fixed size. Leave the payload out."
            )
            raise SpecError("payload", message)
        resolve_sizes(algorithm, operation, None, inputs)
        return None

    payload = None if requested is None else parse_payload(requested)
    given = {operation.size_of(name) for name in inputs}
    if payload is None and "message_bytes" not in given:
        if given.intersection(operation.payload_sizes):
            raise SpecError("payload", "With exact associated data, give a payload or a message.")
        payload = DEFAULT_PAYLOAD
    sizes = resolve_sizes(algorithm, operation, payload, inputs)
    if isinstance(payload, str):
        return payload
    defaults = algorithm.default_sizes(operation)
    return PayloadSizes(
        **{
            name: size
            for name, size in sizes.items()
            if name in operation.payload_sizes or size != defaults[name]
        }
    )
