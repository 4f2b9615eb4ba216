"""Reads the TOML that people type, and finds the line that a fault is on."""

import json
import re
import tomllib
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from isebench.domain.errors import ManifestError, explain

M = TypeVar("M", bound=BaseModel)


def decode(data: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte-order mark, and with any line ends."""
    return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data))).rstrip("\x1a")


def read_toml(path: str, data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(text := decode(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ManifestError(f"{path}:{line}: This is not UTF-8. Save the file as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        lines = text.splitlines()
        found = re.search(r"at line (\d+)", str(error))
        line = min(int(found[1]), len(lines)) if found else len(lines)
        raise ManifestError(f"{path}:{line}: {error}.{_hint(lines[line - 1])}") from error


def _hint(line: str) -> str:
    hints = {
        "[\u2018\u2019\u201c\u201d]": " It has curly quotes, where TOML needs straight ones.",
        "[\u00a0\u200b\u3000]": " It has a space that is not a plain one.",
        r"=\s*(True|TRUE|False|FALSE)\b": " TOML writes true and false in lower case.",
        r'"[^"]*\\': " Write a path with /.",
    }
    return next((hint for pattern, hint in hints.items() if re.search(pattern, line)), "")


def validate(
    model: type[M], path: str, data: bytes, table: Any, within: Iterable[object] = ()
) -> M:
    """`within` leads from the top of the file to `table`."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A misspelt field also shows as a missing one, and is the better thing to be told.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        fault = explain([first])[0]
        message = str(fault) if first["loc"] else fault.message
        if first["type"] == "string_pattern_mismatch":
            message = f"{fault.field}: An id is letters and digits, with single hyphens between."
        raise ManifestError(f"{locate(path, data, *within, *first['loc'])}: {message}") from error


def locate(path: str, data: bytes, *steps: object) -> str:
    """`path:line`, of the last of the names that occur in this order.

    A number after a name stands for that many further tables of the name.
    """
    lines = [re.sub(r"^\s*#.*", "", line) for line in decode(data).splitlines()]
    at, name = 0, ""
    for step in steps:
        if isinstance(step, int):
            heading = rf"^\s*\[\[.*{name}\W*$"
            tables = [i for i in range(at, len(lines)) if re.search(heading, lines[i], re.I)]
            at = tables[step] if step < len(tables) else at
            continue
        name = "[-_ ]".join(map(re.escape, re.split("[-_ ]", str(step))))
        # As a key if it is one anywhere, and else as a value. A default may stand further up.
        patterns = (rf"""(^|[{{,.\[])\s*["']?{name}["']?\s*[=.\]]""", rf"""["'/]\s*{name}\s*["']""")
        order = [*range(at, len(lines)), *range(at)]
        at = next((i for p in patterns for i in order if re.search(p, lines[i], re.I)), at)
    return f"{path}:{at + 1}"
