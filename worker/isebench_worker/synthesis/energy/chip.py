"""What the gates of one chip say: each program's energy, the leakage and the clock."""

from collections.abc import Sequence
from dataclasses import dataclass

from isebench.catalog.sources import Origin
from isebench_worker.build.simulator import Simulator
from isebench_worker.runner.quarantine import users_cache
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.energy.fit import Sample
from isebench_worker.synthesis.energy.gates import GateLevel
from isebench_worker.synthesis.energy.power import Activity
from isebench_worker.synthesis.energy.programs import Program
from isebench_worker.synthesis.yosys import core_design, map_to_cells


@dataclass(frozen=True)
class Chip:
    units: Sequence[str]
    samples: list[Sample]
    leakage_uw: float
    """With each pin as likely high as low, so that chips differ only by their cells."""
    clock_mhz: float


def run_on_chip(
    model: Simulator,
    library: Library,
    extensions: Sequence[str],
    programs: Sequence[Program],
    in_process: bool = False,
) -> Chip:
    catalog, core, cache_dir = model.catalog, model.core, model.cache_dir
    netlist = map_to_cells(core_design(catalog, core, extensions), library, cache_dir)
    units = catalog.hardware.units(extensions)
    is_users = any(unit.origin == Origin.USER for unit in units)
    runs_dir = users_cache(cache_dir) if is_users else cache_dir
    gates = GateLevel(netlist, catalog, core, cache_dir, in_process, runs_dir)
    ids = [unit.id for unit in units]
    samples = [
        Sample(
            name=program.name,
            extensions=program.extensions,
            units=ids,
            held_out=program.held_out,
            counts=program.counts,
            gate_pj=spent.pj,
            from_flash=bool(program.memory),
            cut=program.cut,
            glitch_pj=spent.glitch_pj,
        )
        for program, spent in zip(programs, gates.measure(programs), strict=True)
    ]
    (leakage,) = gates.tariff.leakage_uw(Activity.unknown(netlist.net_count))
    # Rounded down, so that the netlist meets it.
    clock_mhz = 10_000 // gates.timing.longest_path_ns / 10
    return Chip(ids, samples, float(leakage), clock_mhz)
