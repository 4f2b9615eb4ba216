"""Where a table's figures come from: the recorded runs, real runs, and the studies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from isebench.catalog.catalog import default_catalog
from isebench.catalog.combinations import label
from isebench.catalog.requests.resolve import resolve
from isebench.schema.result import Result
from isebench.schema.spec import RunRequest, RunSpec
from isebench.studies.claims import Claim, assess
from isebench.studies.study import Study, default_studies
from isebench_worker.bench import Bench
from tools.record_cycles import read_records

Cell = str | int | float | None
Table = list[Sequence[Cell]]
"""The header, then the rows."""

SLOW: set[Callable[[], Table]] = set()


def slow(make: Callable[[], Table]) -> Callable[[], Table]:
    """Marks a table that takes so long to measure that only TEST_ALL checks it."""
    SLOW.add(make)
    return make


@dataclass(frozen=True)
class Record:
    cycles: int
    instructions: int
    code_bytes: int
    static_bytes: int
    stack_bytes: int

    @property
    def total_bytes(self) -> int:
        return self.code_bytes + self.static_bytes + self.stack_bytes


def recorded(
    algorithm: str, operation: str, style: str, extensions: str = "", **rest: Any
) -> Record:
    """`extensions` is such as `zbkb+zkne`. `rest` has further fields of a spec."""
    request = RunRequest(
        algorithm=algorithm,
        operation=operation,
        implementation=style,
        extensions=extensions.split("+") if extensions else [],
        **rest,
    )
    return record_of(resolve(request, default_catalog()))


def record_of(spec: RunSpec) -> Record:
    """From firmware/tests/recorded. A run that is not there is measured."""
    # A label leaves out a spec's other fields, such as its seed.
    named = {"algorithm", "operation", "implementation", "extensions", "payload", "core"}
    is_plain = spec == resolve(RunRequest(**spec.model_dump(include=named)), default_catalog())
    if is_plain and (record := _records().get(label(spec))):
        return record
    result = result_of(spec)
    sizes = (result.memory.code_bytes, result.memory.static_bytes, result.memory.stack_bytes)
    return Record(result.cycles, result.instructions, *sizes)


def measured(**request: Any) -> Result:
    return result_of(resolve(RunRequest(**request), default_catalog()))


def result_of(spec: RunSpec) -> Result:
    if (digest := spec.digest()) not in _results:
        outcome = _bench().run(spec)
        if outcome.result is None:
            raise RuntimeError(f"{label(spec)} failed: {outcome.error}")
        _results[digest] = outcome.result
    return _results[digest]


def study(name: str) -> Study:
    return default_studies()[name]


def gain(source: Study, claim: Claim, style: str) -> float:
    """Our figure for one of a study's claims, from the runs in one style."""
    specs = [spec for row in source.rows for spec in source.specs_of(row, default_catalog())]
    specs = [spec for spec in specs if spec.implementation == style]
    results = {spec.digest(): result_of(spec) for pair in claim.pairs(specs) for spec in pair}
    return assess(claim, specs, results, {}).ours[style]


def name_of(algorithm: str) -> str:
    return default_catalog().algorithms[algorithm].name


def set_name(extensions: Sequence[str] | str) -> str:
    members = extensions.split("+") if isinstance(extensions, str) else extensions
    return default_catalog().set_name([name for name in members if name])


def slashed(*figures: float) -> str:
    return " / ".join(f"{figure:,}" for figure in figures)


_results: dict[str, Result] = {}
_bench = cache(Bench.create)


@cache
def _records() -> dict[str, Record]:
    return {
        row["run"]: Record(*(int(row[field.name]) for field in fields(Record)))
        for row in read_records()
    }
