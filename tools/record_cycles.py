"""Rewrites firmware/tests/recorded.csv, which the tests hold every cycle count to."""

import csv
from collections.abc import Iterator

from isebench import resources
from isebench.domain.catalog import Catalog
from isebench.domain.combinations import label, offered
from isebench.domain.payload import NAMED_PAYLOADS
from isebench.domain.spec import RunSpec
from isebench_worker.cli.batch import exit_if_any_failed, run_here
from isebench_worker.pipeline.bench import Bench
from isebench_worker.pipeline.tools import toolchain

RECORD = resources.ROOT / "firmware/tests/recorded.csv"


def recorded_specs(catalog: Catalog) -> Iterator[RunSpec]:
    for spec in offered(catalog):
        for payload in NAMED_PAYLOADS if spec.payload else [None]:
            yield spec.model_copy(update={"payload": payload})


def gcc_version() -> str:
    return toolchain().compiler.split()[-1]


def main() -> None:
    bench = Bench.create()
    runs = run_here(bench, list(recorded_specs(bench.catalog)))
    exit_if_any_failed(runs)
    with RECORD.open("w") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["run", "cycles", "code_bytes", "static_bytes", "stack_bytes", "gcc"])
        for run in runs:
            if result := run.result:
                sizes = dict(result.memory).values()
                writer.writerow([label(run.spec), result.cycles, *sizes, gcc_version()])


if __name__ == "__main__":
    main()
