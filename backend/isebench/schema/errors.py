"""Errors that are the user's to fix, worded for them."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any

_COUNTED = {"too_long": "items", "string_too_long": "characters"}
_LONGEST_FIELD = 60


class SpecError(ValueError):
    """A request that cannot be run. `field` is the path of the part at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message


class ManifestError(ValueError):
    """A core, extension or algorithm folder that cannot be loaded. It names the file and line."""


class SetupError(Exception):
    """Something about this machine or its settings keeps a service from starting."""


def explain(errors: Iterable[Mapping[str, Any]]) -> list[SpecError]:
    """Reword Pydantic's errors."""
    explained = []
    for error in errors:
        # A name in angle brackets is the tag of a union's member, not a field.
        steps = (str(part) for part in error["loc"] if part != "[key]")
        path = [_shortened(step) for step in steps if not step.startswith("<")]
        message = error["msg"].removeprefix("Value error, ").rstrip(".")
        message += "" if message.endswith("?") else "."
        if error["type"] == "missing":
            message = "This field is required."
        elif error["type"] == "extra_forbidden":
            message = "There is no such field. Check its spelling, or leave it out."
        elif error["type"] in _COUNTED and isinstance(value := error.get("input"), Sized):
            limit, unit = error["ctx"]["max_length"], _COUNTED[error["type"]]
            message = f"It has {len(value):,} {unit}, and the limit is {limit:,}."
        explained.append(SpecError(".".join(path) or "body", message))
    return explained


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_FIELD else f"{name[:_LONGEST_FIELD]}..."
