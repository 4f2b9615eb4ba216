"""How a result was obtained."""

import hashlib
from functools import cache
from importlib.metadata import version

import isebench
from isebench.domain import energy
from isebench.domain.catalog import Catalog
from isebench.domain.digest import digest_of
from isebench.domain.result import Provenance
from isebench_worker.oracles import Oracle
from isebench_worker.pipeline.compile import ELF, Firmware
from isebench_worker.pipeline.model import Model
from isebench_worker.pipeline.own_code import measuring_code
from isebench_worker.pipeline.tools import toolchain

_version = cache(version)


def environment_digest(catalog: Catalog) -> str:
    """Changes whenever the same spec could give another result."""
    packages = [_version(core.model.package) for core in catalog.cores.values()]
    return digest_of(catalog.digest, vars(toolchain()), packages, measuring_code())


def describe(model: Model, firmware: Firmware, oracle: Oracle) -> Provenance:
    core = model.core.model
    return Provenance(
        isebench_version=isebench.__version__,
        core_package=core.package,
        core_package_version=_version(core.package),
        core_parameters={**core.parameters, **model.parameters},
        simulator=toolchain().verilator,
        simulator_flags=model.flags,
        compiler=toolchain().compiler,
        compiler_flags=list(firmware.flags),
        verified_against=oracle.description,
        energy_model=energy.MODEL_VERSION,
        source_digest=model.catalog.digest,
        firmware_digest=hashlib.sha256(firmware.files[ELF]).hexdigest(),
        environment_digest=environment_digest(model.catalog),
    )
