"""The figures that a study can show of a run, and those that it defines from them."""

import math
from collections.abc import Collection, Mapping
from functools import cache

from pydantic import Field

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.base import Manifest
from isebench.figures.area import AreaData, area_of
from isebench.figures.energy import reprice
from isebench.figures.energy_model import IHP
from isebench.figures.technologies import choose_technology, load_technologies
from isebench.schema.result import Result
from isebench.schema.technology import Technology

Areas = Mapping[str, AreaData]
"""By core, where the data is for today's RTL."""

LABELS = {
    "code_bytes": "Code, bytes",
    "static_bytes": "Static data, bytes",
    "stack_bytes": "Stack, bytes",
    "cold_cycles": "Cycles with cold caches",
    "speedup": "Speed-up over software",
    "energy_nj": "Modelled energy, nJ",
    "core_nj": "Core, nJ",
    "fetch_nj": "Fetch, nJ",
    "data_nj": "Data, nJ",
    "core_gain": "Gain in the core's energy, OSU",
    "ihp_core_gain": "Gain in the core's energy, IHP",
    "energy_gain": "Gain in total energy, default profile",
    "ihp_energy_gain": "Gain in total energy, ihp-130",
    "core_gain_shift": "Shift of the core's gain from OSU to IHP, %",
    "library_gain_shift": "Shift of the core's gain without glitches, %",
    "energy_gain_shift": "Shift of the total's gain from the default profile to ihp-130, %",
    "area_ge": "Added area, GE",
    "unit_area_ge": "Unit area, GE",
    "relative_area": "Area over the base core's",
}
"""Beside the core's counters, the tallies and the shares, which are named as they are."""


class Metric(Manifest):
    """A figure of a study's own: a weighted sum of others, times further ones."""

    label: str
    sum: dict[str, float] = Field(description="A counter that a run lacks counts as 0.")
    times: list[str] = Field([])
    normalised: bool = Field(False, description="Over the largest of the operation and style.")

    def of(self, figures: Mapping[str, float]) -> float | None:
        if not all(name in figures for name in (next(iter(self.sum)), *self.times)):
            return None
        total = sum(weight * figures.get(name, 0) for name, weight in self.sum.items())
        return total * math.prod(figures[name] for name in self.times)


def label_of(name: str) -> str:
    if name.startswith("share."):
        return f"{name.removeprefix('share.').capitalize()}, %"
    return LABELS.get(name) or name.replace("_", " ").capitalize()


def figures_of(result: Result, software: Result | None) -> dict[str, float]:
    energy = result.energy
    figures: dict[str, float | None] = {
        **result.counters,
        **result.tallies,
        **dict(result.memory),
        **{f"share.{name}": 100 * own / result.cycles for name, own in result.shares.items()},
        "cold_cycles": result.cold_cycles,
        "area_ge": result.area.added_ge,
        "speedup": software.cycles / result.cycles if software else None,
    }
    if software:
        figures |= _gains_in_two_libraries(result, software)
    if energy.total_pj and energy.core_pj:
        figures |= {"energy_nj": energy.total_pj / 1000, "core_nj": energy.core_pj / 1000}
        figures |= {"fetch_nj": energy.fetch_pj / 1000, "data_nj": energy.data_pj / 1000}
    return {name: value for name, value in figures.items() if value is not None}


def _gains_in_two_libraries(result: Result, software: Result) -> dict[str, float]:
    own, theirs = _energies(result), _energies(software)
    gains = {name: base / pj for name, pj in own.items() if pj and (base := theirs.get(name))}
    shifts = {
        "core_gain_shift": ("ihp_core_gain", "core_gain"),
        "library_gain_shift": ("ihp_settled_gain", "core_gain"),
        "energy_gain_shift": ("ihp_energy_gain", "energy_gain"),
    }
    return gains | {
        name: 100 * (gains[new] / gains[old] - 1)
        for name, (new, old) in shifts.items()
        if new in gains and old in gains
    }


def _energies(result: Result) -> dict[str, float | None]:
    """By the name of the gain that each gives."""
    found = {"core_gain": result.energy.core_pj, "energy_gain": result.energy.total_pj}
    if core := result.processes.get(IHP):
        found["ihp_core_gain"] = core.core_pj
        found["ihp_settled_gain"] = core.core_pj - core.glitch_pj
        found["ihp_energy_gain"] = reprice(result, _ihp()).total_pj
    return found


@cache
def _ihp() -> Technology:
    return choose_technology(load_technologies(None), IHP, {})


def hardware_figures(
    core: str, extensions: Collection[str], catalog: Catalog, areas: Areas
) -> dict[str, float]:
    """Those named `unit` and `encrypt_only` are of the units alone, by Marshall's method."""
    if (data := areas.get(core)) is None:
        return {}
    figures: dict[str, float | None] = {"core_ge": data.core_ge}
    if (figure := area_of(data, extensions)) and figure.core_ge:
        figures["relative_area"] = 1 + figure.added_ge / figure.core_ge
        figures["added_ge"] = None if figure.estimated else figure.added_ge
    ids = [unit.id for unit in catalog.on(core).hardware.units(extensions)]
    if ids and data.units.keys() >= set(ids):
        units = [data.units[name] for name in ids]
        figures["unit_area_ge"] = sum(unit.marshall_ge for unit in units)
        if len(units) == 1:
            figures["unit_depth_gates"] = units[0].depth_gates
            figures["encrypt_only_area_ge"] = units[0].encrypt_only_ge
    return {name: value for name, value in figures.items() if value is not None}
