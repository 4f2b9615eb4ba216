"""A core's area data and energy model, and whether they are for today's RTL."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from isebench.catalog.catalog import Catalog
from isebench.figures import area, energy_model, speed
from isebench.figures.energy import price, price_memory_alone
from isebench.figures.silicon import Floorplan
from isebench.memo import remembered
from isebench.schema.memory import MemorySystem
from isebench.schema.result import Energy
from isebench.schema.technology import DEFAULT_TECHNOLOGY
from isebench.schema.values.digest import digest_of
from isebench.settings import Settings


@dataclass(frozen=True)
class Calibration:
    """What the gates say of one core."""

    core_name: str
    energy: energy_model.EnergyModel | None
    """None for a core that has not been calibrated."""
    energy_is_fresh: bool
    area: area.AreaData | None
    """None if the RTL has changed since synthesis."""
    digest: str
    floorplan: Floorplan | None = None
    """None if the core has not been mapped for speed, or its RTL has changed since."""

    @property
    def energy_label(self) -> str:
        if self.energy is None:
            return "none"
        return self.energy.version + ("" if self.energy_is_fresh else " (fitted to earlier RTL)")

    def price(
        self,
        counters: Mapping[str, int],
        activity: Mapping[str, int],
        extensions: Collection[str],
        memory: MemorySystem | None = None,
    ) -> Energy:
        if self.energy is None:
            return price_memory_alone(counters, self.core_name, DEFAULT_TECHNOLOGY, memory)
        stale = "The RTL has changed since the fit, so that error may not hold."
        caveat = "" if self.energy_is_fresh else stale
        return price(
            counters, activity, extensions, DEFAULT_TECHNOLOGY, self.energy, caveat, memory
        )


def load_calibrations(catalog: Catalog, settings: Settings) -> dict[str, Calibration]:
    folders = [folder for folder in (settings.calibration_dir, area.SHIPPED) if folder]
    files = [
        path.read_bytes() if os.access(path, os.R_OK) and path.is_file() else path.exists()
        for folder in folders
        for core in catalog.cores
        for path in (
            area.area_file(folder, core),
            speed.speed_file(folder, core),
            energy_model.model_file(folder, core),
        )
    ]
    inputs = files, catalog.digest, catalog.sources.origins
    return remembered(lambda: _load(catalog, settings.calibration_dir), inputs)


def _load(catalog: Catalog, folder: Path | None) -> dict[str, Calibration]:
    calibrations = {}
    for core in catalog.cores.values():
        model = energy_model.find_model(core, folder)
        sizes = area.area_data(catalog, core.id, folder)
        current = sizes if area.is_fresh(sizes, catalog) else None
        mapped = speed.load_speed(core.id, folder)
        still_true = speed.still_true(mapped, catalog)
        calibrations[core.id] = Calibration(
            core_name=core.name,
            energy=model,
            energy_is_fresh=model is not None and energy_model.is_fresh(model, catalog),
            area=current,
            floorplan=still_true and Floorplan(still_true, current),
            digest=digest_of(
                model and model.model_dump(), sizes.model_dump(), mapped and mapped.model_dump()
            ),
        )
    return calibrations
