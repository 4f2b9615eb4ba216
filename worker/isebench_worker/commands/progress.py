"""Builds what a command needs before it starts, and shows how far it has come."""

import os
from collections.abc import Iterable
from pathlib import Path

from isebench.cli.console import messages, step
from isebench.cli.options import catalog_with
from isebench.schema.spec import DEFAULT_CORE
from isebench_worker.bench import Bench
from isebench_worker.build.simulator import Simulator
from isebench_worker.build.units import UnitLibrary, precompiled


def build_simulators(bench: Bench, with_units: bool = False, cores: Iterable[str] = ()) -> None:
    """Those of `cores`, or else the default core's. Units may wait for their first run."""
    for model in [bench.models[core] for core in cores] or everyday_simulators(bench):
        if not model.is_built():
            with step(f"Building the {model.core.name} simulator (only once)"):
                model.executable()
            if not model.is_optimised():
                messages.print(
                    "That is a quick build. `isebench build` or `up` makes one that simulates "
                    "faster, with the same results."
                )
        if with_units and (missing := missing_units(model)):
            from concurrent.futures import ThreadPoolExecutor

            with (
                step(f"Building {len(missing)} units (only once)"),
                ThreadPoolExecutor(os.cpu_count()) as pool,
            ):
                list(pool.map(UnitLibrary.path, missing))
    if with_units:
        precompiled(bench.settings.cache_dir)


def everyday_simulators(bench: Bench) -> list[Simulator]:
    """Those that are worth building before a run asks for them."""
    return [bench.models[DEFAULT_CORE]]


def missing_units(model: Simulator) -> list[UnitLibrary]:
    """A plug-in's unit is built by its first run, which is also where a fault belongs."""
    units = model.catalog.hardware.every_unit.values()
    shipped = (model.every_library[unit.id] for unit in units if not unit.is_plugin)
    return [library for library in shipped if not library.is_built()]


def bench_with(plugins: Path | None) -> Bench:
    return Bench.create(catalog=catalog_with(plugins), quick_start=True)
