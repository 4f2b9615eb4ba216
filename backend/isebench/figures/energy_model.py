"""The core's energy as a weighted sum of a run's activity, fitted to gate-level simulation."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from pydantic import Field, PositiveFloat

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.figures.area import SHIPPED
from isebench.figures.calibration import counts_the_same, is_current, read_calibration
from isebench.schema.result import Figures
from isebench.schema.spec import DEFAULT_CORE

IHP = "ihp-130"
"""The technology whose models are shipped beside those of the default library."""


class UnitCost(Figures):
    """What a unit adds to the core. Each maps a count to picojoules for one of it."""

    idle: dict[str, float] = Field(description="Paid for being on the chip, used or not.")
    active: dict[str, float] = Field(description="Paid for the instructions that it executes.")


class Coefficients(Figures):
    """In picojoules of the library, by the name of an entry in `counters` or `activity`."""

    core: dict[str, float]
    units: dict[str, UnitCost]

    def energy_pj(self, counts: Mapping[str, int], extensions: Collection[str]) -> float:
        """`extensions` are the ids of the units on the chip. One that is not covered adds 0."""
        units = [self.units[name] for name in extensions if name in self.units]
        terms = [self.core, *(unit.idle for unit in units), *(unit.active for unit in units)]
        return sum(pj * counts.get(name, 0) for term in terms for name, pj in term.items())


class Point(Figures):
    """One program, on the gates and by the model. Both in picojoules of the library."""

    name: str
    extensions: list[str]
    held_out: bool
    cycles: int
    gate_pj: float
    model_pj: float
    from_flash: bool = Field(False, description="It ran with wait states.")
    cut: bool = Field(False, description="These are only the first cycles of a long operation.")
    glitch_pj: float | None = Field(
        None, description="What glitches add to `gate_pj`, from a sample of the cycles."
    )
    model_glitch_pj: float | None = None

    @property
    def error_percent(self) -> float:
        return 100 * abs(self.model_pj / self.gate_pj - 1)

    @property
    def error_with_glitches_percent(self) -> float:
        modelled = self.model_pj + (self.model_glitch_pj or 0)
        return 100 * abs(modelled / (self.gate_pj + (self.glitch_pj or 0)) - 1)


class Macro(Figures):
    """An SRAM, as its Liberty file has it."""

    name: str
    digest: str = Field(description="The file's SHA-256.")
    bytes: int
    word_bits: int
    area_um2: float
    read_pj: float = Field(description="One access, of any width.")
    write_pj: float
    address_pj_per_toggle: float
    data_pj_per_toggle: float = Field(description="Of a bit of the word to be written.")
    leakage_uw: float
    access_ns: float = Field(description="From the clock to the word read, at the least load.")


class Process(Figures):
    """What pricing a run in one process needs beside the coefficients."""

    technology: str
    credit: str
    voltage: float
    wire_load: str | None = Field(description="The library's table, or null if it has none.")
    wire_load_by_area: str | None = Field(
        None, description="The table that the library names for a design of the bare core's area."
    )
    wire_load_by_area_factor: float | None = Field(
        None, description="By how much that table would multiply the energy of software SHA-256."
    )
    clock_gate: str | None = Field(description="The library's cell. Else a flip-flop stands in.")
    clock_mhz: PositiveFloat = Field(description="What the bare core's netlist meets.")
    unit_clock_mhz: dict[str, float] = Field(
        description="The same with each unit that was synthesized alone in this core."
    )
    leakage_uw: float = Field(description="Of the bare core's cells.")
    unit_leakage_uw: dict[str, float] = Field(description="What each unit adds.")
    glitches: Coefficients = Field(description="Their energy, which adds to `coefficients`.")
    mean_error_percent: float = Field(
        description="Of that sum, against delay-aware simulation of the held-out points."
    )
    worst_error_percent: float
    clock_buffers: int = Field(0, description="In the bare core's clock tree.")
    reference_parts: dict[str, float] = Field(
        description="Picojoules a cycle of software SHA-256 on this core's gates, by part."
    )
    macros: list[Macro] = Field(description="The smallest first.")

    def leakage_of(self, units: Collection[str]) -> float:
        """In microwatts. A unit that is not covered adds 0."""
        return self.leakage_uw + sum(self.unit_leakage_uw.get(name, 0) for name in units)

    def clock_of(self, units: Collection[str]) -> float:
        clocks = (self.unit_clock_mhz.get(name, self.clock_mhz) for name in units)
        return min([self.clock_mhz, *clocks])


class ModelProvenance(Figures):
    library: str
    library_digest: str
    flow: str
    tools: dict[str, str]
    rtl_digest: str = Field(description="`rtl_digest` of the core with the built-in units.")
    plugin_digests: dict[str, str] = Field({}, description="The same, for each unit of a plug-in.")
    activity_digest: str = Field(description="Covers the definition of the buses that are counted.")
    training_programs: list[str]
    held_out_algorithms: list[str]
    carried_units: list[str] = Field(
        [], description="Units whose costs were fitted on the default core, and not on this one."
    )
    carried_from: str | None = Field(
        None, description="The version of the default core's model, which also gives the scale."
    )


class EnergyModel(Figures):
    version: str = Field(description="Changes with the coefficients.")
    core: str
    coefficients: Coefficients
    reference_pj_per_cycle: PositiveFloat = Field(
        description="The model's figure for software compact SHA-256 of an IPv6 payload on the "
        "default core without units, whichever core this model is of. A technology's "
        "`core_pj_per_cycle` stands in for it."
    )
    mean_error_percent: float = Field(description="Against gate level, over the held-out points.")
    worst_error_percent: float
    left_out: list[str]
    provenance: ModelProvenance
    points: list[Point]
    process: Process | None = Field(None, description="Only a technology's model has it.")


def model_file(folder: Path, core_id: str, technology: str | None = None) -> Path:
    return folder / f"{core_id}-energy{f'-{technology}' if technology else ''}.json"


def technologies_in(folder: Path | None) -> list[str]:
    """Those for which the default core has a model, shipped or in a user's folder."""
    pattern = model_file(Path(), DEFAULT_CORE, "*").name
    files = (path for each in (SHIPPED, folder) if each for path in sorted(each.glob(pattern)))
    return list(dict.fromkeys(path.stem[pattern.index("*") :] for path in files))


