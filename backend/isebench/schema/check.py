"""What checking a plug-in found, step by step, with each fault at its place."""

from typing import Literal

from pydantic import BaseModel, Field


class Diagnostic(BaseModel):
    severity: Literal["error", "warning"] = "error"
    message: str
    file: str | None = Field(
        None,
        description="A path in the plug-in's folder. Null if the fault is in none of its files.",
    )
    line: int | None = Field(None, description="From 1.")
    column: int | None = Field(None, description="From 1. Null where the tool names only the line.")

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class CheckStep(BaseModel):
    name: str = Field(examples=["xmine.step: model"])
    ok: bool
    text: str = Field(description="What the step found, or why it failed.")
    diagnostics: list[Diagnostic] = Field(
        [], description="Why it failed, unless an earlier step says so. One that passed may warn."
    )
    added_ge: float | None = Field(
        None, description="Of the step `area`: what the unit adds to the core, as an estimate."
    )
