"""Fits the costs of one more unit, and leaves the rest of a model as it is."""

from dataclasses import dataclass, replace
from pathlib import Path

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench.figures.energy_model import EnergyModel, Point, UnitCost
from isebench.schema.errors import SetupError
from isebench_worker.build.simulator import Simulator
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.energy.chip import Chip, run_on_chip
from isebench_worker.synthesis.energy.fit import fit, points_of
from isebench_worker.synthesis.energy.programs import streams_for

_HOLD_OUT_EVERY = 4
"""Of the streams that mix the unit's instructions."""


@dataclass(frozen=True)
class UnitFit:
    cost: UnitCost
    glitches: UnitCost
    leakage_uw: float
    clock_mhz: float
    points: list[Point]


def fit_unit(
    catalog: Catalog, core: Core, unit: Unit, library: Library, model: EnergyModel, cache_dir: Path
) -> tuple[UnitCost, list[Point]]:
    """From generated programs alone, of which some are held out."""
    view, chip = catalog.on(core.id), _run(catalog, core, unit, library, model, cache_dir)
    fitted = fit(chip.samples, view, core, core_weights=model.coefficients.core)
    return fitted.units[unit.id], points_of(chip.samples, fitted)


def fit_unit_in_process(
    catalog: Catalog, core: Core, unit: Unit, library: Library, model: EnergyModel, cache_dir: Path
) -> UnitFit:
    """The same for a technology's model."""
    if (process := model.process) is None:
        raise SetupError(f"The energy model {model.version} is not that of a technology.")
    view, chip = catalog.on(core.id), _run(catalog, core, unit, library, model, cache_dir)
    fitted = fit(chip.samples, view, core, core_weights=model.coefficients.core)
    glitches = fit(chip.samples, view, core, core_weights=process.glitches.core, glitches=True)
    return UnitFit(
        cost=fitted.units[unit.id],
        glitches=glitches.units[unit.id],
        leakage_uw=round(chip.leakage_uw - process.leakage_uw, 4),
        clock_mhz=chip.clock_mhz,
        points=points_of(chip.samples, fitted, glitches),
    )


def _run(
    catalog: Catalog, core: Core, unit: Unit, library: Library, model: EnergyModel, cache_dir: Path
) -> Chip:
    if model.provenance.library_digest != library.digest:
        raise SetupError(
            f"The energy model {model.version} was fitted to another Liberty file than this "
            f"{library.name}, so a unit cannot be added to it."
        )
    simulator, extensions = Simulator(catalog.on(core.id), core, cache_dir), list(unit.extensions)
    programs = list(streams_for(simulator, extensions))
    mixed = [index for index, program in enumerate(programs) if "-mixed-" in program.name]
    for index in mixed[::_HOLD_OUT_EVERY]:
        programs[index] = replace(programs[index], held_out=True)
    return run_on_chip(simulator, library, extensions, programs, model.process is not None)
