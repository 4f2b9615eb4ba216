"""Reads the JSON or TOML of a request, as editors and shells really save it."""

import json
from typing import Any

import tomli

from isebench.schema.errors import SpecError
from isebench.schema.values.limits import TOO_DEEP, TOO_MANY_DIGITS, excess_in
from isebench.schema.values.text import decode

_JSON_HINT = "JSON has no comments, and no comma after the last item."


def text_of(data: bytes, name: str, field: str, fix: str = "") -> str:
    """`name` is what a message calls the file. `fix` says how to save it as UTF-8."""
    try:
        text = decode(data)
    except UnicodeDecodeError as error:
        problem = f"{name} is not UTF-8 text, at byte {error.start}. {fix}"
        raise SpecError(field, problem.strip()) from None
    if not text.strip():
        raise SpecError(field, f"{name} is empty.")
    return text


def parse_document(text: str, is_toml: bool, name: str, field: str, part: str) -> Any:
    """What ISEbench itself has printed is read back by its `part`, such as a run's `spec`."""
    try:
        document = tomli.loads(text) if is_toml else json.loads(text, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise SpecError(
            field, f"{name} is not valid JSON at {where}: {error.msg}. {_JSON_HINT}"
        ) from None
    except tomli.TOMLDecodeError as error:
        raise SpecError(field, f"{name} is not valid TOML: {error}.") from None
    except SpecError:
        raise
    except (RecursionError, ValueError) as error:
        excess = TOO_DEEP if isinstance(error, RecursionError) else TOO_MANY_DIGITS
        raise SpecError(field, f"{name} cannot be read. {excess}") from None
    if isinstance(document, dict) and "id" in document and part in document:
        document = document[part]
    if problem := excess_in(document):
        raise SpecError(field, f"{name} cannot be read. {problem}")
    return document


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise SpecError(key, "It is given twice.")
        table[key] = value
    return table
