"""Keeps programs working that were written against a release: where each of its names is now.

Nothing in the project imports by these names. tests/release/test_python.py holds the list.
"""

import importlib
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

MODULES: dict[str, list[str]] = {
    "isebench.api.problems": ["isebench.schema.problem"],
    "isebench.api.routers.gates": ["isebench.api.routers.area", "isebench.api.routers.energy"],
    "isebench.api.routers.runs": ["isebench.api.routers.artifacts"],
    "isebench.domain": [],
    "isebench.domain.area": ["isebench.figures.area"],
    "isebench.domain.bundle": ["isebench.figures.bundle"],
    "isebench.domain.calibration": ["isebench.figures.calibration"],
    "isebench.domain.catalog": [
        "isebench.catalog.catalog",
        "isebench.schema.styles",
        "isebench.catalog.sources",
    ],
    "isebench.domain.claims": ["isebench.studies.claims"],
    "isebench.domain.combinations": ["isebench.catalog.combinations"],
    "isebench.domain.comparison": ["isebench.schema.matrix"],
    "isebench.domain.core_manifest": ["isebench.catalog.manifests.core"],
    "isebench.domain.digest": ["isebench.schema.values.digest"],
    "isebench.domain.energy": ["isebench.figures.energy"],
    "isebench.domain.energy_model": ["isebench.figures.energy_model"],
    "isebench.domain.errors": ["isebench.schema.errors"],
    "isebench.domain.kinds": ["isebench.catalog.operations", "isebench.catalog.kinds"],
    "isebench.domain.listing": ["isebench.catalog.listing"],
    "isebench.domain.manifest_base": ["isebench.catalog.manifests.base"],
    "isebench.domain.manifest_checks": ["isebench.catalog.manifests.checks"],
    "isebench.domain.manifest_files": [
        "isebench.catalog.manifests.files",
        "isebench.catalog.sources",
    ],
    "isebench.domain.manifests": [
        "isebench.catalog.manifests.algorithm",
        "isebench.catalog.manifests.extension",
        "isebench.catalog.manifests.core",
        "isebench.catalog.manifests.base",
    ],
    "isebench.domain.names": ["isebench.schema.values.names"],
    "isebench.domain.numbers": ["isebench.schema.values.numbers"],
    "isebench.domain.payload": ["isebench.schema.payload", "isebench.catalog.requests.sizes"],
    "isebench.domain.planning": ["isebench.catalog.requests.planning"],
    "isebench.domain.plugin": ["isebench.catalog.plugin"],
    "isebench.domain.plugins": ["isebench.catalog.plugin_folder", "isebench.loader"],
    "isebench.domain.profile": ["isebench.figures.profile"],
    "isebench.domain.result": ["isebench.schema.result"],
    "isebench.domain.run": ["isebench.schema.run"],
    "isebench.domain.spec": [
        "isebench.schema.spec",
        "isebench.catalog.requests.resolve",
        "isebench.catalog.requests.extensions",
        "isebench.catalog.requests.inputs",
        "isebench.schema.options",
        "isebench.catalog.requests.hex",
    ],
    "isebench.domain.study": ["isebench.studies.study"],
    "isebench.domain.study_figures": ["isebench.studies.metrics"],
    "isebench.domain.study_report": ["isebench.studies.report"],
    "isebench.domain.synthesis": ["isebench.figures.synthesis"],
    "isebench.domain.table": ["isebench.figures.table", "isebench.figures.baselines"],
    "isebench.domain.technology": ["isebench.schema.technology", "isebench.figures.technologies"],
    "isebench.domain.typed_files": [
        "isebench.catalog.manifests.user_toml",
        "isebench.schema.values.text",
    ],
    "isebench.store.admission": ["isebench.store.work.admission"],
    "isebench.store.jobs": ["isebench.store.work.jobs"],
    "isebench.store.lanes": ["isebench.store.work.lanes"],
    "isebench.store.leases": ["isebench.store.work.leases"],
    "isebench.store.syntheses": ["isebench.store.work.syntheses"],
    "isebench.store.workers": ["isebench.store.work.workers"],
    "isebench.store.artifacts": ["isebench.store.content.artifacts"],
    "isebench_worker.cli": [],
    "isebench_worker.cli.area": ["isebench_worker.commands.area"],
    "isebench_worker.cli.backup": ["isebench.cli.backup"],
    "isebench_worker.cli.batch": ["isebench_worker.commands.batch"],
    "isebench_worker.cli.calibrate": ["isebench_worker.commands.calibrate"],
    "isebench_worker.cli.catalog": ["isebench.cli.catalog"],
    "isebench_worker.cli.compare": ["isebench_worker.commands.compare"],
    "isebench_worker.cli.comparison_table": ["isebench.cli.comparison_table"],
    "isebench_worker.cli.console": ["isebench.cli.console", "isebench_worker.commands.progress"],
    "isebench_worker.cli.doctor": ["isebench_worker.commands.doctor"],
    "isebench_worker.cli.documents": ["isebench.cli.documents"],
    "isebench_worker.cli.main": ["isebench.cli.main"],
    "isebench_worker.cli.network": ["isebench.cli.network"],
    "isebench_worker.cli.options": ["isebench.cli.options", "isebench_worker.commands.progress"],
    "isebench_worker.cli.plugins": ["isebench_worker.commands.plugins"],
    "isebench_worker.cli.profile": ["isebench_worker.commands.profile"],
    "isebench_worker.cli.report": ["isebench.cli.report"],
    "isebench_worker.cli.run": ["isebench_worker.commands.run"],
    "isebench_worker.cli.services": ["isebench_worker.commands.services", "isebench.cli.api"],
    "isebench_worker.cli.study": ["isebench_worker.commands.study"],
    "isebench_worker.cli.supervisor": ["isebench_worker.commands.supervisor"],
    "isebench_worker.cli.up": ["isebench_worker.commands.up"],
    "isebench_worker.consumer": ["isebench_worker.service.consumer"],
    "isebench_worker.lease": ["isebench_worker.service.lease"],
    "isebench_worker.pipeline.bench": ["isebench_worker.bench"],
    "isebench_worker.pipeline.binary": ["isebench_worker.analyses.binary"],
    "isebench_worker.pipeline.cache": ["isebench_worker.runner.cache"],
    "isebench_worker.pipeline.compile": ["isebench_worker.build.firmware"],
    "isebench_worker.pipeline.disassembly": ["isebench_worker.build.disassembly"],
    "isebench_worker.pipeline.elf": ["isebench_worker.build.elf"],
    "isebench_worker.pipeline.errors": ["isebench_worker.runner.errors"],
    "isebench_worker.pipeline.harness": ["isebench_worker.runner.process"],
    "isebench_worker.pipeline.job": ["isebench_worker.build.job"],
    "isebench_worker.pipeline.limits": ["isebench_worker.runner.limits"],
    "isebench_worker.pipeline.model": [
        "isebench_worker.build.simulator",
        "isebench_worker.build.core_files",
    ],
    "isebench_worker.pipeline.own_code": ["isebench_worker.runner.own_code"],
    "isebench_worker.pipeline.provenance": ["isebench_worker.pipeline.calibration"],
    "isebench_worker.pipeline.recipe": ["isebench_worker.build.recipe"],
    "isebench_worker.pipeline.requested": ["isebench_worker.analyses.reruns"],
    "isebench_worker.pipeline.run_area": ["isebench_worker.synthesis.run_area"],
    "isebench_worker.pipeline.timing_check": [
        "isebench_worker.analyses.timing_check",
        "isebench_worker.analyses.traces",
    ],
    "isebench_worker.pipeline.tools": [
        "isebench_worker.runner.tools",
        "isebench_worker.runner.process",
    ],
    "isebench_worker.pipeline.training": ["isebench_worker.build.pgo"],
    "isebench_worker.pipeline.units": ["isebench_worker.build.units"],
    "isebench_worker.synthesis.calibrate": ["isebench_worker.synthesis.energy.calibrate"],
    "isebench_worker.synthesis.fit": ["isebench_worker.synthesis.energy.fit"],
    "isebench_worker.synthesis.gates": ["isebench_worker.synthesis.energy.gates"],
    "isebench_worker.synthesis.generated": ["isebench_worker.synthesis.energy.generated"],
    "isebench_worker.synthesis.liberty_reader": [
        "isebench_worker.synthesis.liberty.reader",
    ],
    "isebench_worker.synthesis.power": ["isebench_worker.synthesis.energy.power"],
    "isebench_worker.synthesis.programs": ["isebench_worker.synthesis.energy.programs"],
    "isebench_worker.synthesis_tasks": ["isebench_worker.service.synthesis_tasks"],
    "isebench_worker.tasks": ["isebench_worker.service.tasks", "isebench_worker.service.by_id"],
}
"""Each released module that has gone or has lost names, and the modules that have them now."""

