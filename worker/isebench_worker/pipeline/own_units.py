"""Adds the units of plug-ins that were calibrated on request to a core's calibration."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from isebench.catalog.catalog import Catalog
from isebench.figures.calibration import read_calibration
from isebench.figures.energy_model import load_model
from isebench.figures.pricing.process import ProcessModel
from isebench.figures.unit_energy import Lookup, UnitEnergy, model_with, speed_with, uncovered
from isebench.schema.spec import RunSpec
from isebench.settings import Settings
from isebench_worker.pipeline.calibration import Calibration


def unit_file(settings: Settings, key: str) -> Path:
    """Where `isebench calibrate-unit` leaves one, for runs without a server."""
    return settings.data_dir / "units" / f"{key}.json"


def from_files(settings: Settings, keys: Collection[str]) -> list[UnitEnergy]:
    paths = (unit_file(settings, key) for key in keys)
    return [read_calibration(path, UnitEnergy) for path in paths if path.exists()]


def with_own_units(
    calibration: Calibration,
    spec: RunSpec,
    catalog: Catalog,
    settings: Settings,
    stored: Lookup | None,
) -> Calibration:
    """`stored` is a server's database, which then takes the place of the files."""
    keys = uncovered(catalog, spec.core, spec.extensions, settings.calibration_dir)
    units = stored(keys) if stored and keys else from_files(settings, keys)
    if not (units and calibration.energy):
        return calibration
    processes = dict(calibration.processes)
    for name in processes.keys() & {name for unit in units for name in unit.processes}:
        model = load_model(spec.core, settings.calibration_dir, name)
        processes[name] = ProcessModel.of(model_with(model, units))
    plan = calibration.floorplan
    return replace(
        calibration,
        energy=model_with(calibration.energy, units),
        processes=processes,
        floorplan=plan and replace(plan, speed=speed_with(plan.speed, units)),
        own_units=[unit.sentence for unit in units],
    )
