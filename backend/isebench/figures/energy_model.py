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

    @property
    def error_percent(self) -> float:
        return 100 * abs(self.model_pj / self.gate_pj - 1)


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


def model_file(folder: Path, core_id: str) -> Path:
    return folder / f"{core_id}-energy.json"


@cache
def shipped_model(core_id: str = "ibex") -> EnergyModel:
    return read_calibration(model_file(SHIPPED, core_id), EnergyModel)


def load_model(core_id: str, folder: Path | None) -> EnergyModel:
    """The file in a user's folder if there is one, else the shipped model."""
    if folder and (path := model_file(folder, core_id)).exists():
        return read_calibration(path, EnergyModel)
    return shipped_model(core_id)


def find_model(core: Core, folder: Path | None) -> EnergyModel | None:
    """None for a core that has not been calibrated. `why_no_model` says why."""
    files = (model_file(each, core.id) for each in (folder, SHIPPED) if each)
    if not (core.synthesis and core.buses and any(path.exists() for path in files)):
        return None
    return load_model(core.id, folder)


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
