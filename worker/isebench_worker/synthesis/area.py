"""The area and the longest path of a core, of each unit alone, and of the core with a set."""

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from pathlib import Path

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench.figures.area import AreaData, AreaFigure, UnitArea, is_fresh, shipped_area
from isebench.figures.calibration import digests
from isebench.schema.errors import SetupError
from isebench.schema.spec import DEFAULT_CORE
from isebench_worker.runner.limits import TOOL_LIMITS, current_cancellation, limited
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.counting import count_gates, datapath_design, encrypt_only_design
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.plan import read_selection, usual_sets
from isebench_worker.synthesis.ports import with_ports
from isebench_worker.synthesis.timing import analyse
from isebench_worker.synthesis.yosys import Design, core_design, flow, map_in_one_pass, unit_design

__all__ = ["Sizer", "synthesize_set", "unit_alone", "usual_sets"]

_MAPPINGS, _MAPPINGS_OF_OTHER_CORES = 4, 2
_OF_CELLS = (
    "Cell area over that of the library's smallest NAND2, before placement, with clocks gated and "
    "each clock gate counted as the smallest flip-flop. The longest path is from the Liberty "
    "delays, without wires, in a netlist mapped for area."
)
_OF_A_CORE = "The base core is unedited, so added area includes the extension port."
_OF_NOISE = (
    "Noise is the range over {mappings} mappings with the logic reordered, of the base core or of "
    "the core with the set of most extensions, whichever is wider. For the path, it also covers "
    "the core with each listed unit that is under a third as deep as the core. A set is flagged if "
    "it lengthens the path by more, and does so again with its logic reordered."
)
_WITHOUT_NOISE = (
    "How far mapping alone moves these figures is not known, so no set is flagged. "
    "`isebench area --noise` finds it."
)
_WITHOUT_A_CORE = (
    "This core is not synthesized, so a set's area is the sum of its units alone, without the "
    "core's port for them."
)
_OF_COUNTS = (
    "Marshall's figure is Yosys's transistor count of the unit alone in simple CMOS gates, over 4, "
    "and the depth is the number of those gates on its longest path. The datapath is the same "
    "count without the decoder and operand isolation."
)


def synthesize_set(
    catalog: Catalog,
    core: Core,
    extensions: Collection[str],
    cache_dir: Path,
    liberty: Path | None = None,
    beside: AreaData | None = None,
) -> AreaFigure:
    """Raises `RunError`. Each chip is mapped once, and kept under its elaborated design."""
    library = load_library(cache_dir, liberty)
    return Sizer(catalog, core, library, cache_dir, beside=beside).figure(extensions)


def unit_alone(
    catalog: PlatformCatalog, unit: Unit, cache_dir: Path, library: Library | None = None
) -> UnitArea:
    """Takes seconds, and needs no shipped data. Raises `RunError`. The results are cached."""
    design = unit_design(catalog, unit)
    size = _size(design, library or load_library(cache_dir), cache_dir)
    count = count_gates(design, cache_dir)
    encrypting, datapath = encrypt_only_design(catalog, unit), datapath_design(catalog, unit)
    return UnitArea(
        ge=size.ge,
        longest_path_ns=size.ns,
        marshall_ge=count.ge,
        depth_gates=count.depth,
        encrypt_only_ge=count_gates(encrypting, cache_dir).ge if encrypting else None,
        datapath_ge=count_gates(datapath, cache_dir).ge if datapath else None,
        reads_third=unit.reads_third,
        writes_pair=unit.writes_pair,
    )


@dataclass(frozen=True)
class _Size:
    ge: int
    ns: float


def _size(design: Design, library: Library, cache_dir: Path, shuffle: int = 0) -> _Size:
    netlist = map_in_one_pass(design, library, cache_dir, shuffle)
    return _Size(round(netlist.gate_equivalents), round(analyse(netlist).longest_path_ns, 2))


