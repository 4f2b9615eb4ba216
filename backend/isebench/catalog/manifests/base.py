"""What the shapes of all manifests share."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from isebench.catalog.sources import Origin


def _lower(name: Any) -> Any:
    return name.strip().lower() if isinstance(name, str) else name


Name = Annotated[str, BeforeValidator(_lower)]
"""A name in which case and the spaces around it mean nothing."""
Id = Annotated[
    str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=48), BeforeValidator(_lower)
]
Text = Annotated[str, StringConstraints(strip_whitespace=True)]
FileName = Annotated[Text, AfterValidator(lambda name: name.replace("\\", "/"))]
Xlen = Literal[32, 64]
Feature = Literal["m", "c", "32-registers", "misaligned-access"]
"""What a core may have beyond the smallest base ISA, and a variant may need."""
PortFeature = Literal[
    "third-source", "reads-destination", "register-pair", "pipelined", "plain-state"
]
"""What a unit may need of a core's extension port. The last is state on the plain port."""


def with_exact_keys(table: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """`Rate-Bytes` becomes `rate_bytes`, if that is known. Raises if two keys come to the same."""
    exact: dict[str, Any] = {}
    for key, value in table.items():
        folded = key if key in known else re.sub(r"[\s-]+", "_", key.strip().lower())
        name = folded if folded in known else key
        if name in exact:
            raise ValueError(f"{name} is given twice")
        exact[name] = value
    return exact


class Manifest(BaseModel):
    """A table that people type."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _forgive_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        fields = cls.model_fields.items()
        return with_exact_keys(table, {str(f.validation_alias or name) for name, f in fields})


class Mounted(Manifest):
    """A manifest, and where its file lies in the catalog's sources. Neither field is typed."""

    folder: str
    origin: Origin = Origin.BUILT_IN

    @property
    def is_plugin(self) -> bool:
        return self.origin != Origin.BUILT_IN
