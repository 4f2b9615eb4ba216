"""Runs the calibration programs on the gates, and makes an energy model of the results."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import fmean

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.requests.resolve import resolve
from isebench.figures.calibration import activity_digest, digests
from isebench.figures.energy_model import (
    EnergyModel,
    ModelProvenance,
    is_fresh,
    load_model,
    technologies_in,
)
from isebench.schema.errors import SetupError
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.digest import digest_of
from isebench_worker.build.simulator import Simulator
from isebench_worker.runner.tools import toolchain
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.energy.chip import Chip, run_on_chip
from isebench_worker.synthesis.energy.fit import Sample, carried_costs, fit, points_of
from isebench_worker.synthesis.energy.programs import from_spec, programs_for
from isebench_worker.synthesis.plan import Selection
from isebench_worker.synthesis.yosys import flow

MEAN_ERROR_LIMIT, WORST_ERROR_LIMIT = 3.0, 8.0
"""In percent, over the held-out programs."""

_NO_WIRES = "Wires: a net's load is its pins alone, since nothing is placed or routed."
LEFT_OUT = [
    "Glitches: the simulation has no delays, so a net toggles at most once a cycle.",
    _NO_WIRES,
    "The clock tree: flip-flops' clock pins and the clock gates count, but no clock buffers.",
    "Leakage: an idle unit costs only the switching that it adds.",
    "Memory and its bus: the technology profile prices them by the bit.",
    "Silicon: the errors are against gate-level simulation, not against a measured chip.",
]


def measure_chip(
    model: Simulator,
    library: Library,
    selection: Selection,
    chip: Sequence[str],
    default: EnergyModel | None = None,
) -> list[Sample]:
    return run_chip(model, library, selection, chip, default).samples


def run_chip(
    model: Simulator,
    library: Library,
    selection: Selection,
    chip: Sequence[str],
    default: EnergyModel | None = None,
    in_process: bool = False,
) -> Chip:
    carried = carried_costs(default.coefficients if default else None, model.catalog)
    programs = list(programs_for(model, selection, chip, carried))
    return run_on_chip(model, library, chip, programs, in_process)


def default_model(
    catalog: Catalog, core: Core, library: Library, folder: Path, technology: str | None = None
) -> EnergyModel | None:
    """The default core's, from which any other takes its scale and its units' costs.

    It is the one in `folder`, or else the shipped one. None for the default core itself.
    """
    if core.id == DEFAULT_CORE:
        return None
    if technology and technology not in technologies_in(folder):
        raise SetupError(
            f"The energy model of {core.name} builds on that of {DEFAULT_CORE}, which {technology} "
            f"lacks. First calibrate {DEFAULT_CORE} with the same options."
        )
    default = load_model(DEFAULT_CORE, folder, technology)
    same_library = default.provenance.library_digest == library.digest
    if not (same_library and is_fresh(default, catalog)):
        raise SetupError(
            f"The energy model of {core.name} builds on that of {DEFAULT_CORE}, which is for "
            f"{'other RTL' if same_library else 'another library'}. First calibrate "
            f"{DEFAULT_CORE} with the same options."
        )
    return default


def build_model(
    model: Simulator,
    library: Library,
    selection: Selection,
    samples: Sequence[Sample],
    default: EnergyModel | None = None,
) -> EnergyModel:
    """`default` is what `default_model` gives."""
    catalog, core = model.catalog, model.core
    carried = carried_costs(default.coefficients if default else None, catalog)
    coefficients = fit(samples, catalog, core, carried)
    points = points_of(samples, coefficients)
    errors = [point.error_percent for point in points if point.held_out]
    if default:
        reference = default.reference_pj_per_cycle
    else:
        counts = from_spec(model, resolve(selection.reference, catalog)).counts
        reference = round(coefficients.energy_pj(counts, []) / counts["cycles"], 4)
    held_out = (f"{p.algorithm} {p.operation or ''}".strip() for p in selection.held_out)
    built_in, plugins = digests(catalog, core, coefficients.units)
    return EnergyModel(
        version=f"{library.name}-{digest_of(coefficients.model_dump(), reference)[:8]}",
        core=core.id,
        coefficients=coefficients,
        reference_pj_per_cycle=reference,
        mean_error_percent=round(fmean(errors), 2),
        worst_error_percent=round(max(errors), 2),
        left_out=[each for each in LEFT_OUT if not (library.wire_load and each == _NO_WIRES)],
        provenance=ModelProvenance(
            library=library.name,
            library_digest=library.digest,
            flow=flow(),
            tools=vars(toolchain())
            | {name: version(name) for name in ("pyosys", "scipy", core.model.package)},
            rtl_digest=built_in,
            plugin_digests=plugins,
            activity_digest=activity_digest(catalog, core),
            training_programs=[point.name for point in points if not point.held_out],
            held_out_algorithms=list(dict.fromkeys(held_out)),
            carried_units=list(carried),
            carried_from=default.version if default else None,
        ),
        points=points,
    )
