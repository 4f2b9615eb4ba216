"""Decides which cells of a matrix run, asking each question once however many cells share it."""

from collections.abc import Sequence
from typing import NamedTuple

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.needs import why_unused
from isebench.catalog.operations import Operation
from isebench.catalog.requests.extensions import NamedSet, read_set
from isebench.catalog.requests.resolve import check_cycles, notices_of, resolve
from isebench.catalog.user_sources import attributed
from isebench.schema.compilers import DEFAULT_COMPILER
from isebench.schema.errors import SpecError
from isebench.schema.matrix import Matrix, SkippedCell
from isebench.schema.memory import IDEAL, MemorySystem
from isebench.schema.payload import Payload
from isebench.schema.spec import RunRequest, RunSpec


class _Verdict(NamedTuple):
    extensions: list[str]
    reason: str | None
    """Why the set is left out, if it is."""


class CellPlanner:
    """For a matrix with exact names and inputs.

    A seed decides nothing, and a set's fate does not depend on the payload. So only the software
    run of each row is resolved, and the other specs are copies of it.
    """

    def __init__(self, matrix: Matrix, catalog: Catalog, max_cycles: int | None) -> None:
        self.count = 0
        """Of the cells that run, each with one seed."""
        self.refusals = 0
        """How many rows cannot run even in software."""
        self.notices: dict[str, None] = {}
        self.skipped: dict[tuple[object, ...], SkippedCell] = {}
        self._matrix, self._catalog, self._max_cycles = matrix, catalog, max_cycles
        self._request = RunRequest(algorithm="", **matrix.run_options() | {"sources": None})
        written = dict.fromkeys(map(tuple, [[], *matrix.extension_sets]))
        self._sets = [read_set(names, catalog) for names in written]
        self._verdicts: dict[tuple[str, ...], list[_Verdict]] = {}
        self._rows: dict[tuple[object, ...], tuple[RunSpec, list[tuple[str, ...]]]] = {}

    def add(
        self,
        algorithm: Algorithm,
        operation: Operation,
        payload: Payload | None,
        style: str,
        core: str,
        memory_system: str | MemorySystem = IDEAL,
        compiler: str = DEFAULT_COMPILER,
    ) -> None:
        """One row: the run in software, and the same with each set."""
        row: dict[str, object] = {"algorithm": algorithm.id, "operation": operation.id}
        row |= {"payload": payload, "implementation": style, "core": core}
        row |= {"memory_system": memory_system, "compiler": compiler}
        checks_timing = self._matrix.timing_check and bool(operation.varied_secrets)
        settings = {"inputs": self._matrix.inputs, "timing_check": checks_timing}
        request = self._request.model_copy(update=row | settings)
        try:
            software = resolve(request, self._catalog, inputs_are_exact=True)
            if self._max_cycles:
                check_cycles(software, self._catalog, self._max_cycles)
        except SpecError as error:
            self.refusals += 1
            verdicts = [_Verdict(named.extensions, error.message) for named in self._sets]
        else:
            key = (algorithm.id, operation.id, style, core)
            if key not in self._verdicts:
                self._verdicts[key] = [self._judge(named, software) for named in self._sets]
            verdicts = self._verdicts[key]
            # Two payloads may come to one, as a default tag that is stated does.
            if (place := (*key, software.payload, memory_system, compiler)) not in self._rows:
                running = dict.fromkeys(tuple(ids) for ids, reason in verdicts if not reason)
                self._rows[place] = software, list(running)
                self.count += len(running)
                self.notices |= dict.fromkeys(notices_of(request, software, self._catalog))
        for extensions, reason in verdicts:
            if reason:
                cell = SkippedCell.model_validate(
                    row | {"extensions": extensions, "reason": reason}
                )
                self.skipped[*row.values(), *extensions] = cell

    def specs(self, seeds: Sequence[int]) -> list[RunSpec]:
        specs = (
            software.model_copy(update={"seed": seed, "extensions": list(extensions)})
            for software, sets in self._rows.values()
            for seed in seeds
            for extensions in sets
        )
        return [attributed(spec, self._catalog) for spec in specs]

    def _judge(self, named: NamedSet, software: RunSpec) -> _Verdict:
        catalog, view, ids = self._catalog, self._catalog.for_spec(software), named.extensions
        if (misfit := named.misfit(view.platform.core, catalog)) or not ids:
            return _Verdict(ids, misfit)
        algorithm = catalog.algorithms[software.algorithm]
        blocked = why_unused(view, algorithm, software.operation, software.implementation, ids)
        if view.firmware.used(algorithm, software.implementation, ids, software.operation):
            if blocked:
                self.notices[f"{blocked} Its runs do without that code."] = None
            return _Verdict(ids, None)
        if blocked:
            return _Verdict(ids, blocked)
        names = " or ".join(catalog.set_name([name]) for name in ids)
        library = view.firmware.library(algorithm, software.implementation, software.operation)
        subject = f"The library {library.style}" if library else algorithm.name
        reason = f"{subject} makes no use of {names}, so the run would equal the baseline."
        return _Verdict(ids, reason)
