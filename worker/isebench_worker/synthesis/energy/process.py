"""Makes a technology's model: the core's fit with glitches, leakage, a clock and memory macros."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from isebench.catalog.requests.resolve import resolve
from isebench.figures.energy_model import EnergyModel, Macro, Process
from isebench.schema.values.digest import digest_of
from isebench_worker.build.simulator import Simulator
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.energy.calibrate import build_model
from isebench_worker.synthesis.energy.chip import Chip
from isebench_worker.synthesis.energy.fit import carried_costs, fit, points_of
from isebench_worker.synthesis.energy.gates import GateLevel
from isebench_worker.synthesis.energy.power import require_power_tables
from isebench_worker.synthesis.energy.programs import from_spec
from isebench_worker.synthesis.plan import CUT_AT, Selection
from isebench_worker.synthesis.yosys import core_design, map_to_cells

MEAN_ERROR_LIMIT, WORST_ERROR_LIMIT = 2.0, 5.0
"""In percent, over the held-out programs."""

_CREDITS = {"sg13g2_": "IHP's open PDK for SG13G2, copyright the IHP PDK Authors, under Apache-2.0"}
"""By the start of a library's name."""


def build_process_model(
    model: Simulator,
    library: Library,
    selection: Selection,
    chips: Sequence[Chip],
    technology: str,
    macros: Sequence[Macro],
    default: EnergyModel | None = None,
) -> EnergyModel:
    """`chips` were run `in_process`. `default` is what `default_model` gives."""
    catalog, core = model.catalog, model.core
    samples = [sample for chip in chips for sample in chip.samples]
    fitted = build_model(model, library, selection, samples, default)
    known = default.process if default else None
    carried = carried_costs(known.glitches if known else None, catalog)
    glitches = fit(samples, catalog, core, carried, glitches=True)
    points = points_of(samples, fitted.coefficients, glitches)
    errors = [point.error_with_glitches_percent for point in points if point.held_out]

    bare = next(chip for chip in chips if not chip.units)
    alone = {chip.units[0]: chip for chip in chips if len(chip.units) == 1}
    leakages: dict[str, float] = (
        {name: known.unit_leakage_uw[name] for name in carried} if known else {}
    )
    leakages |= {name: round(chip.leakage_uw - bare.leakage_uw, 4) for name, chip in alone.items()}

    netlist = map_to_cells(core_design(catalog, core, []), library, model.cache_dir)
    spec = resolve(selection.reference.model_copy(update={"core": core.id}), catalog)
    reference = from_spec(model, spec, held_out=True, cut_at=CUT_AT)
    gates = GateLevel(netlist, catalog, core, model.cache_dir, in_process=True)
    (spent,) = gates.measure([reference])
    parts = {str(part): pj for part, pj in spent.parts.items()}
    parts["glitches"] = spent.glitch_pj or 0.0

    area = netlist.gate_equivalents * library.nand2.area
    tables = [table for least, table in library.wire_loads_by_area if least <= area]
    factor = None
    if tables:
        rewired = replace(netlist, library=library.model_copy(update={"wire_load": tables[-1]}))
        other = GateLevel(rewired, catalog, core, model.cache_dir, in_process=True)
        factor = round(other.energy_pj(reference) / spent.pj, 2)

    credits = (text for start, text in _CREDITS.items() if library.name.startswith(start))
    process = Process(
        technology=technology,
        credit=next(credits, f"The Liberty files of {library.name}"),
        voltage=require_power_tables(library),
        wire_load=library.wire_load.name if library.wire_load else None,
        wire_load_by_area=tables[-1].name if tables else None,
        wire_load_by_area_factor=factor,
        clock_gate=library.integrated_gate.name if library.integrated_gate else None,
        clock_mhz=bare.clock_mhz,
        unit_clock_mhz={name: chip.clock_mhz for name, chip in alone.items()},
        leakage_uw=round(bare.leakage_uw, 4),
        unit_leakage_uw=leakages,
        glitches=glitches,
        mean_error_percent=round(fmean(errors), 2),
        worst_error_percent=round(max(errors), 2),
        clock_buffers=len(gates.circuit.clock_buffers),
        reference_parts={
            part: round(pj / reference.counts["cycles"], 3) for part, pj in parts.items()
        },
        macros=list(macros),
    )
    left_out = [
        "placement and routing, for which "
        + (
            "the library's default wire loads stand in"
            if library.wire_load
            else "nothing stands in"
        ),
        "buffers that balance the clock or mend hold times",
        "other voltages, temperatures and process corners",
        "pads and the supply's regulator",
    ]
    digest = digest_of(fitted.version, process.model_dump())
    return fitted.model_copy(
        update={
            "version": f"{library.name}-{digest[:8]}",
            "process": process,
            "points": points,
            "left_out": left_out,
        }
    )
