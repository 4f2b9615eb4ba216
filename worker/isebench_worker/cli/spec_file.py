"""Reads a run's spec from a file, as editors and shells really save it."""

import json
import sys
from pathlib import Path
from typing import Any

from isebench.domain.errors import SpecError


def read_spec(source: str) -> dict[str, Any]:
    """`source` is a path, or - for standard input. A finished run's JSON gives its spec."""
    name = "standard input" if source == "-" else source
    try:
        data = sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()
        # Given bytes, json finds the encoding itself: UTF-8, -16 or -32, with or without a mark.
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except OSError as error:
        raise SpecError("--spec", f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise SpecError("--spec", f"{name} is not UTF-8 text, at byte {error.start}.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise SpecError("--spec", f"{name} is not valid JSON at {where}: {error.msg}.") from None
    if isinstance(document, dict) and "status" in document:
        document = document.get("spec")
    if not isinstance(document, dict):
        raise SpecError(
            "--spec", f'{name} must hold one object, such as {{"algorithm": "sha-256"}}.'
        )
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise SpecError(key, "It is given twice.")
        table[key] = value
    return table
