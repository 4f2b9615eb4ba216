"""A comparison: a matrix of runs, each row with its software baseline."""

import unicodedata
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, computed_field, field_validator

from isebench.schema.compilers import DEFAULT_COMPILER
from isebench.schema.memory import IDEAL, MemoryChoice, MemorySystem
from isebench.schema.options import RunOptions, Seed
from isebench.schema.payload import Payload, PayloadRequest
from isebench.schema.run import Notices, Run, RunId
from isebench.schema.spec import ExtensionSet, RunSpec
from isebench.schema.values.limits import Inputs, Name, Request, items

MAX_RUNS = 2000
MAX_TITLE_LENGTH = 200

Names = Annotated[list[Name], items(500)]
# Above `MAX_RUNS`, since cells may be left out: 12 extensions have 4,096 subsets.
_LONG_LIST = items(5000)


def _one_line(title: str) -> str:
    title = " ".join(title.split())
    if any(unicodedata.category(character) == "Cc" for character in title):
        raise ValueError("A title cannot hold control characters")
    return title


Title = Annotated[
    str,
    Field(max_length=MAX_TITLE_LENGTH, description="By default, made from the rest."),
    AfterValidator(_one_line),
]


class Matrix(RunOptions, Request):
    """Every combination of the lists is a cell. The software baseline is added unasked."""

    title: Title = ""
    algorithms: Names = Field(min_length=1)
    payloads: Annotated[list[PayloadRequest], _LONG_LIST] = Field(
        [], description="By default, the size of `inputs.message`, or else `zigbee`."
    )
    extension_sets: Annotated[list[ExtensionSet], _LONG_LIST] = Field([])
    implementations: Names = Field([], description="By default, `compact`.")
    operations: Names = Field(
        [], description="An algorithm that has none of these runs its default operation."
    )
    cores: Names = Field([], description="By default, `ibex`.")
    memory_systems: Annotated[list[MemoryChoice], items(500)] = Field(
        [], description="By default, `ideal`."
    )
    compilers: Names = Field([], description="By default, `gcc`.")
    seeds: Annotated[list[Seed], _LONG_LIST] = Field(
        [],
        description="In place of `seed`: every cell runs with each. A KEM's cycles depend on it.",
    )
    inputs: Inputs = Field(
        {}, description="Exact bytes by name. Each run takes those that its operation has."
    )

    @field_validator("sources", mode="before")
    @classmethod
    def _one_of_a_list(cls, sources: object) -> object:
        """A matrix's other fields are lists, so this one is often written as one too."""
        if isinstance(sources, list) and len(sources) > 1:
            raise ValueError("A matrix takes one id. To compare versions, pick runs by `run_ids`")
        return next(iter(sources), None) if isinstance(sources, list) else sources


class Selection(Request):
    """Stored runs to set side by side. The software baseline of each is added unasked."""

    title: Title = ""
    run_ids: Annotated[list[RunId], items(MAX_RUNS // 2)] = Field(min_length=1)


class SkippedCell(BaseModel):
    algorithm: str
    operation: str
    payload: Payload | None
    implementation: str
    core: str
    memory_system: str | MemorySystem = IDEAL
    compiler: str = DEFAULT_COMPILER
    extensions: list[str]
    reason: str


class Plan(BaseModel):
    """What a matrix comes to."""

    title: str
    matrix: Matrix | None
    specs: list[RunSpec]
    skipped: list[SkippedCell]
    notices: Notices = []


class Comparison(BaseModel):
    id: str
    title: str
    created_at: datetime
    matrix: Matrix | None = Field(description="Null for a study, or for runs that were picked.")
    runs: list[Run]
    skipped: list[SkippedCell]
    notices: Notices = []

    @computed_field(description="No run is queued or running.")  # type: ignore[prop-decorator]
    @property
    def finished(self) -> bool:
        return all(run.status.finished for run in self.runs)
