"""The whole pipeline, from a spec to a verified result."""

import json
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from threading import Event
from typing import TYPE_CHECKING, Self

from isebench.catalog.catalog import Catalog
from isebench.catalog.user_sources import takes_part, with_sources
from isebench.figures.profile import ADDRESS_COSTS, WAVEFORM
from isebench.loader import current_catalog
from isebench.schema.compilers import COMPILERS
from isebench.schema.errors import SpecError
from isebench.schema.memory import PRESETS
from isebench.schema.payload import NAMED_PAYLOADS, payload_label
from isebench.schema.result import Result
from isebench.schema.run import Outcome, Stage
from isebench.schema.spec import RunSpec
from isebench.settings import Settings
from isebench_worker.analyses.forecast import check_forecast
from isebench_worker.analyses.reruns import Reruns
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline import measure, provenance
from isebench_worker.pipeline.code_size import operation_image
from isebench_worker.pipeline.folder_code import has_users_oracle
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.simulate import simulate
from isebench_worker.pipeline.workbench import Workbench
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.run_area import area_of_run

if TYPE_CHECKING:
    from isebench.figures.unit_energy import Lookup

_MOST_RELATED = 8


@dataclass(frozen=True)
class Conditions:
    """Departures from a normal run, which a correct implementation must withstand."""

    power_on_seed: int = 0
    """Other than 0: registers and RAM start out random."""
    misalignment: Mapping[str, int] = field(default_factory=dict)
    """For each buffer named, how many bytes past a word it starts."""


@dataclass
class _Progress:
    on_stage: Callable[[Stage], None]
    stage: Stage = Stage.COMPILE
    log: list[str] = field(default_factory=list)
    artifacts: dict[str, bytes] = field(default_factory=dict)

    def enter(self, stage: Stage) -> None:
        self.stage = stage
        self.on_stage(stage)


