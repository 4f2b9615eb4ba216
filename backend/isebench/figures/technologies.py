"""The technology profiles that a server offers."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from isebench.figures.area import SHIPPED, load_area
from isebench.figures.energy_model import IHP, load_model, model_file, technologies_in
from isebench.figures.memory_energy import per_bit
from isebench.schema.errors import SetupError, SpecError
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.technology import DEFAULT_TECHNOLOGY, MacroCosts, Technology
from isebench.schema.values.names import pick

_NAMES = {IHP: "IHP SG13G2, 130 nm"}
_CLOCK_MARGIN, _CLOCK_STEP_MHZ = 0.97, 5
"""Mapping alone moves a path by some percent. With these, most chips meet the same clock."""
_FLASH_OVER_SRAM = 2
"""Assumed, for the energy of a bit that is read."""


def load_technologies(calibration_dir: Path | None) -> list[Technology]:
    """The default, two more that scale the same model, then each process that has a model."""
    scaled = _with_a_scale(calibration_dir)
    processes = technologies_in(calibration_dir)
    if taken := [each.id for each in scaled if each.id in processes]:
        raise SetupError(f"{calibration_dir} has a technology {taken[0]}, which is a built-in id.")
    return [*scaled, *(_process(name, calibration_dir) for name in processes)]


def _with_a_scale(folder: Path | None) -> list[Technology]:
    model, area = load_model(DEFAULT_CORE, folder), load_area(DEFAULT_CORE, folder)
    if area.longest_path_ns is None:
        raise SetupError(f"The area data of {DEFAULT_CORE} has no longest path.")
    core_only = DEFAULT_TECHNOLOGY.model_copy(
        update={
            "id": "core-only",
            "name": "Assumed core, without memory",
            "read_fj_per_bit": 0.0,
            "write_fj_per_bit": 0.0,
            "flash_fj_per_bit": 0.0,
            "cache_fj_per_bit": 0.0,
            "source": "The default with memory left out.",
        }
    )
    library = core_only.model_copy(
        update={
            "id": "library",
            "name": f"{model.provenance.library} as calibrated, without memory",
            "core_pj_per_cycle": round(model.reference_pj_per_cycle, 3),
            "clock_mhz": round(1000 / area.longest_path_ns, 1),
            "source": "The gate-level model without scaling, clocked at the base core's longest "
            "path. It leaves out glitches, wires and the clock tree.",
        }
    )
    return [DEFAULT_TECHNOLOGY, *map(_with_left_out, (core_only, library))]


def _process(name: str, folder: Path | None) -> Technology:
    model = load_model(DEFAULT_CORE, folder, name)
    if (process := model.process) is None:
        raise SetupError(f"The model of {name} is not one of `isebench calibrate --technology`.")
    macros = [MacroCosts.model_validate(each, from_attributes=True) for each in process.macros]
    read, write = (macros[-1].read_pj, macros[-1].write_pj) if macros else (0, 0)
    clock = math.floor(_CLOCK_MARGIN * process.clock_mhz / _CLOCK_STEP_MHZ) * _CLOCK_STEP_MHZ
    pattern = model_file(Path(), "*", name).name
    files = (path for each in (SHIPPED, folder) if each for path in sorted(each.glob(pattern)))
    memory = (
        f"RAM is banks of its {macros[-1].bytes:,}-byte macro, at {read:.1f} pJ a read and "
        f"{write:.1f} pJ a write. It has no flash macro, so that figure is an assumption, as are "
        if macros
        else "It has no macro, so memory is not priced. Assumed are "
    )
    factor = process.wire_load_by_area_factor or 1
    long_wires = (
        "the longer wires that the library expects in a block of this area, with which the core "
        f"would take {factor:.1f} times as much"
    )
    profile = Technology(
        id=name,
        name=_NAMES.get(name, f"{model.provenance.library} ({name})"),
        core_pj_per_cycle=round(model.reference_pj_per_cycle, 3),
        read_fj_per_bit=per_bit(read),
        write_fj_per_bit=per_bit(write),
        flash_fj_per_bit=float(f"{_FLASH_OVER_SRAM * per_bit(read):.1g}"),
        cache_fj_per_bit=per_bit(read),
        clock_mhz=clock or process.clock_mhz,
        battery_mwh=DEFAULT_TECHNOLOGY.battery_mwh,
        source=f"{process.credit.rstrip('.')}. {memory}the battery, the sleep power and the rate.",
        left_out=(
            *model.left_out,
            *[long_wires] * (factor > 1),
            "the bus to memory",
            "flash's leakage and line buffers",
            "a cache's tags",
        ),
        is_process=True,
        cores=tuple(dict.fromkeys(path.name.removesuffix(pattern[1:]) for path in files)),
        macros=tuple(macros),
    )
    return _with_left_out(profile)


def _with_left_out(profile: Technology) -> Technology:
    """Memory is among what a profile leaves out for as long as it is free."""
    prices = (profile.read_fj_per_bit, profile.write_fj_per_bit, profile.flash_fj_per_bit)
    others = tuple(each for each in profile.left_out if each != "memory")
    return profile.model_copy(update={"left_out": others if any(prices) else ("memory", *others)})


def choose_technology(
    profiles: Sequence[Technology],
    name: str | None,
    changes: Mapping[str, float],
    field: str = "technology",
) -> Technology:
    """The named profile, or else the default, with some of its figures changed."""
    by_id = {profile.id: profile for profile in profiles}
    chosen = by_id[pick(name or DEFAULT_TECHNOLOGY.id, by_id, field, "a technology")]
    if chosen.is_process and "core_pj_per_cycle" in changes:
        raise SpecError(
            "--core-pj-per-cycle" if field.startswith("--") else "core_pj_per_cycle",
            f"{chosen.id} prices the core from its own gates, and has no scale to set.",
        )
    title = f"{chosen.name}; {', '.join(changes)} changed" if changes else chosen.name
    update = {**changes, "name": title, "changed": tuple(changes)}
    return _with_left_out(chosen.model_copy(update=update))
