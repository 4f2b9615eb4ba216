"""What a spec may ask for beyond the measurement: a timing check and a waveform."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event

from isebench.schema.result import TimingCheck
from isebench.schema.run import Stage
from isebench.schema.spec import Stretch
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline.prepare import Prepared
from isebench_worker.pipeline.simulate import Report, simulate
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.quarantine import output_folder


@dataclass(frozen=True)
class Reruns:
    """Further simulations of a run that has been measured."""

    model: Simulator
    run: Prepared
    report: Report
    cycles: int
    cancelled: Event | None
    enter: Callable[[Stage], None]

    def timing_check(self) -> TimingCheck:
        # Imported here, because NumPy is large and few runs need it.
        from isebench_worker.analyses.timing_check import check_timing

        self.enter(Stage.SIMULATE)
        again = partial(self._simulate, self.model)
        return check_timing(self.model, self.run, self.cycles, again, self.report)

    def waveform(self, stretch: Stretch) -> bytes:
        """From a model with the units built in, so that their insides show."""
        if stretch.first_cycle >= self.cycles:
            raise RunError(
                f"The waveform would start at cycle {stretch.first_cycle:,}, "
                f"but the call has only cycles 0 to {self.cycles - 1:,}."
            )
        units = self.model.units(self.run.spec.extensions)
        model = replace(self.model, built_in=units, waveforms=True)
        if not model.is_built():
            self.enter(Stage.BUILD_SIMULATOR)
            model.build()
        self.enter(Stage.SIMULATE)
        with output_folder() as folder:
            path = Path(folder, "wave.fst")
            options: dict[str, object] = {
                "wave": path,
                "wave_first": self.report.first_cycle + stretch.first_cycle,
                "wave_cycles": min(stretch.cycles, self.cycles - stretch.first_cycle),
            }
            again = self._simulate(model, self.run, options)
            if (again.total_cycles, again.job) != (self.report.total_cycles, self.report.job):
                raise RunError(
                    "With the units built into the core, the run differs from the measured one. "
                    "Does a unit act on its inputs while its en_i is low?"
                )
            if not (path.exists() and path.stat().st_size):
                raise RunError("The simulator could not write the waveform.")
            return path.read_bytes()

    def _simulate(self, model: Simulator, run: Prepared, options: dict[str, object]) -> Report:
        # Another secret may take longer, and a signature many more attempts, but not without end.
        factor = 100 if run.algorithm.repeated_functions else 10
        return simulate(
            model,
            run.firmware,
            run.operation.function,
            run.job,
            extensions=run.spec.extensions,
            max_cycles=factor * self.report.total_cycles,
            cancelled=self.cancelled,
            options=options,
            memory=run.spec.memory,
        )
