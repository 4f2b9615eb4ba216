"""Technology profiles: what a cycle, a bit and a second cost on some chip."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

# The bounds keep every derived figure finite.
Positive = Annotated[float, Field(ge=0.001, le=1_000_000)]
NonNegative = Annotated[float, Field(ge=0, le=1_000_000)]

DEFAULT_SLEEP_UW = 3.0


class MacroCosts(BaseModel):
    """A macro of a process, with the figures of its Liberty file."""

    model_config = ConfigDict(frozen=True)

    name: str
    bytes: int
    read_pj: float = Field(description="One access, of any width.")
    write_pj: float
    leakage_uw: float


class Technology(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    id: str
    name: str
    core_pj_per_cycle: Positive = Field(
        description="Assumed, for software compact SHA-256 of an IPv6 payload on the base core. "
        "In a process it is what the model gives without glitches, and it scales nothing."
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
    sleep_uw: NonNegative = Field(
        DEFAULT_SLEEP_UW, description="Assumed, of the whole device between operations."
    )
    operations_per_second: NonNegative = Field(1.0, description="Assumed, for the battery's life.")
    source: str
    left_out: tuple[str, ...] = Field(
        (
            *("glitches", "wires", "the clock tree", "leakage"),
            *("discarded prefetches from RAM", "the second access of a misaligned load or store"),
            "flash's line buffers and a cache's tags",
        ),
        description="What its energies do not have.",
    )
    is_process: bool = Field(
        False,
        description="It prices a run absolutely: the core by `result.processes[id]`, and each "
        "access to memory as a whole word of a macro.",
    )
    cores: tuple[str, ...] = Field((), description="Of a process: the cores that it has models of.")
    macros: tuple[MacroCosts, ...] = Field((), description="Of a process, the smallest first.")
    changed: tuple[str, ...] = Field(
        (), description="The figures that were given in place of the profile's own."
    )


FIGURES = (
    *("core_pj_per_cycle", "read_fj_per_bit", "write_fj_per_bit", "flash_fj_per_bit"),
    *("cache_fj_per_bit", "clock_mhz", "battery_mwh", "sleep_uw", "operations_per_second"),
)
"""The fields of a profile that a user may change, and that a result's energy repeats."""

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
