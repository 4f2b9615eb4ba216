"""Reads a workload's file: TOML, JSON or CSV."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from isebench.catalog.catalog import Catalog
from isebench.catalog.requests.documents import parse_document, text_of
from isebench.figures.advice.question import with_exact_items
from isebench.figures.advice.workloads.fields import tidied
from isebench.figures.advice.workloads.table import read_table
from isebench.schema.advice import AdviceRequest
from isebench.schema.advice.request import MAX_ITEMS
from isebench.schema.errors import SpecError, explain

_SAVE_AS = "Save it as UTF-8. In a spreadsheet, choose the format CSV UTF-8."
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOML_LINE = re.compile(r"^[ \t]*(\[\[[ \t]*\w+[ \t]*\]\]|workload[ \t]*=)", re.I | re.MULTILINE)
_TOML_ITEM = re.compile(r"[ \t]*\[\[[ \t]*(workload|items?)[ \t]*\]\]", re.IGNORECASE)


@dataclass(frozen=True)
class Workload:
    """A file that has been parsed, and not yet held against the catalog."""

    name: str
    fields: dict[str, Any]
    lines: list[int]
    """Where each item starts, if the format says."""

    def request(self, overrides: Mapping[str, Any] | None = None) -> AdviceRequest:
        with self.located():
            try:
                return AdviceRequest.model_validate(tidied(self.fields) | dict(overrides or {}))
            except ValidationError as error:
                raise explain(error.errors())[0] from None

    @contextmanager
    def located(self) -> Iterator[None]:
        """Adds to the fault of an item where in the file that is."""
        try:
            yield
        except SpecError as error:
            if not (found := re.match(r"workload\.([0-9]+)", error.field)):
                raise
            index = int(found[1])
            place = f"line {self.lines[index]}" if index < len(self.lines) else f"item {index + 1}"
            raise SpecError(error.field, f"{self.name}, {place}: {error.message}") from None


def parse_workload(name: str, data: bytes) -> Workload:
    """The name's ending says the format. Without one of the three, the text does."""
    suffix, name = name.lower().rpartition(".")[2], name or "The file"
    if data.startswith(_WORKBOOKS):
        raise SpecError("file", f"{name} is a workbook. Save its sheet in the format CSV UTF-8.")
    text = text_of(data, name, "file", _SAVE_AS)
    if suffix not in ("toml", "json", "csv"):
        is_json = text.lstrip().startswith(("{", "["))
        suffix = "toml" if _TOML_LINE.search(text) else "json" if is_json else "csv"
    if suffix == "csv":
        return Workload(name, *read_table(text, name))
    document = parse_document(text, suffix == "toml", name, "file", "request")
    if isinstance(document, list):
        document = {"workload": document}
    if not isinstance(document, dict):
        raise SpecError("file", f"{name} must hold a list of items, or an object with `workload`.")
    if any(isinstance(value, list) and len(value) > MAX_ITEMS for value in document.values()):
        raise SpecError("workload", f"{name} has over {MAX_ITEMS} items, which is the limit.")
    lines = enumerate(text.split("\n") if suffix == "toml" else [], 1)
    return Workload(name, document, [number for number, line in lines if _TOML_ITEM.match(line)])


def read_workload(name: str, data: bytes, catalog: Catalog) -> AdviceRequest:
    """With the catalog's names. The items of a user's sources are left as they are typed."""
    workload = parse_workload(name, data)
    request = workload.request()
    with workload.located():
        return request if request.sources else with_exact_items(request, catalog)
