"""Reads a spec or a matrix from a file, as editors and shells really save it."""

import sys
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from isebench.catalog.manifests.base import with_exact_keys
from isebench.catalog.requests.documents import parse_document, text_of
from isebench.catalog.requests.hex import parse_hex
from isebench.catalog.requests.sizes import over_the_limit
from isebench.schema.errors import SpecError, explain
from isebench.schema.values.limits import MAX_INPUT_LENGTH
from isebench.schema.values.text import decode

_RAW = "raw:"
# Room for 64 KiB in the wordiest form of hex.
_MAX_FILE_BYTES = 2**20
# Room for a comparison of 2,000 whole runs, whose matrix can be read back.
_MAX_DOCUMENT_BYTES = 64 * 2**20

M = TypeVar("M", bound=BaseModel)


def read_document(source: str, option: str, part: str) -> dict[str, Any]:
    """`source` is a JSON or TOML file, or - for JSON on standard input.

    What ISEbench itself has printed is read back by its `part`, such as a run's `spec`.
    """
    data, name = read_bytes(source, option)
    is_toml = source.lower().endswith(".toml")
    document = parse_document(text_of(data, name, option), is_toml, name, option, part)
    if not isinstance(document, dict):
        raise SpecError(option, f"{name} must hold one object: the {part}.")
    return document


def read_bytes(source: str, option: str) -> tuple[bytes, str]:
    """Of a file, or of standard input for -, with what to call it in a message."""
    name = "standard input" if source == "-" else source
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            data = file.read(_MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise SpecError(option, f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > _MAX_DOCUMENT_BYTES:
        raise SpecError(option, f"{name} is over the limit of {_MAX_DOCUMENT_BYTES:,} bytes.")
    return data, name


def merge(
    model: type[M], document: Mapping[str, Any], flags: Mapping[str, Any], inputs: list[str]
) -> M:
    """The document, overridden by the flags that were given and by `--input NAME=HEX`."""
    try:
        document = with_exact_keys(dict(document), model.model_fields)
    except ValueError as error:
        raise SpecError("body", f"{error}.") from None
    fields = {**document, **{name: v for name, v in flags.items() if v is not None and v != []}}
    if (given := _given_inputs(inputs)) and isinstance(earlier := fields.get("inputs", {}), dict):
        fields["inputs"] = earlier | given
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        # A misspelt field also shows as a missing one, and is the better thing to be told.
        errors = sorted(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise explain(errors)[0] from None


def _given_inputs(pairs: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise SpecError(
                "--input", "Write it as NAME=HEX or NAME=@FILE, such as message=616263."
            )
        if name in given:
            raise SpecError(f"inputs.{name}", "It is given twice.")
        given[name] = _from_file(text[1:], f"inputs.{name}") if text.startswith("@") else text
    return given


def _from_file(source: str, field: str) -> str:
    """A text file holds hex, as the flag would. Any other, or a `.bin`, holds the bytes."""
    path = Path(source.removeprefix(_RAW)).expanduser()
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SpecError(field, f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _MAX_FILE_BYTES:
        raise SpecError(field, f"{path} is over the limit of {_MAX_FILE_BYTES:,} bytes.")
    try:
        text = None if source.startswith(_RAW) or path.suffix.lower() == ".bin" else decode(data)
    except UnicodeDecodeError:
        text = None
    if text is None or not "".join(text.split()).isprintable():
        if 2 * len(data) > MAX_INPUT_LENGTH:
            raise SpecError(field, f"{path}: {over_the_limit(len(data))}")
        return data.hex()
    try:
        return parse_hex(text, field)
    except SpecError as error:
        advice = f"For the file's own bytes, write @{_RAW}{path}."
        raise SpecError(
            field, f"{path} is text, so it is read as hex. {error.message} {advice}"
        ) from None