@dataclass(frozen=True)
class Bench(Workbench):
    """Measures specs. Start with `Bench.create().run(spec)`."""

    @classmethod
    def create(
        cls,
        settings: Settings | None = None,
        catalog: Catalog | None = None,
        quick_start: bool = False,
    ) -> Self:
        """With `quick_start`, a run does not wait for an optimised simulator to be built."""
        settings = settings or Settings()
        catalog = catalog or current_catalog(settings.plugins)
        models = {
            core.id: Simulator(
                catalog.on(core.id), core, settings.cache_dir, quick_start=quick_start
            )
            for core in catalog.cores.values()
        }
        return cls(catalog, settings, models)

    def refreshed(self) -> "Bench":
        """Itself, unless a plug-in has changed."""
        if (catalog := current_catalog(self.settings.plugins)) is self.catalog:
            return self
        quick_start = any(model.quick_start for model in self.models.values())
        return Bench.create(self.settings, catalog, quick_start)

    def with_sources(self, files: Mapping[str, bytes]) -> "Bench":
        """The bench for a user's folder, in the sandbox. Raises `ManifestError` or `RunError`."""
        # Imported here, since a built-in run needs none of it.
        from isebench_worker.runner.sandbox.launcher import require_sandbox

        require_sandbox()
        return self._for_catalog(with_sources(self.catalog, files))

    def _for_catalog(self, catalog: Catalog) -> "Bench":
        key = catalog.user_sources
        if (bench := self._related.get(key)) is None:
            quick_start = any(model.quick_start for model in self.models.values())
            bench = Bench.create(self.settings, catalog, quick_start)
            bench._related[self.catalog.user_sources] = self
            self._related[key] = bench
            for old in list(self._related)[:-_MOST_RELATED]:
                self._related.pop(old, None)
        return bench

    @cached_property
    def _related(self) -> dict[str | None, "Bench"]:
        """By the id of their user's sources, the latest last."""
        return {}

    def run(
        self,
        spec: RunSpec,
        on_stage: Callable[[Stage], None] = lambda _: None,
        cancelled: Event | None = None,
        conditions: Conditions | None = None,
        binary: bytes | None = None,
        calibrated: "Lookup | None" = None,
    ) -> Outcome:
        """A fault of the run comes back as the outcome's error. Raises `Cancelled` if cancelled.

        `binary` is the file that the spec names, if it names one. It is not trusted.
        `calibrated` finds the plug-ins' units that a server has calibrated.
        """
        if self.catalog.host and not spec.sources:
            host = self._for_catalog(self.catalog.host)
            return host.run(spec, on_stage, cancelled, conditions, binary, calibrated)
        progress = _Progress(on_stage)
        result = error = None
        try:
            bench = self._with_own_units(spec, calibrated)
            result = bench._run(spec, progress, cancelled, conditions or Conditions(), binary)
            if self.catalog.host:
                result = _attributed(result, spec, self.catalog)
        except RunError as failure:
            error = self.catalog.as_typed(str(failure))
            progress.log += [failure.log, f"Failed: {error}"]
        log = "".join(f"{entry.rstrip()}\n" for entry in progress.log if entry)
        artifacts = progress.artifacts | {"log.txt": self.catalog.as_typed(log).encode()}
        return Outcome(result, error, None if result else progress.stage, artifacts)

    def _with_own_units(self, spec: RunSpec, calibrated: "Lookup | None") -> "Bench":
        if not (self.catalog.plugins and spec.extensions and spec.core in self.catalog.cores):
            return self
        # Imported here, since a built-in run needs none of it.
        from isebench_worker.pipeline.own_units import with_own_units

        usual = self.calibrations[spec.core]
        own = with_own_units(usual, spec, self.catalog, self.settings, calibrated)
        if own is usual:
            return self
        bench = copy(self)
        vars(bench)["calibrations"] = {**self.calibrations, spec.core: own}
        return bench

    def _run_binary(
        self, spec: RunSpec, data: bytes | None, progress: _Progress, cancelled: Event | None
    ) -> Result:
        # Imported here, since a built-in run needs none of it.
        from isebench_worker.analyses.binary import BinaryRun
        from isebench_worker.runner.sandbox.launcher import require_sandbox

        if data is None or sha256(data).hexdigest() != spec.binary:
            raise RunError(f"This worker does not have the binary {spec.binary}.")
        require_sandbox()
        run = BinaryRun(
            self, spec, data, progress.artifacts, progress.log, progress.enter, cancelled
        )
        try:
            result = run.measure(untrusted=True)
        except SpecError as error:
            raise RunError(error.message) from error
        return self._sized(result, spec, progress)

    def _sized(self, result: Result, spec: RunSpec, progress: _Progress) -> Result:
        """With its area and its silicon."""
        calibration, catalog = self.calibrations[spec.core], self.catalog.for_spec(spec)
        area = area_of_run(
            calibration.area,
            spec.extensions,
            catalog,
            self.settings,
            progress.log,
            synthesize=not spec.without_area,
        )
        silicon = calibration.floorplan and calibration.floorplan.of_run(
            spec.extensions, area.added_ge, result.memory, spec.memory, result.cycles
        )
        return result.model_copy(update={"area": area, "silicon": silicon})

    def _run(
        self,
        spec: RunSpec,
        progress: _Progress,
        cancelled: Event | None,
        conditions: Conditions,
        binary: bytes | None,
    ) -> Result:
        if missing := _unknown_names(spec, self.catalog):
            hint = "Is it as new as the API, with the same plug-ins?"
            raise RunError(f"This worker does not know {missing}. {hint}")
        model, catalog = self.models[spec.core], self.catalog.for_spec(spec)

        progress.enter(Stage.COMPILE)
        if spec.binary:
            return self._run_binary(spec, binary, progress, cancelled)
        run = prepare(spec, catalog, self.settings.cache_dir, conditions.misalignment)
        algorithm, operation, firmware = run.algorithm, run.operation, run.firmware
        progress.artifacts |= run.artifacts(catalog)
        progress.log.append(firmware.log)
        if not model.is_built(spec.extensions):
            progress.enter(Stage.BUILD_SIMULATOR)
            model.build(spec.extensions)

        progress.enter(Stage.SIMULATE)
        check_forecast(model, run, self.settings.max_cycles, cancelled)
        report = simulate(
            model,
            firmware,
            operation.function,
            run.job,
            extensions=spec.extensions,
            max_cycles=self.settings.max_cycles,
            power_on_seed=conditions.power_on_seed,
            cancelled=cancelled,
            memory=spec.memory,
        )
        progress.log.append(f"Simulated {report.total_cycles:,} cycles from reset to halt.")

        progress.enter(Stage.VERIFY)
        if report.cold_job is not None:
            run.verify(report.cold_job)
        outputs = run.verify(report.job)
        progress.log.append(f"Verified against {run.oracle.description}.")

        progress.enter(Stage.MEASURE)
        tree = measure.call_tree(report, firmware.image, model.core, catalog)
        counters = measure.all_counters(tree, model.core, catalog, spec.extensions, spec.memory)
        activity = measure.activity(report, model.core, catalog, spec.extensions)
        calibration = self.calibrations[spec.core]
        progress.artifacts[ADDRESS_COSTS] = json.dumps(report.addresses).encode()
        reruns = Reruns(model, run, report, counters["cycles"], cancelled, progress.enter)
        if spec.waveform:
            progress.artifacts[WAVEFORM] = reruns.waveform(spec.waveform)
        variants = catalog.firmware.variants(
            algorithm, spec.implementation, spec.extensions, operation.id
        )
        units = [unit.id for unit in catalog.hardware.units(spec.extensions)]
        linked = operation_image(run, report, catalog, self.settings.cache_dir)
        result = Result(
            verified=True,
            variant=", ".join(dict.fromkeys(variant.name for variant in variants if variant.name)),
            unused_extensions=measure.unused_extensions(counters, catalog, spec.extensions),
            sizes=run.sizes,
            outputs={name: data.hex() for name, data in (outputs or {}).items()},
            **run.verdicts(outputs is not None),
            cycles=counters["cycles"],
            cold_cycles=report.cold_cycles,
            memory_system=spec.memory,
            instructions=counters["instructions"],
            counters=counters,
            activity=activity,
            shares=measure.shares(tree, algorithm.shares),
            tallies=measure.tallies(tree, algorithm.tallies),
            memory=measure.footprint(report, linked, spec.memory),
            energy=calibration.price(counters, activity, units, spec.memory),
            accesses=measure.accesses(report, model.core),
            processes=calibration.in_processes(counters | activity, units),
            profile=tree,
            symbols=measure.symbol_sizes(linked),
            provenance=provenance.describe(model, run, self.calibrations),
            timing_check=reruns.timing_check() if spec.timing_check else None,
        )
        return self._sized(result, spec, progress)


