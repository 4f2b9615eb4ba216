"""A measurement. Once stored it never changes, so a field added here needs a default."""

import operator
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from isebench.schema.memory import MemorySystem


class Figures(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Memory(Figures):
    code_bytes: int = Field(description="Code that the operation links in, without the driver.")
    static_bytes: int = Field(description="Its tables and static variables.")
    stack_bytes: int = Field(description="How far the stack pointer fell during the call.")
    flash_bytes: int | None = Field(
        None,
        description="Code, constants and the first values of variables, as a chip with flash would "
        "hold them. Null in older runs.",
    )
    ram_bytes: int | None = Field(
        None,
        description="Variables and the stack, and the constants too if the memory system has its "
        "tables in RAM. The caller's buffers are not counted. Null in older runs.",
    )

    @property
    def total_bytes(self) -> int:
        return self.code_bytes + self.static_bytes + self.stack_bytes


class Accesses(Figures):
    """What the core's two ports asked of memory during the call, a 32-bit word each."""

    fetches: int = Field(description="With the prefetches that a jump discarded.")
    loads: int = Field(description="A misaligned load that spans two words counts twice.")
    stores: int = Field(description="So does such a store.")
    flash_loads: int = Field(description="Those of `loads` that went to flash or its line buffer.")


class CoreInProcess(Figures):
    """The core and its units in one process, by the model of the day on which the run was made."""

    model: str = Field(description="The model's version.")
    core_pj: float = Field(description="With glitches, and without leakage.")
    glitch_pj: float = Field(description="The glitches' part of `core_pj`.")
    scaled_pj: float = Field(description="The part of `core_pj` that the `scaled` units take.")
    leakage_uw: float = Field(description="Of the cells.")
    clock_mhz: float = Field(description="The highest that the netlist of the model meets.")
    mean_error_percent: float = Field(description="Against gate level, on held-out programs.")
    worst_error_percent: float
    scaled: list[str] = Field(description="Units fitted only in the default library.")
    uncalibrated: list[str] = Field(description="Units whose own energy is left out.")
    stale: bool = Field(description="The RTL had changed since the fit.")


class Energy(Figures):
    """Modelled, not measured. `core_method` says how the core's part was obtained, or why not."""

    core_pj: float | None
    fetch_pj: float = Field(
        description="In a process, a run without `accesses` has only what its retired instructions "
        "need, here and in `data_pj`, and no total."
    )
    data_pj: float
    glitch_pj: float | None = Field(
        None, description="The glitches' part of `core_pj`. Null where they are left out."
    )
    leakage_pj: float | None = Field(
        None,
        description="Of cells and macros over `time_us`: a fourth part of the total. Null where "
        "it is left out.",
    )
    flash_pj: float | None = Field(
        None, description="The flash's part of `fetch_pj` and `data_pj`. Null on ideal memory."
    )
    cache_pj: float | None = Field(
        None, description="The cache's part of `fetch_pj`. Null without a modelled cache."
    )
    total_pj: float | None
    uncertainty_pj: float | None = Field(
        None,
        description="Plus or minus, on the core and the total: the model's worst error. It covers "
        "no assumption, no scaling of a unit, and nothing in `left_out`.",
    )
    mean_error_percent: float | None = Field(
        None, description="Of the core's model, on held-out programs. Null in older runs."
    )
    worst_error_percent: float | None = None
    left_out: list[str] = Field([], description="Empty in older runs, as they were stored.")
    time_us: float
    average_power_mw: float | None
    operations_per_charge: float | None = Field(description="If the battery fed nothing else.")
    battery_days: float | None = Field(
        None,
        description="At `operations_per_second`, with `sleep_uw` between them. Null without a "
        "total, or if the core cannot keep that rate.",
    )
    technology: str
    process: str | None = Field(None, description="The profile's id, if it is a process.")
    read_fj_per_bit: float
    write_fj_per_bit: float
    flash_fj_per_bit: float | None = Field(None, description="Assumed. Null in older runs.")
    cache_fj_per_bit: float | None = Field(None, description="Assumed. Null in older runs.")
    clock_mhz: float
    battery_mwh: float
    sleep_uw: float | None = Field(None, description="Assumed. Null in older runs.")
    operations_per_second: float | None = Field(None, description="Assumed. Null in older runs.")
    core_pj_per_cycle: float = Field(
        description="The assumed energy of a cycle of software compact SHA-256 (IPv6 payload) on "
        "the base core. `core_pj` is proportional to it, except in a process."
    )
    core_method: str
    core_model: str | None = Field(
        None,
        description="The part of `core_method` that holds for any technology. Null in older runs.",
    )
    uncalibrated: list[str] = Field(
        [], description="Units that the model does not cover, so that their own energy is left out."
    )
    scaled: list[str] = Field(
        [], description="Units whose energy in the process is scaled from the default library's."
    )
    cautions: list[str] = Field([], description="A scaled unit, or a clock or rate not kept.")


class Area(Figures):
    """In gate equivalents. Null where it was not measured."""

    core_ge: float | None = None
    added_ge: float | None = None
    estimated: bool = Field(False, description="`added_ge` is the sum of the units' added areas.")


class Silicon(Figures):
    """In one process, with the logic mapped for speed. Areas are of cells, before placement."""

    process: str
    core_um2: float
    added_um2: float = Field(description="The units, and the core's port for them.")
    sram_um2: float | None = Field(
        description="The firmware's share of an SRAM macro: its RAM and any cache, and on ideal "
        "memory its code too. Null if the process has no macro."
    )
    flash_um2: float | None = Field(description="Assumed. 0 on ideal memory.")
    total_um2: float | None = Field(description="The sum of those four.")
    core_clock_mhz: float = Field(description="The highest clock of the core without units.")
    max_clock_mhz: float | None = Field(description="With the units. Null if `scaled`.")
    lowers_clock: bool | None = Field(description="The longest path runs through a unit.")
    shortest_time_us: float | None = Field(description="The cycles at `max_clock_mhz`.")
    estimated: bool = Field(description="From the units one at a time, not from this set.")
    scaled: bool = Field(
        description="A unit was not mapped in this process. Its area is scaled from its GE."
    )


class CallNode(Figures):
    """One function on one path from the measured call. A tail call counts as a call."""

    function: str
    parent: int | None = Field(description="The caller's index in the list. Null for the first.")
    calls: int
    self_cycles: int
    total_cycles: int = Field(description="With its callees.")
    counters: dict[str, int] = Field(description="Its own. Zeros are left out.")
    total_counters: dict[str, int]


class Symbol(Figures):
    name: str
    kind: Literal["code", "static"]
    bytes: int


class Difference(Figures):
    """The first instruction at which two runs part."""

    address: int
    location: str = Field(description="Such as `aes_encrypt+0x1c (0x1001a4)`.")
    instruction: str
    retired_before: int = Field(description="How many compared instructions came before it.")
    detail: str


class Finding(Figures):
    equal: bool
    first_difference: Difference | None


class Repeats(Figures):
    """A function that the manifest lets run any number of times, such as an attempt to sign."""

    function: str
    fewest_calls: int
    most_calls: int


class TimingCheck(Figures):
    """Runs with other secrets and the same public inputs. It is evidence, not proof."""

    runs: int
    secrets: list[str] = Field(description="The inputs that were varied.")
    cycles: Finding = Field(description="With a cache, of the second, warm pass.")
    cold_cycles: Finding | None = Field(
        None, description="With a cache, of the first pass. Null if it was not checked."
    )
    instructions: Finding = Field(description="The sequence of instruction addresses.")
    addresses: Finding = Field(description="The sequence of load and store addresses.")
    fewest_cycles: int = Field(
        description="Without the public functions, and with one call of each repeated function."
    )
    most_cycles: int
    fewest_cold_cycles: int | None = None
    most_cold_cycles: int | None = None
    public_functions: list[str] = Field(
        description="Left out with their callees, because the manifest calls their data public."
    )
    repeated_functions: list[Repeats] = Field(
        [], description="Each call was compared with the others, but not the number of calls."
    )
    may_vary: str = Field("", description="The manifest's reason for those two lists.")

    @property
    def differing(self) -> list[str]:
        findings = ((name, value) for name, value in self if isinstance(value, Finding))
        return [name for name, finding in findings if not finding.equal]


class Provenance(Figures):
    isebench_version: str
    core_package: str
    core_package_version: str
    core_parameters: dict[str, int]
    simulator: str
    simulator_flags: list[str]
    compiler: str
    compiler_flags: list[str]
    verified_against: str
    energy_model: str
    source_digest: str = Field(
        description="SHA-256 over all of rtl/ and firmware/, without plug-ins."
    )
    firmware_digest: str = Field(description="SHA-256 of the ELF file that ran.")
    environment_digest: str = Field(
        description="Covers the built-in sources, the tools, the measuring code, and the plug-ins "
        "of the run in software. A run is reused only where this and `plugins` are the same."
    )
    plugins: dict[str, str] = Field(
        {}, description="SHA-256 over the sources of each plug-in that took part."
    )
    user_sources: str | None = Field(
        None, description="The id of the user's sources whose unit or code took part, if any did."
    )
    user_oracle: bool = Field(
        False, description="The oracle was the user's too, so no independent one verified the run."
    )


def _accepted_by_tag_or_key(fields: dict[str, Any]) -> bool | None:
    """For a result that was stored before it had `accepted`."""
    verdicts = (fields.get(name) for name in ("tag_valid", "key_valid"))
    return next((verdict for verdict in verdicts if verdict is not None), None)


class Result(Figures):
    verified: bool = Field(
        description="False only for a user's binary, whose outputs nothing checks. A run whose "
        "outputs differ from the oracle's has no result."
    )
    variant: str = Field(description="The code that the extension set picked within the style.")
    unused_extensions: list[str] = Field(description="Enabled, but never executed.")
    sizes: dict[str, int] = Field(description="The size of each input and output, in bytes.")
    outputs: dict[str, str]
    tag_valid: bool | None = Field(
        description="For a decryption: whether the tag was accepted. If not, there is no plaintext."
    )
    key_valid: bool | None = Field(
        None, description="Where the operation checks its key. If not valid, there are no outputs."
    )
    accepted: bool | None = Field(
        default_factory=_accepted_by_tag_or_key,
        description="Where the operation can say no: whether it accepted its tag, signature or "
        "key. If not, there are no outputs.",
    )
    cycles: int = Field(
        description="With a cache, of a second call on the same inputs, with warm caches and "
        "predictors. So are the counters and the profile."
    )
    cold_cycles: int | None = Field(
        None, description="Of the first call after reset. Null without a cache."
    )
    memory_system: MemorySystem | None = Field(
        None, description="The values that were simulated. Null for ideal memory."
    )
    instructions: int
    counters: dict[str, int] = Field(
        description="The core's events, the memory system's, and a count for each instruction of "
        "the enabled extensions."
    )
    activity: dict[str, int] = Field(
        {}, description="Bit toggles on the core's buses and at the enabled units, for pricing."
    )
    shares: dict[str, int] = Field(
        {}, description="Cycles by part of the work, where the algorithm names its parts."
    )
    tallies: dict[str, int] = Field(
        {}, description="What the algorithm counts, such as the `attempts` that a signature took."
    )
    accesses: Accesses | None = Field(
        None, description="Null in older runs, and behind a core's own caches."
    )
    memory: Memory
    energy: Energy
    processes: dict[str, CoreInProcess] = Field(
        {}, description="By the id of each process that has a model of the core, for pricing."
    )
    area: Area = Area()
    silicon: Silicon | None = Field(
        None, description="Null in older runs, and on a core that has not been mapped for speed."
    )
    profile: list[CallNode] = Field(description="The call tree, each node after its parent.")
    symbols: list[Symbol] = Field(
        description="What `memory` is made of, less padding and nameless constants."
    )
    provenance: Provenance
    timing_check: TimingCheck | None = Field(None, description="Null unless the spec asks for it.")
    notes: list[str] = Field(
        [],
        exclude_if=operator.not_,
        description="What a reader should know of the run of a binary. Absent if there is nothing.",
    )
