"""Memory systems: what a 32-bit core fetches its code and constants from."""

import re
from typing import Annotated, Literal, Self

from pydantic import (
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    field_validator,
    model_validator,
)

from isebench.schema.errors import SpecError, explain
from isebench.schema.values.limits import Name, Request
from isebench.schema.values.names import fold, pick, quote
from isebench.schema.values.numbers import WHOLE, read_number

IDEAL = "ideal"
MAX_WAIT_STATES = 31
LINE_BYTES = (4, 8, 16, 32, 64, 128)
MAX_CACHE_BYTES = 256 * 1024

COUNTERS = {
    "fetched_words": "Words that the core fetched, with those that a jump discarded",
    "flash_reads": "Lines read from flash, with every prefetch",
    "flash_reads_for_loads": "Lines read from flash for loads",
    "flash_loaded_bytes": "Bytes loaded from flash or its line buffer",
    "fetch_stall_cycles": "Cycles by which flash held up fetches. A fetch queue hides some.",
    "load_stall_cycles": "Cycles by which flash held up loads",
    "cache_hits": "Fetches that hit in the instruction cache",
    "cache_misses": "Fetches that missed in the instruction cache",
}
"""In the order of rtl/sim/flash.h. A run on ideal memory has none of them."""


class MemorySystem(Request):
    """Code in flash, and data in single-cycle RAM. It is a timing model around the core's RTL."""

    model_config = ConfigDict(frozen=True)

    wait_states: Annotated[int, Field(ge=0, le=MAX_WAIT_STATES), WHOLE] = Field(
        3, description="The cycles that reading a line from flash adds."
    )
    line_bytes: Annotated[int, Field(ge=LINE_BYTES[0], le=LINE_BYTES[-1]), WHOLE] = Field(
        16, description="Of the flash, its line buffers and the cache. A power of two."
    )
    prefetch: bool = Field(False, description="Read the next line of code ahead.")
    cache_bytes: Annotated[int, Field(ge=0, le=MAX_CACHE_BYTES), WHOLE] = Field(
        0, description="Of a direct-mapped instruction cache: a power of two, or 0 for none."
    )
    tables: Literal["flash", "ram"] = Field("flash", description="Where the constants are.")

    @field_validator("tables", mode="before")
    @classmethod
    def _in_any_case(cls, place: object) -> object:
        return place.strip().lower() if isinstance(place, str) else place

    @field_validator("line_bytes", "cache_bytes")
    @classmethod
    def _is_power_of_two(cls, size: int) -> int:
        if size & (size - 1):
            lower = 1 << (size.bit_length() - 1)
            raise ValueError(f"Give a power of two, such as {lower} or {2 * lower}")
        return size

    @model_validator(mode="after")
    def _cache_holds_a_line(self) -> Self:
        if 0 < self.cache_bytes < self.line_bytes:
            raise ValueError(
                f"A cache of {self.cache_bytes} bytes cannot hold a line of {self.line_bytes}"
            )
        return self

    @property
    def counters(self) -> list[str]:
        return [name for name in COUNTERS if self.cache_bytes or not name.startswith("cache_")]


PRESETS = {
    IDEAL: None,
    "flash": MemorySystem(),
    "cached-flash": MemorySystem(cache_bytes=4096),
}

MemoryChoice = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[MemorySystem, Tag("<object>")],
    Discriminator(
        lambda value: (
            "<name>"
            if isinstance(value, str)
            else "<object>"
            if isinstance(value, dict | MemorySystem)
            else None
        ),
        custom_error_type="memory_system",
        custom_error_message=f"Give one of {', '.join(PRESETS)}, or an object with wait_states",
    ),
]
"""A preset's name, which options may follow as in `flash/wait_states=5`, or the values."""