def _attributed(result: Result, spec: RunSpec, catalog: Catalog) -> Result:
    marks = {
        "user_sources": spec.sources if takes_part(spec, catalog) else None,
        "user_oracle": not spec.binary
        and has_users_oracle(catalog.algorithms[spec.algorithm], catalog),
    }
    return result.model_copy(update={"provenance": result.provenance.model_copy(update=marks)})


def _unknown_names(spec: RunSpec, catalog: Catalog) -> str:
    """Measuring a spec without a part of it would give another run's figures under its name."""
    known = {*catalog.cores, *catalog.algorithms, *catalog.every_extension}
    unknown = {spec.core, *([] if spec.binary else [spec.algorithm]), *spec.extensions} - known
    unknown |= {f"the field {name}" for name in spec.model_extra or {}}
    if spec.sources != catalog.user_sources:
        return f"the sources {spec.sources}"
    if isinstance(spec.payload, str) and payload_label(spec.payload) not in NAMED_PAYLOADS:
        unknown.add(f"the payload {spec.payload}")
    if isinstance(spec.memory_system, str) and spec.memory_system not in PRESETS:
        unknown.add(f"the memory system {spec.memory_system}")
    if spec.compiler not in COMPILERS:
        unknown.add(f"the compiler {spec.compiler}")
    if not (unknown or spec.binary):
        algorithm, firmware = catalog.algorithms[spec.algorithm], catalog.for_spec(spec).firmware
        if spec.operation not in algorithm.operations:
            return f"the operation {spec.operation}"
        if spec.implementation not in firmware.styles(algorithm, spec.operation):
            return f"the style {spec.implementation}"
    return ", ".join(sorted(unknown))
