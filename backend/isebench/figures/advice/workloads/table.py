"""Reads a workload from a spreadsheet's rows: CSV with any separator, or cells that were pasted."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from isebench.figures.advice.workloads.fields import field_named, is_given, no_such_field, number
from isebench.schema.advice import AdviceRequest, WorkloadItem
from isebench.schema.advice.request import MAX_ITEMS
from isebench.schema.errors import SpecError
from isebench.schema.matrix import MAX_TITLE_LENGTH
from isebench.schema.values.limits import MAX_FIELDS
from isebench.schema.values.names import fold, quote

_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE = 20
_END = "\uffff"
_TOTALS = {"total", "totals", "sum", "grandtotal"}

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells without the empty ones at its end."""


def read_table(text: str, name: str) -> tuple[dict[str, Any], list[int]]:
    """The fields of a request, and the line of each item.

    A row above the header is a setting such as `budget_ge,2000`, or else the title.
    """
    separator = _separator(text, name)
    rows = _rows(text, separator, name)
    fields: dict[str, Any] = {}
    while not _is_header((row := next(rows))[1]):
        _take_setting(row, fields, name)
    columns = _columns(row, name)
    items: list[dict[str, Any]] = []
    lines: list[int] = []
    for line, cells in rows:
        if cells == row[1] or _is_aside(cells, columns.index("algorithm")):
            continue
        if len(items) == MAX_ITEMS:
            raise SpecError("workload", f"{name} has over {MAX_ITEMS} items, which is the limit.")
        try:
            items.append(_item(cells, columns, separator, f"workload.{len(items)}"))
        except SpecError as error:
            raise SpecError(error.field, f"{name}, line {line}: {error.message}") from None
        lines.append(line)
    if not items:
        raise SpecError("workload", f"{name} has a header, and no row below it.")
    return fields | {"workload": items}, lines


def _separator(text: str, name: str) -> str:
    """The one under which a row near the top is a header."""
    for separator in _SEPARATORS:
        top = itertools.islice(_rows(text, separator, name), _MOST_ROWS_ABOVE)
        with suppress(SpecError):  # Under a wrong separator, quotes may not pair up.
            if any(_is_header(cells) for _, cells in top):
                return separator
    raise SpecError(
        "workload",
        f"{name} has no header with a column `algorithm`. Start it with a row such as "
        "algorithm,operation,payload,count.",
    )


def _rows(text: str, separator: str, name: str) -> Iterator[Row]:
    # An open quote would take in the rest of the file, and with it this last line.
    lines = io.StringIO(f"{text}\n{_END}")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for typed in reader:
            if typed == [_END]:
                return
            if typed and typed[-1].endswith(_END):
                raise csv.Error("a quote is never closed")
            cells = [cell.strip() for cell in typed]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise SpecError("workload", f"{name}, line {line}: This is not CSV: {error}.") from None


def _is_header(cells: list[str]) -> bool:
    return any(field_named(cell, WorkloadItem) == "algorithm" for cell in cells[:MAX_FIELDS])


def _take_setting(row: Row, fields: dict[str, Any], name: str) -> None:
    line, cells = row[0], [cell for cell in row[1] if cell]
    if re.fullmatch("sep=.?", cells[0], re.IGNORECASE):
        return  # Excel's note of the separator.
    if len(cells) > 1 and (setting := field_named(cells[0], AdviceRequest)):
        if setting in fields or setting == "workload":
            raise SpecError(setting, f"{name}, line {line}: It is given twice.")
        is_list = setting in ("platforms", "extensions")
        fields[setting] = cells[1:] if is_list else ",".join(cells[1:])
    elif "title" not in fields and len(text := _as_text(cells)) <= MAX_TITLE_LENGTH:
        fields["title"] = text
    else:
        fields["description"] = f"{fields.get('description', '')} {_as_text(cells)}".strip()


def _as_text(cells: list[str]) -> str:
    return ", ".join(cells).lstrip("# ")


def _columns(header: Row, name: str) -> list[str | None]:
    """None for a column without a heading, such as the row numbers that pandas and R write."""
    (line, cells), columns = header, list[str | None]()
    known = [field for field in WorkloadItem.model_fields if field != "inputs"]
    for cell in cells:
        column = field_named(cell.lstrip("# "), WorkloadItem)
        if cell and column not in known:
            problem = no_such_field(cell, "a column of a workload", known)
            raise SpecError("workload", f"{name}, line {line}: {problem}")
        if column and column in columns:
            raise SpecError("workload", f"{name}, line {line}: Two columns give the {column}.")
        columns.append(column)
    return columns


def _is_aside(cells: list[str], algorithm_column: int) -> bool:
    """A comment or a total. An item's label may look like one, but then it has an algorithm."""
    algorithm = "".join(cells[algorithm_column : algorithm_column + 1])
    text = algorithm or next(cell for cell in cells if cell)
    return text.startswith("#") or fold(text).rstrip(":") in _TOTALS


def _item(cells: list[str], columns: list[str | None], separator: str, path: str) -> dict[str, Any]:
    item: dict[str, Any] = {}
    for place, (column, cell) in enumerate(itertools.zip_longest(columns, cells)):
        if column and is_given(cell or ""):
            item[column] = cell
        elif not column and cell and (place or not cell.isdecimal()):
            hint = f"A value with {quote(separator)} in it needs quotes."
            raise SpecError(path, f"{quote(cell)} is in a column without a heading. {hint}")
    if "count" in columns:
        if "count" not in item:
            raise SpecError(f"{path}.count", "The count is missing.")
        item["count"] = number(item["count"], f"{path}.count", separator == ";")
    if whole := re.fullmatch(r"([0-9]+)[.,]00?", item.get("payload", "")):
        item["payload"] = whole[1]  # A column of sizes with a gap comes back from pandas so.
    return item
