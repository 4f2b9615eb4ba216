"""How a result was obtained."""

import hashlib
from collections.abc import Mapping
from typing import Any

import isebench
from isebench.catalog.catalog import Catalog
from isebench.catalog.reuse import baseline_mark, plugins_in
from isebench.memo import package_version
from isebench.schema.result import Provenance
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import digest_of, plugins_mark, source_mark, tools_of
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
    """What a worker announces. It changes whenever some spec could give another result."""
    calibrations = calibrations or load_calibrations(catalog, Settings())
    loaded = {plugin.name: plugin.digest for plugin in catalog.plugins if not plugin.problem}
    return _tools_digest(catalog, calibrations) + plugins_mark(loaded)


def _tools_digest(catalog: Catalog, calibrations: Mapping[str, Calibration]) -> str:
    """No edit of a plug-in changes it, unless calibration data for the plug-in goes stale."""
    fitted = {
        name: [each.digest, each.energy_is_fresh, each.area is None]
        for name, each in calibrations.items()
        if not catalog.cores[name].is_plugin or (each.area and each.area.core_ge)
    }
    packages = sorted({package_version(core.model.package) for core in catalog.cores.values()})
    sources = catalog.sources.built_in_digest
    whole = digest_of(sources, vars(toolchain()), packages, measuring_code(), fitted)
    return tools_of(source_mark(sources) + whole)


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
        source_digest=catalog.sources.built_in_digest,
        environment_digest=_tools_digest(catalog, calibrations) + baseline_mark(spec, catalog),
        plugins=plugins_in(spec, catalog),
        **of_firmware,
    )
