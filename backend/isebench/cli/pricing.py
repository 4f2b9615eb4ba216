"""Flags that price runs under another technology, as the API's query parameters do."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from isebench.cli.options import with_flags
from isebench.figures.pricing.notes import reversal_note
from isebench.figures.pricing.rankings import reversals, rival_of
from isebench.figures.technologies import choose_technology, load_technologies
from isebench.schema.errors import SpecError
from isebench.schema.run import Run
from isebench.schema.technology import DEFAULT_TECHNOLOGY, Technology
from isebench.schema.values.numbers import read_number
from isebench.settings import Settings

_FIGURES = {
    "core_pj_per_cycle": "The core's assumed energy for software SHA-256. ihp-130 takes none.",
    "read_fj_per_bit": "The energy of a read from RAM.",
    "write_fj_per_bit": "The energy of a write to RAM.",
    "flash_fj_per_bit": "The assumed energy of a read from flash.",
    "cache_fj_per_bit": "The assumed energy of a read or a fill of the instruction cache.",
    "clock_mhz": "The clock, for time and power.",
    "battery_mwh": "The battery, for its life and the operations from one charge.",
    "sleep_uw": "The power between operations, for the battery's life.",
    "operations_per_second": "The rate of operations, for the battery's life.",
}


def _flag(metavar: str, text: str) -> Any:
    option = typer.Option(metavar=metavar, help=text, rich_help_panel="Technology")
    return Annotated[str | None, option]


def with_pricing_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them in its `**options`, from which `take_technology` takes them."""
    profile = _flag(
        "PROFILE", "ihp-130, default, core-only or library. The flags below change its figures."
    )
    figures = {name: _flag("NUMBER", text) for name, text in _FIGURES.items()}
    return with_flags(command, {"technology": profile, **figures})


def take_technology(options: dict[str, Any]) -> Technology | None:
    """None if no flag asks for other figures than a run has."""
    profile, typed = options.pop("technology", None), {n: options.pop(n, None) for n in _FIGURES}
    changes = {name: _read(name, text) for name, text in typed.items() if text is not None}
    if profile is None and not changes:
        return None
    profiles = load_technologies(Settings().calibration_dir)
    return choose_technology(profiles, profile, changes, "--technology")


def ranking_note(stored: Sequence[Run], technology: Technology | None) -> str | None:
    """A sentence, if a process and the default rank some of these runs' sets differently."""
    first = technology or DEFAULT_TECHNOLOGY
    other = rival_of(first, load_technologies(Settings().calibration_dir))
    found = reversals(stored, first, other) if other else []
    return reversal_note(found, first, other) if other and found else None


def _read(name: str, text: str) -> float:
    flag = f"--{name.replace('_', '-')}"
    if (value := read_number(text)) is None:
        raise SpecError(flag, "Give a number, such as 2,400 or 0.5.")
    try:
        Technology.model_validate(DEFAULT_TECHNOLOGY.model_dump() | {name: value})
    except ValidationError as error:
        raise SpecError(flag, f"{error.errors()[0]['msg']}.") from None
    return value
