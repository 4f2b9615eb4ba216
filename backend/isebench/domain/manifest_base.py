"""What the shapes of all manifests share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Id = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=48)]
Xlen = Literal[32, 64]


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
