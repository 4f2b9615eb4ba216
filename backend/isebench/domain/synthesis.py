"""A request for the exact area of a set that was not shipped."""

from pydantic import BaseModel, Field

from isebench.domain.area import AreaData, AreaFigure
from isebench.domain.digest import digest_of
from isebench.domain.run import Status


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


def basis_of(data: AreaData) -> str:
    """Figures belong in one table only if they share this."""
    return digest_of(data.core, data.source_digest, data.library_digest, data.flow)
