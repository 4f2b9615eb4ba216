"""The area and the longest path of a core, of each unit alone, and of the core with a set."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from isebench.domain.area import AreaData, AreaFigure, UnitArea, is_fresh, shipped_area
from isebench.domain.calibration import rtl_digest
from isebench.domain.catalog import Catalog
from isebench.domain.errors import SetupError
from isebench.domain.manifests import Core, Unit
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.timing import analyse
from isebench_worker.synthesis.yosys import (
    Design,
    core_design,
    flow,
    map_to_cells,
    run_yosys,
    unit_design,
)

_MAPPINGS = 4
_TRANSISTORS_IN_NAND2 = 4
_METHOD = (
    "Cell area over that of the library's smallest NAND2, before placement, with clocks gated and "
    "each clock gate counted as the smallest flip-flop. The base core is unedited, so added area "
    "includes the extension port. The longest path is from the Liberty delays, without wires, in a "
    f"netlist mapped for area. Noise is the range over {_MAPPINGS} mappings with the logic "
    "reordered, of the base core or of the core with every unit, whichever is wider; a set is "
    "flagged if it lengthens the path by more. Marshall's figure is "
    "Yosys's transistor count of the unit alone in simple CMOS gates, over 4."
)
# No algorithm uses both, but the papers give their area together.
_PAPER_SET = ["zkne", "zknh"]


def synthesize_set(
    catalog: Catalog,
    core: Core,
    extensions: Collection[str],
    cache_dir: Path,
    liberty: Path | None = None,
) -> AreaFigure:
    """Raises `RunError`. Each netlist is built once, and kept under a digest of its sources."""
    return Sizer(catalog, core, load_library(cache_dir, liberty), cache_dir).figure(extensions)


def usual_sets(catalog: Catalog) -> list[list[str]]:
    """The base core, each unit, the papers' set, and each set that an algorithm has code for."""
    algorithms = catalog.algorithms.values()
    sets = [s for a in algorithms for y in catalog.styles(a) for s in catalog.useful_sets(a, y)]
    sets += [[], *([unit] for unit in catalog.extensions), _PAPER_SET]
    distinct = {tuple(s) for s in sets if catalog.extensions.keys() >= set(s)}
    return [list(s) for s in sorted(distinct, key=lambda s: (len(s), s))]


@dataclass(frozen=True)
class _Size:
    ge: int
    ns: float


@dataclass(frozen=True)
class Sizer:
    catalog: Catalog
    core: Core
    library: Library
    cache_dir: Path
    trust_shipped: bool = True
    """Take the noise from the shipped data if that is for the same RTL, library and flow."""

    def figure(self, extensions: Collection[str]) -> AreaFigure:
        size = self._size(core_design(self.catalog, self.core, extensions))
        base = self._base
        return AreaFigure(
            extensions=sorted(set(extensions)),
            core_ge=base.ge,
            added_ge=size.ge - base.ge,
            added_percent=round(100 * (size.ge - base.ge) / base.ge, 2),
            longest_path_ns=size.ns,
            lengthens_critical_path=size.ns > base.ns and size.ns > base.ns + self.noise.ns,
            estimated=False,
        )

    def alone(self, unit: Unit) -> UnitArea:
        design = unit_design(self.catalog, unit)
        size = self._size(design)
        commands = [
            f"synth -flatten -top {design.top}",
            "abc -g cmos",
            "opt -fast",
            "tee -o out/stat.txt stat -tech cmos",
        ]
        text = (run_yosys(design, commands, self.cache_dir, {}) / "stat.txt").read_text()
        transistors = int(re.findall(r"transistors: +(\d+)", text)[-1])
        return UnitArea(
            ge=size.ge, longest_path_ns=size.ns, marshall_ge=transistors / _TRANSISTORS_IN_NAND2
        )

    def data(self, sets: Sequence[AreaFigure]) -> AreaData:
        units = self.catalog.every_unit
        return AreaData(
            core=self.core.id,
            source_digest=rtl_digest(self.catalog, self.core, units),
            library=self.library.name,
            library_digest=self.library.digest,
            flow=flow(),
            register_file=self.core.synthesis.register_file,
            method=_METHOD,
            core_ge=self._base.ge,
            longest_path_ns=self._base.ns,
            noise_ge=self.noise.ge,
            noise_ns=self.noise.ns,
            units={name: self.alone(unit) for name, unit in units.items()},
            sets=list(sets),
        )

    @cached_property
    def noise(self) -> _Size:
        if self.trust_shipped and (shipped := self._shipped()):
            return _Size(round(shipped.noise_ge), shipped.noise_ns)
        ge, ns = 0, 0.0
        for extensions in ([], list(self.catalog.extensions)):
            design = core_design(self.catalog, self.core, extensions)
            sizes = [self._size(design, shuffle) for shuffle in range(_MAPPINGS)]
            areas, paths = [size.ge for size in sizes], [size.ns for size in sizes]
            ge, ns = max(ge, max(areas) - min(areas)), max(ns, max(paths) - min(paths))
        return _Size(ge, round(ns, 2))

    def _shipped(self) -> AreaData | None:
        try:
            data = shipped_area(self.core.id)
        except SetupError:
            return None
        same = (data.library_digest, data.flow) == (self.library.digest, flow())
        return data if same and is_fresh(data, self.catalog) else None

    @cached_property
    def _base(self) -> _Size:
        return self._size(core_design(self.catalog, self.core, []))

    def _size(self, design: Design, shuffle: int = 0) -> _Size:
        netlist = map_to_cells(design, self.library, self.cache_dir, shuffle)
        return _Size(round(netlist.gate_equivalents), round(analyse(netlist).longest_path_ns, 2))
