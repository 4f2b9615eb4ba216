"""What is synthesized and calibrated ahead of time, as calibration/programs.toml has it."""

import tomllib

from pydantic import BaseModel, Field

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.requests.extensions import parse_extensions
from isebench.figures.area import SHIPPED
from isebench.schema.errors import SpecError
from isebench.schema.spec import DEFAULT_CORE, RunRequest

CUT_AT = 20_000


class Planned(RunRequest):
    everywhere: bool = Field(
        False,
        exclude=True,
        description="Its `fast` style also runs beside units that it does not use.",
    )
    cut_at: int = Field(
        CUT_AT, exclude=True, description="The cycle after reset at which a longer run is ended."
    )


class Selection(BaseModel):
    sets: list[str]
    other_cores: list[str]
    """The sets of a core other than the default, in place of `sets` and each built-in unit."""
    notes: dict[int, list[str]]
    """For the area page, by register width."""
    reference: RunRequest
    training: list[Planned]
    held_out: list[Planned]


def read_selection() -> Selection:
    text = (SHIPPED / "programs.toml").read_text(encoding="utf-8")
    return Selection.model_validate(tomllib.loads(text))


def usual_sets(catalog: PlatformCatalog) -> list[list[str]]:
    """The base core, units, and those of the listed sets that the catalog can build."""
    selection, core = read_selection(), catalog.platform.core
    units, listed = list(catalog.hardware.every_unit.values()), selection.sets
    if core.synthesis and core.id != DEFAULT_CORE:
        units, listed = [unit for unit in units if unit.is_plugin], selection.other_cores
    sets = {(), *(tuple(unit.extensions) for unit in units)}
    for text in listed:
        try:
            members = parse_extensions([text], catalog)
        except SpecError:
            continue
        if catalog.extensions.keys() >= set(members):
            sets.add(tuple(members))
    return [list(members) for members in sorted(sets, key=lambda s: (len(s), s))]