@dataclass(frozen=True)
class Sizer:
    catalog: Catalog
    core: Core
    library: Library
    cache_dir: Path
    trust_shipped: bool = True
    """Let `noise` come from the shipped data if that is for the same RTL, library and flow."""
    jobs: int = 1
    """How many syntheses may run at once."""
    find_noise: bool = False
    """Map the core again in several orders. Without any noise, no set is flagged or cleared."""
    beside: AreaData | None = None
    """The data that the figures are to join. Its noise is taken in place of the shipped one."""

    @property
    def units(self) -> dict[str, Unit]:
        return self.catalog.on(self.core.id).hardware.every_unit

    def figure(self, extensions: Collection[str]) -> AreaFigure:
        size, base = self._core_size(extensions), self._base
        return AreaFigure(
            extensions=sorted(set(extensions)),
            core_ge=base.ge,
            added_ge=size.ge - base.ge,
            added_percent=round(100 * (size.ge - base.ge) / base.ge, 2),
            longest_path_ns=size.ns,
            lengthens_critical_path=self._lengthens(extensions, size),
            estimated=False,
        )

    def _lengthens(self, extensions: Collection[str], size: _Size) -> bool | None:
        """Now and then one mapping has a path far beyond the noise, so another must confirm it."""
        if size.ns <= self._base.ns:
            return False
        if (noise := self.known_noise) is None:
            return None
        longest = self._base.ns + noise.ns
        return size.ns > longest and self._core_size(extensions, shuffle=1).ns > longest

    def alone(self, unit: Unit) -> UnitArea:
        return unit_alone(self.catalog.on(self.core.id), unit, self.cache_dir, self.library)

    def data(
        self, sets: Sequence[AreaFigure], units: Mapping[str, UnitArea] | None = None
    ) -> AreaData:
        """Without `units`, it sizes all of the core's."""
        if units is None:
            units = {name: self.alone(unit) for name, unit in self.units.items()}
        synthesis, catalog = self.core.synthesis, self.catalog.on(self.core.id)
        pairs = combinations(sorted(catalog.extensions), 2)
        built_in, plugins = digests(catalog, self.core, units)
        noise = self.known_noise if synthesis else None
        of_noise = _OF_NOISE.format(mappings=self._mappings) if noise else _WITHOUT_NOISE
        of_a_core = f"{_OF_A_CORE} {of_noise}"
        method = [_OF_CELLS, of_a_core if synthesis else _WITHOUT_A_CORE, _OF_COUNTS]
        data = AreaData(
            core=self.core.id,
            source_digest=built_in,
            plugin_digests=plugins,
            library=self.library.name,
            library_digest=self.library.digest,
            flow=flow(),
            register_file=synthesis.register_file if synthesis else None,
            method=" ".join(method),
            notes=read_selection().notes.get(self.core.xlen, []),
            core_ge=self._base.ge if synthesis else None,
            longest_path_ns=self._base.ns if synthesis else None,
            noise_ge=noise and noise.ge,
            noise_ns=noise and noise.ns,
            units=dict(units),
            conflicts={
                "+".join(pair): why for pair in pairs if (why := catalog.hardware.conflict(pair))
            },
            sets=list(sets),
        )
        return with_ports(data)

    @property
    def _mappings(self) -> int:
        return _MAPPINGS if self.core.id == DEFAULT_CORE else _MAPPINGS_OF_OTHER_CORES

    @cached_property
    def known_noise(self) -> _Size | None:
        return self.noise if self.find_noise else self._recorded_noise()

    @cached_property
    def noise(self) -> _Size:
        if self.trust_shipped and not self.find_noise and (recorded := self._recorded_noise()):
            return recorded
        # A pool's threads do not inherit this one's cancellation.
        cancellable = limited(TOOL_LIMITS, current_cancellation())
        ge, ns = 0, 0.0
        usual = usual_sets(self.catalog.on(self.core.id))
        for extensions in ([], max(usual, key=len)):
            with ThreadPoolExecutor(self.jobs) as pool:
                size = cancellable(partial(self._core_size, extensions))
                sizes = list(pool.map(size, range(self._mappings)))
            areas, paths = [each.ge for each in sizes], [each.ns for each in sizes]
            ge, ns = max(ge, max(areas) - min(areas)), max(ns, max(paths) - min(paths))
        # The path moves in only some mappings, which so few may miss. A shallow unit cannot be on
        # it, so the core with one is a further mapping of the same path.
        units = [unit for unit in self.units.values() if unit.extensions in usual]
        with ThreadPoolExecutor(self.jobs) as pool:
            moves = list(pool.map(cancellable(self._path_moved_by_shallow), units))
        return _Size(ge, round(max([ns, *moves]), 2))

    def _path_moved_by_shallow(self, unit: Unit) -> float:
        """0 for a unit that is not shallow."""
        design = unit_design(self.catalog.on(self.core.id), unit)
        if _size(design, self.library, self.cache_dir).ns > self._base.ns / 3:
            return 0
        return abs(self._core_size(unit.extensions).ns - self._base.ns)

    def _recorded_noise(self) -> _Size | None:
        try:
            data = self.beside or shipped_area(self.core.id)
        except SetupError:
            return None
        same = (data.library_digest, data.flow) == (self.library.digest, flow())
        if data.noise_ge is None or data.noise_ns is None:
            return None
        fresh = same and is_fresh(data, self.catalog)
        return _Size(round(data.noise_ge), data.noise_ns) if fresh else None

    @cached_property
    def _base(self) -> _Size:
        return self._core_size([])

    def _core_size(self, extensions: Collection[str], shuffle: int = 0) -> _Size:
        design = core_design(self.catalog, self.core, extensions)
        return _size(design, self.library, self.cache_dir, shuffle)
