"""How a result was obtained."""

import hashlib
from collections.abc import Mapping
from typing import Any

import isebench
from isebench.catalog.catalog import Catalog
from isebench.catalog.reuse import plugins_in
from isebench.memo import package_version
from isebench.schema.result import Provenance
from isebench.schema.spec import RunSpec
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
    firmware = run.firmware
    return _describe(
        model,
        run.spec,
        calibrations,
        compiler=firmware.compiler or toolchain().compiler,
        compiler_flags=list(firmware.flags),
        verified_against=run.oracle.description,
        firmware_digest=hashlib.sha256(firmware.files[ELF]).hexdigest(),
    )


def describe_binary(
    model: Simulator, spec: RunSpec, calibrations: Mapping[str, Calibration]
) -> Provenance:
    unknown = {"compiler": "", "compiler_flags": [], "verified_against": "nothing"}
    return _describe(model, spec, calibrations, **unknown, firmware_digest=spec.binary)


def _describe(
    model: Simulator, spec: RunSpec, calibrations: Mapping[str, Calibration], **of_firmware: Any
) -> Provenance:
    core, catalog = model.core.model, model.catalog
    return Provenance(
        isebench_version=isebench.__version__,
        core_package=core.package,
        core_package_version=package_version(core.package),
        core_parameters=dict(model.platform.parameters),
        simulator=toolchain().verilator,
        simulator_flags=model.flags,
        energy_model=calibrations[model.core.id].energy_label,
        source_digest=model.catalog.digest,
        environment_digest=environment_digest(model.catalog, calibrations),
        plugins=plugins_in(spec, catalog),
        **of_firmware,
    )
