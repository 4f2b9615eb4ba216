"""The options of a run, declared once for a request, a spec, a matrix and the command line."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, field_validator

from isebench.schema.values.limits import MAX_NAME_LENGTH
from isebench.schema.values.numbers import WHOLE

OPTIMIZATIONS = ("O0", "O1", "O2", "O3", "Os", "Oz")

Seed = Annotated[int, Field(ge=0, lt=2**32), WHOLE]


def _sources_id(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", exact := text.strip().lower()):
        raise ValueError("The id of stored sources has 64 hex digits. Was it cut short?")
    return exact


SourcesId = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(_sources_id)]


@dataclass(frozen=True)
class Flag:
    """How the command line spells an option. The field's description is its help."""

    spelling: str


class RunOptions(BaseModel):
    """A field added here needs a default, at which a spec leaves it out and keeps its digest."""

    optimization: Annotated[str | None, Flag("--optimization")] = Field(
        None,
        max_length=MAX_NAME_LENGTH,
        description="The compiler's level, such as O2. By default Os for `compact`, else O2.",
    )
    data_independent_timing: Annotated[bool, Flag("--constant-timing/--variable-timing")] = Field(
        True, description="Switch the core's data-independent timing on, where it has that mode."
    )
    seed: Annotated[Seed, Flag("--seed")] = Field(
        0, description="The source of every input that is not given."
    )
    timing_check: Annotated[bool, Flag("--timing-check")] = Field(
        False, description="Also run with other secrets, and compare the runs."
    )
    # Not a `SourcesId`, or the flag would refuse a folder.
    sources: Annotated[str | None, Flag("--sources")] = Field(
        None,
        max_length=MAX_NAME_LENGTH,
        description="The id of a user's stored sources. A command that measures without a server "
        "also takes their folder or zip file.",
    )

    @field_validator("sources")
    @classmethod
    def _exact_id(cls, sources: str | None) -> str | None:
        return None if sources is None else _sources_id(sources)

    def run_options(self) -> dict[str, Any]:
        """These fields alone, to hand on from one model to the next."""
        return {name: getattr(self, name) for name in RunOptions.model_fields}
