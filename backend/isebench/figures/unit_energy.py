"""The energy of a plug-in's unit, fitted on request beside a core's model."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from pathlib import Path

from pydantic import BaseModel, Field

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.sources import Origin
from isebench.figures.calibration import rtl_digest
from isebench.figures.energy_model import Coefficients, EnergyModel, UnitCost, find_model
from isebench.figures.speed import SpeedData, SpeedFigure, UnitSpeed
from isebench.schema.result import Figures
from isebench.schema.run import Status
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import digest_of


class UnitInProcess(Figures):
    """The same fit on a technology's own cells."""

    model: str = Field(description="The version of the technology's model that it adds to.")
    cost: UnitCost
    glitches: UnitCost
    leakage_uw: float
    clock_mhz: float


class UnitMapping(Figures):
    """The core with the unit, mapped for speed."""

    library_digest: str
    alone: UnitSpeed
    figure: SpeedFigure


class UnitEnergy(Figures):
    """Only the unit's own weights are fitted. The core's stay as they are."""

    unit: str
    library: str
    cost: UnitCost
    programs: int = Field(description="Generated instruction streams that ran on the gates.")
    held_out: int = Field(description="How many of them the fit did not see.")
    mean_error_percent: float = Field(description="Of the whole chip's energy, on those.")
    worst_error_percent: float
    processes: dict[str, UnitInProcess] = Field(
        {}, description="By technology. Under any other, `cost` is scaled, and marked so."
    )
    mapping: UnitMapping | None = Field(None, description="Null without the technology's cells.")

    @property
    def sentence(self) -> str:
        return (
            f"The unit {self.unit} was calibrated on its own, in {self.library}: off by "
            f"{self.mean_error_percent:.1f}% on average and {self.worst_error_percent:.1f}% at "
            f"worst on {self.held_out} held-out instruction streams."
        )


Lookup = Callable[[Collection[str]], Sequence[UnitEnergy]]
"""Gives those of the calibrations with these keys that exist."""


class UnitCalibration(BaseModel):
    unit: str
    status: Status | None = Field(description="Null until somebody asks for it.")
    error: str | None = None
    result: UnitEnergy | None = None


class Calibrations(BaseModel):
    core: str
    units: list[UnitCalibration] = Field(
        description="Those of the set that the core's model does not cover. Empty if it covers all."
    )

    @property
    def finished(self) -> bool:
        return all(each.status is None or each.status.finished for each in self.units)


def uncovered(
    catalog: Catalog, core_id: str, extensions: Collection[str] | None, folder: Path | None
) -> dict[str, Unit]:
    """The set's units of plug-ins that the core's model lacks, each under its calibration's key.

    Without a set, all such units. The key covers the RTL of unit and core, and the model.
    """
    view, core = catalog.on(core_id), catalog.cores[core_id]
    hardware = view.hardware
    fitted = hardware.every_unit.values() if extensions is None else hardware.units(extensions)
    units = [unit for unit in fitted if unit.is_plugin]
    if not units or (model := find_model(core, folder)) is None:
        return {}
    covered = model.provenance.plugin_digests
    return {
        digest_of(
            "energy", core_id, unit.id, rtl_digest(catalog, core, [unit.id]), model.version
        ): unit
        for unit in units
        if unit.id not in covered or unit.origin == Origin.USER
    }


def calibration_keys(catalog: Catalog, folder: Path | None) -> Callable[[RunSpec], Collection[str]]:
    """Gives the keys of a spec's uncovered units. It works them out once for each chip."""

    @cache
    def of_chip(core: str, sources: str | None, *extensions: str) -> Collection[str]:
        own = catalog if sources else catalog.host or catalog
        # A stored spec may name what the catalog no longer has.
        is_known = core in own.cores and sources == own.user_sources
        return uncovered(own, core, extensions, folder).keys() if is_known else ()

    return lambda spec: (
        of_chip(spec.core, spec.sources, *spec.extensions) if catalog.plugins else ()
    )


def model_with(model: EnergyModel, units: Iterable[UnitEnergy]) -> EnergyModel:
    """A technology's model gets only those that were fitted to it."""
    for unit in units:
        if (process := model.process) is None:
            changes: dict[str, object] = {
                "coefficients": _with(model.coefficients, unit, unit.cost)
            }
        elif (fit := unit.processes.get(process.technology)) and fit.model == model.version:
            added = {
                "glitches": _with(process.glitches, unit, fit.glitches),
                "unit_leakage_uw": process.unit_leakage_uw | {unit.unit: fit.leakage_uw},
                "unit_clock_mhz": process.unit_clock_mhz | {unit.unit: fit.clock_mhz},
            }
            changes = {
                "coefficients": _with(model.coefficients, unit, fit.cost),
                "process": process.model_copy(update=added),
            }
        else:
            continue
        model = model.model_copy(update=changes)
    return model


def _with(own: Coefficients, unit: UnitEnergy, cost: UnitCost) -> Coefficients:
    return Coefficients(core=own.core, units=own.units | {unit.unit: cost})


def speed_with(data: SpeedData, units: Iterable[UnitEnergy]) -> SpeedData:
    """With those that were mapped in its library."""
    for unit in units:
        if (mapped := unit.mapping) and mapped.library_digest == data.library_digest:
            added = {
                "units": data.units | {unit.unit: mapped.alone},
                "sets": [*data.sets, mapped.figure],
            }
            data = data.model_copy(update=added)
    return data
