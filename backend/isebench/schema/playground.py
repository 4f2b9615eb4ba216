"""A user's sources on a server, their check, and the runs that show them beside their rivals."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from isebench.schema.check import CheckStep, Diagnostic
from isebench.schema.result import Area
from isebench.schema.run import Notices, Run, Status
from isebench.schema.spec import DEFAULT_CORE, RunSpec
from isebench.schema.values.limits import Name, Request

MAX_FILES = 1000
MAX_SOURCE_BYTES = 8 * 2**20
MAX_PATH_LENGTH = 200

Role = Literal["yours", "software", "rival"]


class SourcesRequest(Request):
    files: dict[Name, Annotated[str, Field(max_length=MAX_SOURCE_BYTES)]] = Field(
        max_length=2 * MAX_FILES,
        fail_fast=True,
        description="One plug-in's folder, with its manifests at the root: texts by their paths.",
    )


class Subject(BaseModel):
    """Work that the sources take part in."""

    algorithm: str
    algorithm_name: str
    operation: str
    implementation: str
    takes_payload: bool


class Folder(BaseModel):
    name: str = Field(description="That of its extension or algorithm, and of its folder.")
    files: dict[str, str]
    generated: dict[str, str] = Field(
        description="For a simple unit: its module, its header, and the manifest that names them. "
        "Put over `files`, they make an ordinary plug-in."
    )


class StoredSources(Folder):
    id: str = Field(description="The SHA-256 digest of the files. Its page is `/play/{id}`.")
    created_at: datetime
    diagnostics: list[Diagnostic] = Field(description="Why its manifests do not load, if so.")
    notices: Notices = []


class Start(BaseModel):
    """A plug-in that works as it is, and is there to be changed."""

    id: str = Field(examples=["template/unit", "extension/zbkb"])
    kind: Literal["template", "extension", "variant"]
    name: str
    summary: str
    core: str = Field(DEFAULT_CORE, description="One that it runs on.")


class Playground(BaseModel):
    refusal: str | None = Field(description="Why this server takes no sources now, if it does not.")
    starts: list[Start]
    suffixes: list[str] = Field(description="Of the files that are kept, in any case.")
    bare_names: list[str] = Field(description="Files that are kept though they have no suffix.")
    max_files: int
    max_source_bytes: int
    max_upload_bytes: int


class TrialRequest(Request):
    """What to measure the sources on. By default, the first of their `subjects`."""

    algorithm: Name | None = None
    operation: Name | None = None
    implementation: Name | None = None
    payload: Name | None = Field(None, description="As in a spec. By default, `zigbee`.")
    core: Name = DEFAULT_CORE
    memory_system: Name | None = Field(None, description="A preset, or as `flash/wait_states=5`.")
    compiler: Name | None = None


class Check(BaseModel):
    """`isebench check` of the sources on one core, as a job of the workers."""

    status: Status = Field(description="`succeeded` means that it came to its end. See `passed`.")
    passed: bool | None = Field(description="Null until it has come to its end.")
    error: str | None = Field(description="Why it did not come to its end.")
    steps: list[CheckStep] = Field(description="Those that have ended so far.")


class TrialRow(BaseModel):
    role: Role = Field(description="Only a run that is `yours` has the sources in it.")
    name: str
    spec: RunSpec
    run: Run | None = Field(description="In brief. Null if it has not been submitted.")
    speedup: float | None = Field(description="The cycles of the row `baseline`, over this row's.")
    area: Area | None = Field(description="The run's, or else the estimate that the check made.")
    diagnostics: list[Diagnostic] = Field(description="Of a run that failed.")


class Trial(BaseModel):
    """The check of a user's sources, and their runs beside software and their rivals."""

    sources: str
    subjects: list[Subject] = Field(description="All that the sources take part in, on this core.")
    subject: Subject | None = Field(description="Null if there is none.")
    rows: list[TrialRow]
    baseline: int | None = Field(description="The index of the row that speed-ups are taken over.")
    notices: Notices = []
    check: Check | None = Field(description="Null if it has not been asked for.")
    finished: bool = Field(description="Nothing of it is queued or running.")
    mark: str = Field(description="Changes with each step forward. Give it as `after` to follow.")
