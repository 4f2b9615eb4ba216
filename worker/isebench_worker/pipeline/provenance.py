"""How a result was obtained."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

import isebench
from isebench.domain import area, energy_model
from isebench.domain.catalog import Catalog
from isebench.domain.digest import digest_of, source_mark
from isebench.domain.energy import price, price_memory_alone
from isebench.domain.result import Energy, Provenance
from isebench.domain.technology import DEFAULT_TECHNOLOGY
from isebench.settings import Settings
from isebench_worker.pipeline.compile import ELF
from isebench_worker.pipeline.model import Model
from isebench_worker.pipeline.own_code import measuring_code
from isebench_worker.pipeline.prepare import Prepared
from isebench_worker.pipeline.tools import toolchain

_version = cache(version)


@dataclass(frozen=True)
class Calibration:
    """What the gates say of one core."""

    core_name: str
    energy: energy_model.EnergyModel | None
    """None for a core that is not synthesized."""
    energy_is_fresh: bool
    area: area.AreaData | None
    """None if there are no data, or the RTL has changed since synthesis."""
    digest: str

    @property
    def energy_label(self) -> str:
        if self.energy is None:
            return "none"
        return self.energy.version + ("" if self.energy_is_fresh else " (fitted to earlier RTL)")

    def price(
        self, counters: Mapping[str, int], activity: Mapping[str, int], extensions: Collection[str]
    ) -> Energy:
        if self.energy is None:
            return price_memory_alone(counters, self.core_name, DEFAULT_TECHNOLOGY)
        priced = price(counters, activity, extensions, DEFAULT_TECHNOLOGY, self.energy)
        if self.energy_is_fresh:
            return priced
        caveat = " The RTL has changed since the fit, so that error may not hold."
        return priced.model_copy(update={"core_method": priced.core_method + caveat})


def load_calibrations(catalog: Catalog, settings: Settings) -> dict[str, Calibration]:
    calibrations, folder = {}, settings.calibration_dir
    for core in catalog.cores.values():
        model = energy_model.load_model(core.id, folder) if core.synthesis else None
        files = (area.area_file(f, core.id) for f in (folder, area.SHIPPED) if f)
        sizes = area.load_area(core.id, folder) if any(f.exists() for f in files) else None
        calibrations[core.id] = Calibration(
            core_name=core.name,
            energy=model,
            energy_is_fresh=model is not None and energy_model.is_fresh(model, catalog),
            area=sizes if sizes and area.is_fresh(sizes, catalog) else None,
            digest=digest_of(model and model.model_dump(), sizes and sizes.model_dump()),
        )
    return calibrations


def environment_digest(
    catalog: Catalog, calibrations: Mapping[str, Calibration] | None = None
) -> str:
    """Changes whenever the same spec could give another result."""
    calibrations = calibrations or load_calibrations(catalog, Settings())
    fitted = {core: calibration.digest for core, calibration in calibrations.items()}
    packages = [_version(core.model.package) for core in catalog.cores.values()]
    whole = digest_of(catalog.digest, vars(toolchain()), packages, measuring_code(), fitted)
    return (source_mark(catalog.digest) + whole)[: len(whole)]


def describe(model: Model, run: Prepared, calibrations: Mapping[str, Calibration]) -> Provenance:
    core, catalog, spec, firmware = model.core.model, model.catalog, run.spec, run.firmware
    variants = catalog.variants(run.algorithm, spec.implementation, spec.extensions, spec.operation)
    folders = [run.algorithm.folder, *(variant.folder for variant in variants)]
    folders += [catalog.extensions[name].folder for name in spec.extensions]
    plugins = filter(None, map(catalog.plugin_of, folders))
    return Provenance(
        isebench_version=isebench.__version__,
        core_package=core.package,
        core_package_version=_version(core.package),
        core_parameters={**core.parameters, **model.parameters},
        simulator=toolchain().verilator,
        simulator_flags=model.flags,
        compiler=toolchain().compiler,
        compiler_flags=list(firmware.flags),
        verified_against=run.oracle.description,
        energy_model=calibrations[model.core.id].energy_label,
        source_digest=model.catalog.digest,
        firmware_digest=hashlib.sha256(firmware.files[ELF]).hexdigest(),
        environment_digest=environment_digest(model.catalog, calibrations),
        plugins={plugin.name: plugin.digest for plugin in plugins},
    )
