"""How a result was obtained."""

import hashlib
from collections.abc import Mapping

import isebench
from isebench.catalog.catalog import Catalog
from isebench.memo import package_version
from isebench.schema.result import Provenance
from isebench.schema.values.digest import digest_of, source_mark
from isebench.settings import Settings
from isebench_worker.build.firmware import ELF
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.calibration import Calibration, load_calibrations
from isebench_worker.pipeline.prepare import Prepared
from isebench_worker.runner.own_code import measuring_code
from isebench_worker.runner.tools import toolchain


def environment_digest(
    catalog: Catalog, calibrations: Mapping[str, Calibration] | None = None
) -> str:
    """Changes whenever the same spec could give another result."""
    calibrations = calibrations or load_calibrations(catalog, Settings())
    fitted = {core: calibration.digest for core, calibration in calibrations.items()}
    packages = [package_version(core.model.package) for core in catalog.cores.values()]
    whole = digest_of(catalog.digest, vars(toolchain()), packages, measuring_code(), fitted)
    return (source_mark(catalog.digest) + whole)[: len(whole)]


def describe(
    model: Simulator, run: Prepared, calibrations: Mapping[str, Calibration]
) -> Provenance:
    core, catalog, spec, firmware = model.core.model, model.catalog, run.spec, run.firmware
    variants = catalog.firmware.variants(
        run.algorithm, spec.implementation, spec.extensions, spec.operation
    )
    folders = [model.core.home, run.algorithm.folder, *(variant.folder for variant in variants)]
    folders += [catalog.extensions[name].folder for name in spec.extensions]
    plugins = filter(None, map(catalog.plugin_of, folders))
    return Provenance(
        isebench_version=isebench.__version__,
        core_package=core.package,
        core_package_version=package_version(core.package),
        core_parameters=dict(model.platform.parameters),
        simulator=toolchain().verilator,
        simulator_flags=model.flags,
        compiler=firmware.compiler or toolchain().compiler,
        compiler_flags=list(firmware.flags),
        verified_against=run.oracle.description,
        energy_model=calibrations[model.core.id].energy_label,
        source_digest=model.catalog.digest,
        firmware_digest=hashlib.sha256(firmware.files[ELF]).hexdigest(),
        environment_digest=environment_digest(model.catalog, calibrations),
        plugins={plugin.name: plugin.digest for plugin in plugins},
    )
