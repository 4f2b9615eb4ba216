"""Rewrites firmware/tests/recorded/, which the tests hold every cycle count to.

Arguments, such as `aes` or `sha2-cva6`, name the files to rewrite. By default, all. With
`--missing`, a run that is already recorded is kept as it is, and only the others are made.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterator

from isebench import resources
from isebench.catalog.catalog import Catalog
from isebench.catalog.combinations import covering, label, offered
from isebench.catalog.operations import Operation
from isebench.schema.result import Result
from isebench.schema.spec import DEFAULT_CORE, RunSpec
from isebench.settings import Settings
from isebench_worker.bench import Bench
from isebench_worker.commands.batch import exit_if_any_failed, run_here
from isebench_worker.runner.tools import toolchain

RECORDS = resources.ROOT / "firmware/tests/recorded"
_MOST_CYCLES = {DEFAULT_CORE: Settings.model_fields["max_cycles"].default, "cva6": 1_000_000}
_RIVALS = frozenset({"zba", "zbb", "xsha3"})
_SIZES = ("code_bytes", "static_bytes", "stack_bytes")
_COLUMNS = ("run", "cycles", "instructions", *_SIZES, "gcc")


def recorded_specs(catalog: Catalog) -> dict[str, list[RunSpec]]:
    """By the name of their file. Each register width is recorded on one core.

    CVA6 has only enough runs to cover each variant. So has an operation that is a form of another,
    and a set with Zba, Zbb or XSHA3, whose code is nearly that of another set.
    """
    by_file = defaultdict(list)
    for core, most in _MOST_CYCLES.items():
        specs = [s for s in offered(catalog, core) if _operation(s, catalog).least_cycles <= most]
        if core == DEFAULT_CORE:
            rivals = [s for s in specs if not _RIVALS.isdisjoint(s.extensions)]
            usual = [s for s in specs if _RIVALS.isdisjoint(s.extensions)]
            specs = [s for s in usual if not _operation(s, catalog).form_of]
            specs += _few([s for s in usual if _operation(s, catalog).form_of], catalog)
            specs += _few([s for s in rivals if _is_first_of_its_parts(s, catalog)], catalog)
        else:
            specs = _few(specs, catalog)
        for spec in specs:
            name = catalog.algorithms[spec.algorithm].folder.rpartition("/")[2]
            by_file[name if core == DEFAULT_CORE else f"{name}-{core}"].append(spec)
    return dict(by_file)


def _few(specs: list[RunSpec], catalog: Catalog) -> list[RunSpec]:
    return sorted(covering(specs, catalog, each_algorithm=False), key=label)


def _is_first_of_its_parts(spec: RunSpec, catalog: Catalog) -> bool:
    """Whether the operation is no form of another, and no earlier one has the same parts."""
    algorithm = catalog.algorithms[spec.algorithm]
    parts = algorithm.parts_for(spec.operation)
    first = next(name for name in algorithm.operations if algorithm.parts_for(name) == parts)
    return first == spec.operation and not _operation(spec, catalog).form_of


def _operation(spec: RunSpec, catalog: Catalog) -> Operation:
    return catalog.algorithms[spec.algorithm].operations[spec.operation]


def read_records() -> Iterator[dict[str, str]]:
    for path in sorted(RECORDS.glob("*.csv")):
        with path.open() as file:
            yield from csv.DictReader(file)


def gcc_version() -> str:
    return toolchain().compiler.split()[-1]


def main() -> None:
    bench = Bench.create()
    by_file = recorded_specs(bench.catalog)
    names = [name for name in sys.argv[1:] if name != "--missing"]
    if unknown := set(names) - by_file.keys():
        sys.exit(f"There is no {unknown.pop()}. Choose from: {', '.join(by_file)}.")
    rows = {row["run"]: row for row in read_records()} if "--missing" in sys.argv else {}
    for name in names or by_file:
        if missing := [spec for spec in by_file[name] if label(spec) not in rows]:
            runs = run_here(bench, missing)
            exit_if_any_failed(runs)
            rows |= {label(run.spec): _row(run.spec, run.result) for run in runs if run.result}
        with (RECORDS / f"{name}.csv").open("w") as file:
            writer = csv.DictWriter(file, _COLUMNS, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows[label(spec)] for spec in by_file[name])


def _row(spec: RunSpec, result: Result) -> dict[str, str]:
    sizes = (getattr(result.memory, name) for name in _SIZES)
    values = label(spec), result.cycles, result.instructions, *sizes, gcc_version()
    return dict(zip(_COLUMNS, map(str, values), strict=True))


if __name__ == "__main__":
    main()
