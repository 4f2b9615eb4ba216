"""The whole pipeline, from a spec to a verified result."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from typing import Self

from isebench.domain.catalog import Catalog
from isebench.domain.plugins import current_catalog
from isebench.domain.profile import ADDRESS_COSTS, WAVEFORM
from isebench.domain.result import Result
from isebench.domain.run import Outcome, Stage
from isebench.domain.spec import RunSpec
from isebench.settings import Settings
from isebench_worker.pipeline import measure, provenance
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.model import Model
from isebench_worker.pipeline.prepare import prepare
from isebench_worker.pipeline.provenance import Calibration, load_calibrations
from isebench_worker.pipeline.requested import Reruns
from isebench_worker.pipeline.run_area import area_of_run
from isebench_worker.pipeline.simulate import simulate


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
class Bench:
    catalog: Catalog
    settings: Settings
    models: Mapping[str, Model]

    @classmethod
    def create(cls, settings: Settings | None = None, catalog: Catalog | None = None) -> Self:
        settings = settings or Settings()
        catalog = catalog or current_catalog(settings.plugins)
        models = {
            c.id: Model(catalog.on(c.id), c, settings.cache_dir) for c in catalog.cores.values()
        }
        return cls(catalog, settings, models)

    def refreshed(self) -> "Bench":
        """Itself, unless a plug-in has changed."""
        catalog = current_catalog(self.settings.plugins)
        return self if catalog is self.catalog else Bench.create(self.settings, catalog)

    @cached_property
    def calibrations(self) -> Mapping[str, Calibration]:
        return load_calibrations(self.catalog, self.settings)

    def run(
        self,
        spec: RunSpec,
        on_stage: Callable[[Stage], None] = lambda _: None,
        cancelled: Event | None = None,
        conditions: Conditions | None = None,
    ) -> Outcome:
        """A fault of the run comes back as the outcome's error. Raises `Cancelled` if cancelled."""
        progress = _Progress(on_stage)
        result = error = None
        try:
            result = self._run(spec, progress, cancelled, conditions or Conditions())
        except RunError as failure:
            error = self.catalog.as_typed(str(failure))
            progress.log += [failure.log, f"Failed: {error}"]
        log = "".join(f"{entry.rstrip()}\n" for entry in progress.log if entry)
        artifacts = progress.artifacts | {"log.txt": self.catalog.as_typed(log).encode()}
        return Outcome(result, error, None if result else progress.stage, artifacts)

    def _run(
        self, spec: RunSpec, progress: _Progress, cancelled: Event | None, conditions: Conditions
    ) -> Result:
        catalog = self.catalog
        if missing := _unknown_names(spec, catalog):
            hint = "Is it as new as the API, with the same plug-ins?"
            raise RunError(f"This worker does not know {missing}. {hint}")
        model, catalog = self.models[spec.core], catalog.on(spec.core)

        progress.enter(Stage.COMPILE)
        run = prepare(spec, catalog, self.settings.cache_dir, conditions.misalignment)
        algorithm, operation, firmware = run.algorithm, run.operation, run.firmware
        progress.artifacts |= run.artifacts(catalog)
        progress.log.append(firmware.log)
        if not model.is_built(spec.extensions):
            progress.enter(Stage.BUILD_SIMULATOR)
            model.build(spec.extensions)

        progress.enter(Stage.SIMULATE)
        report = simulate(
            model,
            firmware,
            operation.function,
            run.job,
            extensions=spec.extensions,
            max_cycles=self.settings.max_cycles,
            power_on_seed=conditions.power_on_seed,
            cancelled=cancelled,
        )
        progress.log.append(f"Simulated {report.total_cycles:,} cycles from reset to halt.")

        progress.enter(Stage.VERIFY)
        if report.cold_job is not None:
            run.verify(report.cold_job)
        outputs = run.verify(report.job)
        progress.log.append(f"Verified against {run.oracle.description}.")

        progress.enter(Stage.MEASURE)
        tree = measure.call_tree(report, firmware.image, model.core, catalog)
        counters = measure.all_counters(tree, model.core, catalog, spec.extensions)
        activity = measure.activity(report, model.core, catalog, spec.extensions)
        calibration = self.calibrations[spec.core]
        progress.artifacts[ADDRESS_COSTS] = json.dumps(report.addresses).encode()
        reruns = Reruns(model, run, report, counters["cycles"], cancelled, progress.enter)
        if spec.waveform:
            progress.artifacts[WAVEFORM] = reruns.waveform(spec.waveform)
        variants = catalog.variants(algorithm, spec.implementation, spec.extensions, operation.id)
        return Result(
            verified=True,
            variant=", ".join(dict.fromkeys(variant.name for variant in variants if variant.name)),
            unused_extensions=[
                name
                for name in spec.extensions
                if not any(counters[mnemonic] for mnemonic in catalog.extensions[name].instructions)
            ],
            sizes=run.sizes,
            outputs={name: data.hex() for name, data in (outputs or {}).items()},
            tag_valid=outputs is not None if "tag" in run.inputs else None,
            key_valid=outputs is not None if operation.checks_key else None,
            cycles=counters["cycles"],
            cold_cycles=report.cold_cycles,
            instructions=counters["instructions"],
            counters=counters,
            activity=activity,
            shares=measure.shares(tree, algorithm.shares),
            memory=measure.footprint(report, firmware.operation_image),
            energy=calibration.price(
                counters, activity, [u.id for u in catalog.units(spec.extensions)]
            ),
            area=area_of_run(
                calibration.area, spec.extensions, catalog, self.settings, progress.log
            ),
            profile=tree,
            symbols=measure.symbol_sizes(firmware.operation_image),
            provenance=provenance.describe(model, run, self.calibrations),
            timing_check=reruns.timing_check() if spec.timing_check else None,
        )


def _unknown_names(spec: RunSpec, catalog: Catalog) -> str:
    known = {*catalog.cores, *catalog.algorithms, *catalog.every_extension}
    return ", ".join(sorted({spec.core, spec.algorithm, *spec.extensions} - known))
