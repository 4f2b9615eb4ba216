"""The shape of algorithm.toml."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache, cached_property
from os.path import normpath
from typing import Any, Literal, Self

from pydantic import (
    Field,
    PositiveInt,
    TypeAdapter,
    field_validator,
    model_validator,
)

from isebench.catalog.kinds import KINDS
from isebench.catalog.manifests.base import (
    Feature,
    FileName,
    Id,
    Manifest,
    Mounted,
    Name,
    Text,
    Xlen,
    with_exact_keys,
)
from isebench.catalog.operations import Buffer, Operation
from isebench.schema.payload import LENGTHS

_operation_parser = cache(lambda: TypeAdapter(Operation))


class Size(Manifest):
    """A size in bytes, and its range. A manifest gives a fixed one as a plain number."""

    default: int
    minimum: int
    maximum: int
    step: PositiveInt = 1
    also: list[int] = []
    """Sizes outside the range that are allowed too."""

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

    @cached_property
    def allowed(self) -> Sequence[int]:
        steps = range(self.minimum, self.maximum + 1, self.step)
        return sorted({*steps, *self.also}) if self.also else steps

    def describe(self) -> str:
        others = f"{', '.join(map(str, self.also))} or " if self.also else ""
        if self.minimum == self.maximum:
            return f"{others}{self.minimum:,} bytes"
        steps = f" in steps of {self.step}" if self.step > 1 else ""
        return f"{others}{self.minimum} to {self.maximum:,} bytes{steps}"


class Variant(Mounted):
    """One implementation of a part, such as AES with Zkne."""

    name: Text = ""
    styles: list[Id] = Field(min_length=1)
    """The variant also serves a style such as `fast-karatsuba` that the part has no variant for."""
    requires: list[Id] = []
    rank: int = 0
    """Of the usable variants a higher one wins, however many extensions the others use."""
    xlens: list[Xlen] = [32]
    needs: list[Feature] = []
    """What the core must have to run this variant."""
    by_operation: bool | None = None
    """Whether its sources test the macro OPERATION_*, so that each operation needs its own objects.
    A plug-in's are assumed to."""
    sources: list[FileName]
    includes: list[FileName] = []
    """Like the sources, relative to the manifest. They may lie in another algorithm's folder."""
    defines: dict[str, int] = {}

    def paths(self, names: list[str]) -> list[str]:
        return [normpath(f"{self.folder}/{name}") for name in names]


class Substitute(Manifest):
    """Other parts for a run of certain sizes, as CCM needs no MAC for an empty tag."""

    when: dict[Name, int] = Field(min_length=1)
    parts: dict[Name, list[Name]]
    """The parts to build in place of each. Their variants must be for the same extensions."""


class Algorithm(Mounted):
    id: Id
    name: Text
    kind: Name
    summary: Text
    standard: Text
    status: Literal["current", "obsolete", "experimental"] = "current"
    caution: str = ""
    """Why the algorithm is obsolete or experimental."""
    common: bool = False
    """The builder leads with the common algorithms, and folds the others away."""
    succeeds: list[Name] = []
    """Algorithms that the catalog lacks, and whose users should be pointed to this one."""
    oracle: Text
    """`module.NAME`, with the module in the algorithm's folder or in isebench_worker.oracles."""
    parts: list[Name] = Field(min_length=1)
    substitutes: list[Substitute] = []
    uses: list[Id] | None = None
    """The extensions to use, where its parts have variants for more."""
    defines: dict[str, int] = {}
    optional_operations: list[Name] = []
    own_operations: dict[Name, dict[str, Any]] = Field({}, validation_alias="operations")
    """Fields of `Operation`: changes to one of the kind's, or all of a new one."""
    shares: dict[str, list[str]] = {}
    """Parts of the work, each with patterns for the functions that do it, callees included."""
    tallies: dict[Id, str] = {}
    """Things to count, such as `attempts`, each with a pattern for the function to count."""
    public_functions: list[str] = []
    """Patterns for functions that see only public data, though it is derived from a secret."""
    repeated_functions: list[str] = []
    """Patterns for functions whose number of calls is public. The timing check compares each call
    with the others, even below a public function."""
    may_vary: str = ""
    """What those two lists let vary, and why, in a sentence for the timing check's result."""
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
        if unknown := {name for each in self.substitutes for name in each.when} - {*self.sizes}:
            raise ValueError(f"A substitute depends on {min(unknown)}, which is not in sizes")
        for operation in self.operations.values():
            _check_roles(operation, self.own_operations.get(operation.id, {}))
            if missing := {*operation.size_names} - {*operation.payload_sizes, *self.sizes}:
                raise ValueError(f"{self.id} needs sizes.{min(missing)} for {operation.id}")
        return self

    @cached_property
    def operations(self) -> dict[str, Operation]:
        """The first is the default."""
        wanted = {*self.optional_operations, *self.own_operations}
        found = {o.id: o for o in KINDS[self.kind].operations if not o.optional or o.id in wanted}
        for name, fields in self.own_operations.items():
            usual: dict[str, Any] = asdict(found[name]) if name in found else {"id": name}
            usual.pop("secrets", None)  # The kind states them in `buffers`.
            own = with_exact_keys(fields, Operation.__dataclass_fields__)
            if isinstance(roles := own.get("buffers"), dict):
                own["buffers"] = _changed_roles(usual.get("buffers", {}), roles)
            found[name] = _operation_parser().validate_python(usual | own)
        return found

    def without_function_names(self) -> Self:
        """For a library's code, of which the manifest's patterns say nothing."""
        named = ("shares", "tallies", "public_functions", "repeated_functions", "may_vary")
        return self.model_copy(
            update={name: Algorithm.model_fields[name].default for name in named}
        )

    def parts_for(
        self, operation: str | None = None, sizes: Mapping[str, int] | None = None
    ) -> list[str]:
        """By default for the first operation, and for sizes that need no substitute."""
        parts = list(self.operations[operation or next(iter(self.operations))].parts or self.parts)
        for substitute in self.substitutes:
            if substitute.when.items() <= (sizes or {}).items():
                parts = [new for part in parts for new in substitute.parts.get(part, [part])]
        return parts

    def default_sizes(self, operation: Operation) -> dict[str, int]:
        """Every size of the operation. Those that the payload sets are 0."""
        return {
            name: 0 if name in operation.payload_sizes else self.sizes[name].default
            for name in operation.size_names
        }

    def variable_lengths(self, operation: Operation) -> dict[str, Size]:
        """The options that a payload can set for the operation, such as `tag`, and their rules."""
        rules = {n: self.sizes[s] for n in LENGTHS if (s := f"{n}_bytes") in operation.size_names}
        return {name: rule for name, rule in rules.items() if len(rule.allowed) > 1}


def _changed_roles(usual: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A manifest need only state the fields of a buffer that differ from those of the kind."""
    changed = dict(usual)
    for name, role in own.items():
        is_table = isinstance(role, dict)
        exact = with_exact_keys(role, Buffer.__dataclass_fields__) if is_table else role
        changed[name] = usual.get(name, {}) | exact if is_table else exact
    return changed


def _check_roles(operation: Operation, fields: dict[str, Any]) -> None:
    """A misspelt name in a manifest's `buffers` would leave a secret unvaried."""
    for name in with_exact_keys(fields, ["buffers"]).get("buffers", {}):
        if name not in (*operation.takes, *operation.outputs):
            raise ValueError(f"{operation.id} has no buffer {name}")
        if unknown := set(operation.buffers[name].derives_from) - set(operation.takes):
            raise ValueError(f"{name} derives from {min(unknown)}, which {operation.id} lacks")
