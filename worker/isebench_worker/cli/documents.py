"""Reads a spec or a matrix from a file, as editors and shells really save it."""

import json
import re
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from isebench.domain.errors import SpecError, explain
from isebench.domain.manifest_base import with_exact_keys

_JSON_HINT = "JSON has no comments, and no comma after the last item."

M = TypeVar("M", bound=BaseModel)


def read_document(source: str, option: str, part: str) -> dict[str, Any]:
    """`source` is a JSON or TOML file, or - for JSON on standard input.

    What ISEbench itself has printed is read back by its `part`, such as a run's `spec`.
    """
    name = "standard input" if source == "-" else source
    try:
        data = sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
        # UTF-8, -16 or -32, with or without a byte-order mark.
        text = data.decode(json.detect_encoding(data))
        if not text.strip():
            raise SpecError(option, f"{name} is empty.")
        if source.lower().endswith(".toml"):
            document = tomllib.loads(re.sub(r"\r\n?", "\n", text))
        else:
            document = json.loads(text, object_pairs_hook=_without_repeats)
    except OSError as error:
        raise SpecError(option, f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise SpecError(option, f"{name} is not UTF-8 text, at byte {error.start}.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise SpecError(
            option, f"{name} is not valid JSON at {where}: {error.msg}. {_JSON_HINT}"
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise SpecError(option, f"{name} is not valid TOML: {error}.") from None
    if isinstance(document, dict) and "id" in document and part in document:
        document = document[part]
    if not isinstance(document, dict):
        raise SpecError(option, f"{name} must hold one object: the {part}.")
    return document


def merge(
    model: type[M], document: Mapping[str, Any], flags: Mapping[str, Any], inputs: list[str]
) -> M:
    """The document, overridden by the flags that were given and by `--input NAME=HEX`."""
    try:
        document = with_exact_keys(dict(document), model.model_fields)
    except ValueError as error:
        raise SpecError("body", f"{error}.") from None
    fields = {**document, **{name: v for name, v in flags.items() if v is not None and v != []}}
    for pair in inputs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise SpecError("--input", "Write it as NAME=HEX, such as message=616263.")
        if isinstance(earlier := fields.get("inputs", {}), dict):
            fields["inputs"] = earlier | {name: text}
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        # A misspelt field also shows as a missing one, and is the better thing to be told.
        errors = sorted(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise explain(errors)[0] from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise SpecError(key, "It is given twice.")
        table[key] = value
    return table
