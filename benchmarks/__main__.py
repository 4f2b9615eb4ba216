"""Prints the benchmarks as a Markdown table. Name some to run only those."""

import os
import platform
import re
import sys
from pathlib import Path

from benchmarks import (
    advice,
    bounds,
    dashboard,
    first_start,
    keccak,
    memory_systems,
    playground,
    plugins,
    power,
    public_key,
    reading,
    service,
    simulator,
    studies,
    synthesis,
    throughput,
)
from isebench.cli.console import step
from isebench_worker.bench import Bench
from isebench_worker.commands.progress import build_simulators
from isebench_worker.runner.tools import toolchain

BENCHMARKS = {
    "simulator": simulator.measure,
    "memory-systems": memory_systems.measure,
    "keccak": keccak.measure,
    "first-start": first_start.measure,
    "service": service.measure,
    "throughput": throughput.measure,
    "advice": advice.measure,
    "reading": reading.measure,
    "bounds": bounds.measure,
    "plugins": plugins.measure,
    "playground": playground.measure,
    "synthesis": synthesis.measure,
    "power": power.measure,
    "studies": studies.measure,
    "public-key": public_key.measure,
    "dashboard": dashboard.measure,
}


def main(names: list[str]) -> None:
    if set(names) - BENCHMARKS.keys():
        sys.exit(f"usage: ./isebench benchmark [{' | '.join(BENCHMARKS)}]...")
    bench = Bench.create()
    build_simulators(bench, with_units=True)
    figures = []
    for name in names or BENCHMARKS:
        with step(f"Benchmarking the {name}"):
            figures += BENCHMARKS[name](bench)

    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    print(f"{os.cpu_count()} cores of {processor}, {toolchain().verilator}\n")
    print("| What | Measured | Target | Met |\n|---|---:|---:|---|")
    print("\n".join(figure.row() for figure in figures))


if __name__ == "__main__":
    main(sys.argv[1:])
