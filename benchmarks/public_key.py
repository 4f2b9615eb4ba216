"""The `fast` public-key code against its targets, in Ibex's cycles, and its units' area."""

from statistics import median

from benchmarks.figure import Figure
from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import DEFAULT_CORE, RunRequest
from isebench_worker.bench import Bench
from isebench_worker.commands.batch import exit_if_any_failed, run_here
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.timing import analyse
from isebench_worker.synthesis.yosys import core_design, map_to_cells

SEEDS = range(15)
# In millions of cycles, by algorithm, operation and extensions.
TARGETS = {
    ("ml-dsa-44", "keygen", ""): 2.0,
    ("ml-dsa-44", "verify", ""): 2.1,
    ("ml-dsa-65", "keygen", ""): 3.5,
    ("ml-dsa-65", "verify", ""): 3.5,
    ("ecdsa-p256", "verify", ""): 4.0,
    ("x25519", "agree", ""): 2.7,
    ("slh-dsa-sha2-128s", "verify", ""): 9.0,
    ("ml-kem-768", "keygen", "xkeccak+xkyber"): 0.15,
    ("ml-kem-768", "encaps", "xkeccak+xkyber"): 0.17,
    ("ml-kem-768", "decaps", "xkeccak+xkyber"): 0.23,
    ("ml-dsa-44", "keygen", "xkeccak+xmldsa"): 0.3,
    ("ml-dsa-44", "verify", "xkeccak+xmldsa"): 0.4,
    ("ecdsa-p256", "verify", "xbignum"): 2.0,
    ("x25519", "agree", "xbignum"): 1.3,
}
# In thousands of added gate equivalents, by set.
AREAS = {"xkeccak+xkyber+xmldsa": 26, "xbignum": 6}


def _cycles(bench: Bench, algorithm: str, operation: str, joined: str, target: float) -> Figure:
    catalog, extensions = bench.catalog, joined.split("+") if joined else []
    request = RunRequest(
        algorithm=algorithm, operation=operation, implementation="fast", extensions=extensions
    )
    spec = resolve(request, catalog)
    runs = run_here(bench, [spec.model_copy(update={"seed": seed}) for seed in SEEDS])
    exit_if_any_failed(runs)
    cycles = median(run.result.cycles for run in runs if run.result)
    name = f"{catalog.algorithms[algorithm].name} {operation}"
    name += f" with {catalog.set_name(extensions)}" if extensions else ""
    return Figure(f"{name}, median of {len(runs)} seeds", cycles / 1e6, "Mcycles", at_most=target)


def _hardware(bench: Bench, units: list[str], target: float) -> list[Figure]:
    catalog, cache_dir = bench.catalog, bench.settings.cache_dir
    core, library = catalog.cores[DEFAULT_CORE], load_library(cache_dir)
    base, chip = (
        map_to_cells(core_design(catalog, core, extensions), library, cache_dir)
        for extensions in ([], units)
    )
    name = catalog.set_name(units)
    added = chip.gate_equivalents - base.gate_equivalents
    longer = analyse(chip).longest_path_ns - analyse(base).longest_path_ns
    return [
        Figure(f"{name}: added area", added / 1000, "kGE", at_most=target),
        Figure(f"{name}: change in the longest path", longer, "ns"),
    ]


def measure(bench: Bench) -> list[Figure]:
    figures = [_cycles(bench, *run, target) for run, target in TARGETS.items()]
    for units, target in AREAS.items():
        figures += _hardware(bench, units.split("+"), target)
    return figures
