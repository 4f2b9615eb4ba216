"""A request for the exact area of a set that was not shipped."""

from collections.abc import Collection

from pydantic import BaseModel, Field

from isebench.catalog.catalog import Catalog
from isebench.figures.area import AreaData, AreaFigure
from isebench.figures.calibration import rtl_digest
from isebench.figures.speed import SpeedData
from isebench.schema.run import Status
from isebench.schema.values.digest import digest_of


class Synthesis(BaseModel):
    extensions: list[str]
    status: Status
    error: str | None
    figure: AreaFigure | None


class AreaReport(AreaData):
    current: bool = Field(description="False if the RTL has changed since these were synthesized.")
    syntheses: list[Synthesis] = Field(
        description="Those asked of this server. The finished ones are in `sets` too."
    )
    speed: SpeedData | None = Field(
        None,
        description="Square micrometres and the highest clock. Null if the core has not been "
        "mapped for speed, or its RTL has changed since.",
    )
    memory_method: str | None = Field(None, description="How a run's memory counts as silicon.")


def basis_of(data: AreaData) -> str:
    """Figures belong in one table only if they share this."""
    return digest_of(data.core, data.source_digest, data.library_digest, data.flow)


def basis_for(data: AreaData, catalog: Catalog, extensions: Collection[str]) -> str:
    """With a plug-in in the set, it also covers the plug-ins' RTL, which may be edited any time."""
    core, view = catalog.cores[data.core], catalog.on(data.core)
    brought = {name for name, each in view.extensions.items() if each.is_plugin}
    if brought.isdisjoint(extensions):
        return basis_of(data)
    units = [
        name for name, unit in view.hardware.every_unit.items() if brought & {*unit.extensions}
    ]
    return digest_of(basis_of(data), rtl_digest(catalog, core, units))
