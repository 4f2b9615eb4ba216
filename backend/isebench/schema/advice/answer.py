"""The answer. It holds all that a report shows, and once finished it never changes."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

from datetime import datetime
from typing import Literal

from pydantic import Field

from isebench.schema.advice.request import AdviceRequest, PlatformRequest
from isebench.schema.result import Figures
from isebench.schema.run import Status


class ChipPlatform(Figures):
    name: str = Field(examples=["Ibex", "Ibex, cached flash, Clang"])
    request: PlatformRequest = Field(description="With exact names.")
    core_ge: float | None = Field(description="Null if the core is not synthesized.")
    cache_ge: float = Field(description="Assumed, not synthesized. 0 without a cache.")
    added_ge: float = Field(description="Its core and cache, less those of the first platform.")
    noise_ge: float | None = Field(description="How far mappings of the same logic range.")
    left_out: str | None = Field(None, description="Why it has no candidate, if so.")


class Candidate(Figures):
    """A chip: a platform with a set of extensions, and the whole workload on it."""

    name: str = Field(
        description="Unique in the answer.", examples=["Zbkb+Zkne", "Zkne on PicoRV32", "Software"]
    )
    platform: int = Field(description="An index into `platforms`.")
    extensions: list[str]
    added_ge: float = Field(description="Over the first platform without extensions.")
    total_ge: float | None = Field(description="Core, cache and units. Null without a core's area.")
    estimated: bool = Field(description="The units' area is a sum, not a synthesis of the set.")
    cycles: float = Field(description="The sum over the items of count times cycles.")
    cold_cycles: float | None = Field(description="The same if each call finds its cache cold.")
    energy_pj: float | None = Field(
        description="Modelled, with every unit's idle energy. Null on a core without a model."
    )
    energy_uncertainty_pj: float | None = Field(
        None, description="Plus or minus, from the worst error of the core's model."
    )
    battery_days: float | None = Field(
        None,
        description="At the request's rate, asleep between the calls. Null without an energy, or "
        "if the chip cannot keep that rate.",
    )
    workloads_per_charge: float | None = Field(None, description="If the battery fed nothing else.")
    speedup: float = Field(description="The baseline's cycles over these.")
    energy_gain: float | None = Field(description="The baseline's energy over this.")
    flash_bytes: int
    ram_bytes: int = Field(description="All static variables, and the deepest stack.")
    footprint_is_upper_bound: bool = Field(
        description="Those two add up several programs, which may have code and tables in common."
    )
    total_um2: float | None = Field(
        None,
        description="Total silicon: core, units, cache, and that flash and RAM. Null on a core "
        "that has not been mapped for speed, and in older answers.",
    )
    max_clock_mhz: float | None = Field(None, description="From that mapping for speed.")
    lowers_clock: bool | None = Field(None, description="A unit is on the longest path.")
    shortest_time_us: float | None = Field(None, description="`cycles` at `max_clock_mhz`.")
    within_budget: bool
    on_front: bool = Field(description="No other chip is as small and better at the goal.")
    styles: list[str] = Field(description="One for each item.")
    runs: list[str] = Field(description="The id of one run for each item.")


class CyclePart(Figures):
    name: str = Field(description="A part that the algorithm names, or else a function.")
    share: float = Field(description="Of the item's cycles, from 0 to 1.")


class ItemFigures(Figures):
    """One item on the best chip, which shows where the remaining cycles go."""

    name: str = Field(examples=["AES-128-CCM encrypt on Zigbee"])
    label: str
    count: float
    style: str
    style_is_fixed: bool
    extensions_used: list[str]
    run: str
    cycles: int = Field(description="Of one call.")
    energy_pj: float | None = Field(description="Of one call.")
    share: float = Field(description="Of the chip's cycles, from 0 to 1.")
    baseline_run: str
    baseline_style: str
    baseline_cycles: int
    speedup: float
    parts: list[CyclePart] = Field(description="Largest first.")


class Contribution(Figures):
    """One extension of the best chip, against the same chip without it."""

    extension: str
    name: str
    added_ge: float = Field(description="The area that leaving it out would save.")
    estimated: bool
    cycles_saved: float | None = Field(description="Null if no code meets the limits without it.")
    energy_saved_pj: float | None
    gain: float | None = Field(description="The goal's figure without it, over that with it.")
    gain_alone: float | None = Field(description="The gain of it alone, over its bare platform.")
    items: list[int] = Field(description="The indexes of the items whose code uses it.")


class BudgetStep(Figures):
    """The best chip for every budget from `from_ge` up to the next step."""

    from_ge: float
    to_ge: float | None = Field(description="Null in the last step.")
    candidate: str = Field(description="A candidate's `name`.")
    gain: float = Field(description="Over the baseline, at the goal.")
    chosen: bool


class Remark(Figures):
    """Something to know before acting on the answer."""

    kind: Literal[
        "tie", "area", "limit", "energy", "cache", "runs", "platform", "baseline", "clock"
    ]
    text: str


class AdviceRun(Figures):
    """A run behind the answer. Items that come to the same spec share one."""

    id: str
    items: list[int]
    platform: int
    style: str
    extensions: list[str]
    status: Status
    cycles: int | None
    energy_pj: float | None
    flash_bytes: int | None
    ram_bytes: int | None
    left_out: str | None = Field(description="Why no chip uses it: its error, or a timing leak.")


class Answer(Figures):
    """What the measurements come to."""

    sentence: str = Field("", description="The recommendation, or why there is none.")
    best: Candidate | None = Field(None, description="Null if nothing fits the limits.")
    runner_up: Candidate | None = None
    baseline: Candidate | None = Field(
        None, description="The first platform in software, with styles chosen as on any chip."
    )
    candidates: list[Candidate] = Field(
        [],
        description="Smallest first. Each meets the limits, but perhaps not the budget, and uses "
        "all its units. Of many, only those that at most one other beats in both area and goal.",
    )
    front: list[Candidate] = Field([], description="The Pareto front, smallest first.")
    platforms: list[ChipPlatform] = []
    item_names: list[str] = Field([], description="One for each item of the workload.")
    items: list[ItemFigures] = Field([], description="Empty without a best chip.")
    contributions: list[Contribution] = []
    budget_steps: list[BudgetStep] = []
    remarks: list[Remark] = []
    assumptions: list[str] = []
    runs: list[AdviceRun] = []


class AdviceProgress(Figures):
    stage: Literal["measuring", "confirming", "done"] = Field(
        description="While `confirming`, the answer is there, and the best chip is being run "
        "with exactly its units."
    )
    finished: int = Field(description="Runs.")
    total: int


class ExactArea(Figures):
    """The synthesis of a best chip whose area was an estimate. It follows the answer."""

    status: Status | None = Field(description="Null if no synthesis has been queued.")
    added_ge: float | None = Field(description="Counted as a candidate's is.")
    within_budget: bool | None
    sentence: str


class _Head(Figures):
    """A class of their own puts these fields first in the JSON."""

    id: str
    title: str
    status: Status
    error: str | None = None
    created_at: datetime
    finished_at: datetime | None = None
    progress: AdviceProgress
    request: AdviceRequest
    comparison_id: str | None = Field(None, description="The comparison that holds its runs.")
    notices: list[str] = Field([], description="Where what runs differs from what was asked.")
    exact_area: ExactArea | None = Field(
        None, description="Null unless the best chip's area is an estimate."
    )


class Advice(Answer, _Head):
    """A question, how far it has come, and its answer. Its page is `/a/{id}`."""