_SHORT_KEYS = {"wait": "wait_states", "ws": "wait_states", "line": "line_bytes"}
_SHORT_KEYS |= {"cache": "cache_bytes"}
# A comma between digits belongs to the number.
_BETWEEN_OPTIONS = re.compile(r"[/;]|,(?!\d)")
_SIZE = re.compile(r"(.*?)(k|kb|kib|b|bytes)?", re.IGNORECASE | re.DOTALL)


def parse_memory(choice: str | MemorySystem, field: str = "memory_system") -> str | MemorySystem:
    """The one exact form: a preset's name wherever there is a preset with these values."""
    values = _read(choice, field) if isinstance(choice, str) else choice
    return next((name for name, preset in PRESETS.items() if preset == values), values or IDEAL)


def memory_values(exact: str | MemorySystem) -> MemorySystem | None:
    """None for ideal memory."""
    return PRESETS[exact] if isinstance(exact, str) else exact


def memory_text(exact: str | MemorySystem) -> str:
    """As `parse_memory` reads it back: `flash/wait_states=5/prefetch`."""
    if isinstance(exact, str):
        return exact
    changed = exact.model_dump(exclude_defaults=True).items()
    return "/".join(["flash", *(k if v is True else f"{k}={v}" for k, v in changed)])


def memory_name(exact: str | MemorySystem) -> str:
    """`flash with 5 wait states, prefetch, tables in RAM`."""
    if (values := memory_values(exact)) is None:
        return "ideal memory"
    cache = values.cache_bytes
    parts = {
        f"{values.wait_states} wait state{'s' * (values.wait_states != 1)}": True,
        f"{values.line_bytes}-byte lines": values.line_bytes != MemorySystem().line_bytes,
        "prefetch": values.prefetch,
        f"{cache // 1024} KiB cache" if cache >= 1024 else f"{cache}-byte cache": cache,
        "tables in RAM": values.tables == "ram",
    }
    return "flash with " + ", ".join(text for text, applies in parts.items() if applies)


def _read(text: str, field: str) -> MemorySystem | None:
    if text in PRESETS:
        return PRESETS[text]
    try:
        if text.lstrip().startswith("{"):
            return MemorySystem.model_validate_json(text)
        parts = [part.strip() for part in _BETWEEN_OPTIONS.split(text) if part.strip()] or [text]
        name = "flash" if "=" in parts[0] else parts.pop(0)
        preset = PRESETS[pick(name, PRESETS, field, "a memory system")]
        if preset is None and parts:
            raise SpecError(field, f"Ideal memory has no options. Write flash/{'/'.join(parts)}.")
        options = _options(parts, field)
        return preset and MemorySystem.model_validate(preset.model_dump() | options)
    except ValidationError as error:
        fault = explain(error.errors())[0]
        path = field if fault.field == "body" else f"{field}.{fault.field}"
        raise SpecError(path, fault.message) from None


def _options(parts: list[str], field: str) -> dict[str, object]:
    options: dict[str, object] = {}
    for part in parts:
        typed, equals, value = map(str.strip, part.partition("="))
        name = _SHORT_KEYS.get(fold(typed), typed)
        name = pick(name, MemorySystem.model_fields, field, "an option of a memory system")
        if name in options:
            raise SpecError(f"{field}.{name}", "It is given twice.")
        if not equals and name != "prefetch":
            example = getattr(PRESETS["cached-flash"], name)
            raise SpecError(f"{field}.{name}", f"Give it a value, as in {name}={example}.")
        is_size = name.endswith("_bytes")
        options[name] = _size(value, f"{field}.{name}") if is_size else value if equals else True
    return options


def _size(text: str, field: str) -> float:
    """A size is a power of two, so a kB can only be 1,024 bytes."""
    number, unit = (found.groups("") if (found := _SIZE.fullmatch(text)) else (text, ""))[:2]
    if (size := read_number(number)) is None:
        raise SpecError(field, f"{quote(text)} is not a size, such as 512 or 4KiB.")
    return size * (1024 if unit.lower().startswith("k") else 1)
