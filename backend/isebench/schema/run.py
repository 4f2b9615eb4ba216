"""A run: a spec, how far it has come, and its result."""

import base64
import operator
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field

from isebench.schema.result import Result
from isebench.schema.spec import RunSpec

ID_PATTERN = r"^[a-z2-7]{20}$"
RunId = Annotated[str, Field(pattern=ID_PATTERN)]
Notices = Annotated[
    list[str],
    Field(description="Where what runs differs from what was asked. Only in the reply to that."),
]


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def finished(self) -> bool:
        return self not in (Status.QUEUED, Status.RUNNING)


class Stage(StrEnum):
    COMPILE = "compile"
    BUILD_SIMULATOR = "build-simulator"
    SIMULATE = "simulate"
    VERIFY = "verify"
    MEASURE = "measure"


class Gain(BaseModel):
    """A speed-up over other code, as the product of two factors."""

    software: float = Field(description="The baseline's cycles over those of `through_id`.")
    extension: float = Field(description="The cycles of `through_id` over the run's own.")
    through_id: str = Field(description="The run's own code, with only the baseline's extensions.")


class Run(BaseModel):
    id: str
    status: Status
    stage: Stage | None = Field(
        description="Where a running run is, or where a failed one stopped."
    )
    spec: RunSpec
    error: str | None
    result: Result | None = Field(description="Null unless the run succeeded.")
    artifacts: list[str] = Field(description="Names of the files that the run left.")
    created_at: datetime
    finished_at: datetime | None
    baseline_id: str | None = Field(
        None,
        description="The run that a speed-up is taken over: the same spec without extensions, "
        "measured with the same sources and tools. A software run is its own.",
    )
    no_baseline: str | None = Field(None, description="Why a run that succeeded has no baseline.")
    notices: Notices = []
    gain: Gain | None = Field(
        None,
        exclude_if=operator.not_,
        description="Only in a comparison whose baseline was chosen, and is other code.",
    )


@dataclass(frozen=True)
class Outcome:
    """What the pipeline made of a spec: a result, or an error and the stage that met it."""

    result: Result | None
    error: str | None
    stage: Stage | None
    artifacts: Mapping[str, bytes]

    @property
    def status(self) -> Status:
        return Status.SUCCEEDED if self.result else Status.FAILED


def unstored_run(spec: RunSpec, outcome: Outcome, created_at: datetime) -> Run:
    """A run that has just finished without a server. No link leads to its id."""
    return Run(
        id=new_id(),
        status=outcome.status,
        stage=outcome.stage,
        spec=spec,
        error=outcome.error,
        result=outcome.result,
        artifacts=sorted(outcome.artifacts),
        created_at=created_at,
        finished_at=datetime.now(UTC),
    )


def new_id() -> str:
    """100 random bits, in characters that survive any link."""
    return base64.b32encode(secrets.token_bytes(15)).decode().lower()[:20]
