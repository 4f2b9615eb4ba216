"""Technology profiles: what a cycle, a bit and a second cost on some chip."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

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
    read_fj_per_bit: NonNegative = Field(description="Of RAM.")
    write_fj_per_bit: NonNegative = Field(description="Of RAM.")
    flash_fj_per_bit: NonNegative = Field(
        500.0, description="Assumed, for each bit of a line that is read from flash."
    )
    cache_fj_per_bit: NonNegative = Field(
        30.0, description="Assumed, for each bit that an instruction cache reads or is filled with."
    )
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
    source="The RAM figures and the clock are from Gewehr (2024): CACTI 7 for a 16 KiB two-port "
    "SRAM at 28 nm. The figures of the core, the flash and the cache are assumptions, as is the "
    "battery: 225 mAh at 3 V.",
)
