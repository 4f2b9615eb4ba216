"""One unit's area on a new library, beside the release; and a plug-in's calibrated energy."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.release import CHECKOUT, release
from benchmarks.scratch import scratch
from isebench_worker.bench import Bench
from isebench_worker.plugins.scaffold import scaffold
from isebench_worker.synthesis.library import default_liberty
from tools.servers import ISEBENCH

IHP = CHECKOUT.parent / "shared/data/liberty/sg13g2_stdcell_typ_1p20V_25C.lib"


def measure(bench: Bench) -> list[Figure]:
    return [*on_a_new_library(bench), *of_a_plugin(bench)]


def on_a_new_library(bench: Bench) -> list[Figure]:
    """Each side starts with an empty cache. Without IHP's file, OSU's with a comment is new."""
    with tempfile.TemporaryDirectory() as folder:
        if not (liberty := IHP).exists():
            liberty = Path(folder, "cells.lib")
            liberty.write_bytes(default_liberty(bench.settings.cache_dir).read_bytes() + b"/**/\n")
            print(f"{IHP.name} is absent, so OSU's cells stand in.", file=sys.stderr)
        arguments = ["area", "zkne", "--liberty", str(liberty), "--jobs", "1"]
        today, released = (
            _cpu_seconds([*command, *arguments], {"ISEBENCH_CACHE_DIR": f"{folder}/{name}"})
            for name, command in (("today", ISEBENCH), ("release", release().command))
        )
    name = "One unit's area on a new library"
    return [
        Figure(f"{name}: CPU time", today, "s"),
        Figure(f"{name}: the release's CPU time", released, "s"),
        Figure(f"{name}: share of the release's CPU time", today / released, "", at_most=0.2),
    ]


def of_a_plugin(bench: Bench) -> list[Figure]:
    """The synthesis lane's job for a user's unit, in the sandbox, with no netlist in the cache."""
    with scratch(bench) as (data, environment):
        _, folder = scaffold("extension", "xmine", data / "plugins", bench.catalog)
        environment |= {
            "ISEBENCH_DATA_DIR": str(data),
            "ISEBENCH_LIBERTY": str(default_liberty(bench.settings.cache_dir)),
        }
        command = [*ISEBENCH, "calibrate-unit", "xmine", "--sources", str(folder)]
        first = _cpu_seconds(command, environment)
        with (folder / "ise_xmine.sv").open("a") as unit:
            unit.write("// A comment.\n")
        again = _cpu_seconds(command, environment)
    name = "Calibrated energy of a user's unit"
    return [
        Figure(f"{name}: CPU time", first, "s", at_most=120),
        Figure(f"{name}, asked for again after a comment: CPU time", again, "s"),
    ]


def _cpu_seconds(command: Sequence[str], environment: dict[str, str]) -> float:
    start = sum(os.times()[2:4])
    subprocess.run(command, env=os.environ | environment, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - start