@cache
def shipped_model(core_id: str = DEFAULT_CORE, technology: str | None = None) -> EnergyModel:
    return read_calibration(model_file(SHIPPED, core_id, technology), EnergyModel)


def load_model(core_id: str, folder: Path | None, technology: str | None = None) -> EnergyModel:
    """The file in a user's folder if there is one, else the shipped model."""
    if folder and (path := model_file(folder, core_id, technology)).exists():
        return read_calibration(path, EnergyModel)
    return shipped_model(core_id, technology)


def find_model(
    core: Core, folder: Path | None, technology: str | None = None
) -> EnergyModel | None:
    """None for a core that has not been calibrated. `why_no_model` says why."""
    files = (model_file(each, core.id, technology) for each in (folder, SHIPPED) if each)
    if not (core.synthesis and core.buses and any(path.exists() for path in files)):
        return None
    return load_model(core.id, folder, technology)


def why_no_model(core: Core) -> str:
    if core.synthesis is None:
        return f"{core.name} has no energy model, since it is not synthesized."
    if not core.buses:
        return f"{core.name} has no energy model, since its simulator counts no bit toggles."
    return f"{core.name} has no energy model until `isebench calibrate --core {core.id}` is run."


def is_fresh(model: EnergyModel, catalog: Catalog) -> bool:
    core, fitted = catalog.cores[model.core], model.provenance
    same_buses = counts_the_same(catalog, core, fitted.activity_digest)
    return same_buses and is_current(
        catalog, core, model.coefficients.units, fitted.rtl_digest, fitted.plugin_digests
    )
