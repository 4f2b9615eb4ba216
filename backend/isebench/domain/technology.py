"""Technology profiles: what a cycle, a bit and a second cost on some chip."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from isebench.domain.area import load_area
from isebench.domain.energy_model import load_model
from isebench.domain.errors import SetupError
from isebench.domain.spec import DEFAULT_CORE

# The bounds keep every derived figure finite.
Positive = Annotated[float, Field(ge=0.001, le=1_000_000)]
NonNegative = Annotated[float, Field(ge=0, le=1_000_000)]


class Technology(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    core_pj_per_cycle: Positive = Field(
        description="Assumed, for software compact SHA-256 of an IPv6 payload on the base core."
    )
    read_fj_per_bit: NonNegative
    write_fj_per_bit: NonNegative
    clock_mhz: Positive
    battery_mwh: Positive
    source: str


DEFAULT_TECHNOLOGY = Technology(
    id="default",
    name="28 nm SRAM, assumed core",
    core_pj_per_cycle=4.0,
    read_fj_per_bit=63.362,
    write_fj_per_bit=41.436,
    clock_mhz=500,
    battery_mwh=675,
    source="The memory figures and the clock are from Gewehr (2024): CACTI 7 for a 16 KiB two-port "
    "SRAM at 28 nm. The core figure is an assumption, as is the battery: 225 mAh at 3 V.",
)


def load_technologies(calibration_dir: Path | None) -> list[Technology]:
    """The default, and two more that need no figure from elsewhere."""
    model, area = (
        load_model(DEFAULT_CORE, calibration_dir),
        load_area(DEFAULT_CORE, calibration_dir),
    )
    if area.longest_path_ns is None:
        raise SetupError(f"The area data of {DEFAULT_CORE} has no longest path.")
    core_only = DEFAULT_TECHNOLOGY.model_copy(
        update={
            "id": "core-only",
            "name": "Assumed core, without memory",
            "read_fj_per_bit": 0.0,
            "write_fj_per_bit": 0.0,
            "source": "The default with memory left out.",
        }
    )
    library = core_only.model_copy(
        update={
            "id": "library",
            "name": f"{model.provenance.library} as calibrated, without memory",
            "core_pj_per_cycle": round(model.reference_pj_per_cycle, 3),
            "clock_mhz": round(1000 / area.longest_path_ns, 1),
            "source": "The gate-level model without scaling, clocked at the base core's longest "
            "path. It leaves out glitches, wires and the clock tree.",
        }
    )
    return [DEFAULT_TECHNOLOGY, core_only, library]
