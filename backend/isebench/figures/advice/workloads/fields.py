"""The names and numbers of a workload, as people type them."""

import re
from collections.abc import Collection
from typing import Any

from pydantic import BaseModel

from isebench.schema.advice import AdviceRequest, PlatformRequest, WorkloadItem
from isebench.schema.errors import SpecError
from isebench.schema.values.limits import MAX_FIELDS, MAX_NAME_LENGTH
from isebench.schema.values.names import fold, nearest, quote
from isebench.schema.values.numbers import read_number

_OTHER_NAMES = {
    "algorithm": ("algo", "algorithms"),
    "operation": ("op",),
    "implementation": ("style",),
    "payload": ("size", "bytes"),
    "count": ("counts", "calls", "times", "quantity", "qty"),
    "label": ("name",),
    "note": ("notes", "comment", "comments"),
    "memory_system": ("memory",),
    "workload": ("item", "items"),
    "platforms": ("platform",),
    "budget_ge": ("budget",),
    "max_silicon_um2": ("silicon", "maxsilicon", "totalsilicon"),
}
_NUMBERS = {
    "count",
    "seed",
    "budget_ge",
    "cache_ge",
    "max_flash_bytes",
    "max_ram_bytes",
    "max_silicon_um2",
    "battery_mwh",
    "sleep_uw",
    "workloads_per_day",
}
_NOT_GIVEN = {"", "-", "na", "n/a", "#n/a", "null", "none", "nan"}
_UNIT = re.compile(r"\([^()]*\)\s*$")


def field_named(typed: str, model: type[BaseModel]) -> str | None:
    """`Style` is `implementation`, and `Count (per day)` is `count`."""
    if len(typed) > MAX_NAME_LENGTH:
        return None
    folded = fold(_UNIT.sub("", typed)).rstrip(":")
    names = model.model_fields
    return next((n for n in names if folded in (fold(n), *_OTHER_NAMES.get(n, ()))), None)


def no_such_field(typed: str, noun: str, known: Collection[str]) -> str:
    fix = f"Remove it, or choose from: {', '.join(known)}."
    if fold(typed) in ("extensions", "extension", "ise"):
        fix = "An item names no extensions, since the advice chooses them."
    elif near := nearest(typed, known):
        fix = f"Did you mean {near[0]}?"
    return f"{quote(typed)} is not {noun}. {fix}"


def is_given(cell: str) -> bool:
    """Programs write a missing value in many ways."""
    return cell.lower() not in _NOT_GIVEN


def tidied(document: dict[str, Any]) -> dict[str, Any]:
    """With exact keys and plain numbers. What is still wrong is left for validation to word."""
    fields = _tidied(document, AdviceRequest, "")
    for name, model in (("workload", WorkloadItem), ("platforms", PlatformRequest)):
        entries = [fields[name]] if isinstance(fields.get(name), dict | str) else fields.get(name)
        if isinstance(entries, list):
            fields[name] = [
                _tidied(entry, model, f"{name}.{index}.") if isinstance(entry, dict) else entry
                for index, entry in enumerate(entries)
            ]
    return fields


def _tidied(table: dict[str, Any], model: type[BaseModel], path: str) -> dict[str, Any]:
    if len(table) > MAX_FIELDS:
        return table
    fields: dict[str, Any] = {}
    for typed, value in table.items():
        # A spec that was copied whole has these, and they say nothing.
        if model is WorkloadItem and (typed == "sources_in_baseline" or _is_void(typed, value)):
            continue
        if (name := field_named(typed, model)) is None:
            where = f"{path}{typed[:60]}"
            raise SpecError(where, no_such_field(typed, "a field here", model.model_fields))
        if name in fields:
            raise SpecError(f"{path}{name}", "It is given twice.")
        if isinstance(value, str):
            value = number(value, f"{path}{name}") if name in _NUMBERS else value.strip()
        fields[name] = value
    # An empty count is a fault, and not a count of 1.
    return {name: v for name, v in fields.items() if v not in (None, "") or name == "count"}


def _is_void(key: str, value: object) -> bool:
    return key in ("extensions", "waveform") and not value


def number(text: str, field: str, comma_may_be_decimal: bool = False) -> float | None:
    """None for no text. `5.000` is five thousand in half the world, so it is refused."""
    if not (typed := text.strip()):
        return None
    if (value := read_number(typed) if len(typed) <= MAX_NAME_LENGTH else None) is None:
        raise SpecError(field, f"{quote(typed)} is not a number.")
    marks = ".," if comma_may_be_decimal else "."
    if found := re.fullmatch(rf"([1-9][0-9]{{0,2}})[{marks}]([0-9]{{3}})", typed):
        small = float(".".join(found.groups()))
        raise SpecError(
            field,
            f"{quote(typed)} may mean {''.join(found.groups())} or {small:g}. Write it without a "
            "separator for thousands, or with another number of decimals.",
        )
    return value