RENAMED = {
    "isebench_worker.pipeline.model:Model": "Simulator",
}

CATALOG_ATTRIBUTES = {
    "files": "sources",
    "files_in": "sources.files_in",
    **{name: name for name in ("extensions", "firmware", "hardware", "decoder", "platform")},
    **{name: f"firmware.{name}" for name in ("parts", "styles", "variants", "used", "useful_sets")},
    **{name: f"hardware.{name}" for name in ("every_unit", "units", "unit_files", "conflict")},
    "instruction_set": "hardware.instruction_set",
    **{name: f"decoder.{name}" for name in ("instructions", "decode", "encodings_digest")},
}
"""The released `Catalog` had these itself, and meant the default core unless it came from `on`."""


def catalog_attribute(catalog: Any, name: str) -> Any:
    if name == "by_xlen":
        return {each.platform.xlen: each for each in reversed(catalog.platforms)}
    if name not in CATALOG_ATTRIBUTES:
        raise AttributeError(f"{type(catalog).__name__} has no attribute {name}")
    view = catalog if "platform" in vars(catalog) else catalog.platforms[0]
    return attrgetter(CATALOG_ATTRIBUTES[name])(view)


def _moved(old: str, name: str) -> Any:
    """The `__getattr__` of a released module. It imports a new home only when that is needed."""
    if name == "__all__":
        return [each for each in _names(old) if not each.startswith("_")]
    for home in () if name.startswith("__") else MODULES[old]:
        module, wanted = importlib.import_module(home), RENAMED.get(f"{old}:{name}", name)
        if hasattr(module, wanted):
            return getattr(module, wanted)
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


def _names(old: str) -> list[str]:
    homes = [sys.modules[old], *map(importlib.import_module, MODULES[old])]
    renamed = (key.partition(":") for key in RENAMED)
    return sorted(
        {name for home in homes for name in vars(home)}
        | {name for module, _, name in renamed if module == old}
    )


class _Loader(SourceFileLoader):
    """Executes a module's file, if it still has one, and adds the names that have moved."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        hooks = {"__getattr__": partial(_moved, self.name), "__dir__": partial(_names, self.name)}
        vars(module).update(hooks)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that an update has left with only __pycache__ has no origin.
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return ModuleSpec(name, _Loader(name, ""), is_package=not MODULES[name])


def install() -> None:
    sys.meta_path.insert(0, _Finder())
