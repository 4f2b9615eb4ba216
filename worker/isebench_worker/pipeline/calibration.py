"""A core's area data and energy model, and whether they are for today's RTL."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.figures import area, energy_model, speed
from isebench.figures.energy import STALE, price, price_memory_alone
from isebench.figures.pricing.process import ProcessModel
from isebench.figures.silicon import Floorplan
from isebench.memo import remembered
from isebench.schema.memory import MemorySystem
from isebench.schema.result import CoreInProcess, Energy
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
    processes: Mapping[str, ProcessModel] = field(default_factory=dict)
    """By technology."""
    stale_processes: frozenset[str] = frozenset()
    own_units: Sequence[str] = ()
    """A sentence on each unit that was calibrated apart from the model."""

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
        caveat = " ".join([*[STALE] * (not self.energy_is_fresh), *self.own_units])
        return price(
            counters, activity, extensions, DEFAULT_TECHNOLOGY, self.energy, caveat, memory
        )

    def in_processes(
        self, counts: Mapping[str, int], units: Collection[str]
    ) -> dict[str, CoreInProcess]:
        """`counts` are the counters and the activity."""
        return {
            name: model.scaling(self.energy).core_of(counts, units, name in self.stale_processes)
            for name, model in self.processes.items()
            if counts.keys() >= model.switching.core.keys()
        }


def load_calibrations(catalog: Catalog, settings: Settings) -> dict[str, Calibration]:
    folders = [folder for folder in (settings.calibration_dir, area.SHIPPED) if folder]
    technologies = energy_model.technologies_in(settings.calibration_dir)
    files = [
        path.read_bytes() if os.access(path, os.R_OK) and path.is_file() else path.exists()
        for folder in folders
        for core in catalog.cores
        for path in (
            area.area_file(folder, core),
            speed.speed_file(folder, core),
            *(energy_model.model_file(folder, core, each) for each in (None, *technologies)),
        )
    ]
    inputs = files, technologies, catalog.digest, catalog.sources.origins
    return remembered(lambda: _load(catalog, settings.calibration_dir, technologies), inputs)


def _load(
    catalog: Catalog, folder: Path | None, technologies: Collection[str]
) -> dict[str, Calibration]:
    calibrations = {}
    for core in catalog.cores.values():
        model = energy_model.find_model(core, folder)
        sizes = area.area_data(catalog, core.id, folder)
        current = sizes if area.is_fresh(sizes, catalog) else None
        mapped = speed.load_speed(core.id, folder)
        still_true = speed.still_true(mapped, catalog)
        processes = _process_models(core, folder, technologies)
        dumps = {name: each.model_dump(exclude={"points"}) for name, each in processes.items()}
        stale = [n for n, each in processes.items() if not energy_model.is_fresh(each, catalog)]
        calibrations[core.id] = Calibration(
            core_name=core.name,
            energy=model,
            energy_is_fresh=model is not None and energy_model.is_fresh(model, catalog),
            area=current,
            floorplan=Floorplan(still_true, current) if still_true else None,
            digest=digest_of(
                *(each and each.model_dump() for each in (model, sizes, mapped)), dumps, stale
            ),
            processes={name: ProcessModel.of(each) for name, each in processes.items()},
            stale_processes=frozenset(stale),
        )
    return calibrations


def _process_models(
    core: Core, folder: Path | None, names: Collection[str]
) -> dict[str, energy_model.EnergyModel]:
    found = ((name, energy_model.find_model(core, folder, name)) for name in names)
    return {name: model for name, model in found if model and model.process}
