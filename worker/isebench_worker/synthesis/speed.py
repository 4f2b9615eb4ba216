"""Maps a core with its units for speed, for its area and its highest clock.

Mapped flat, the same logic ranges over more area than most units have. So the core's blocks, the
rest of it, the port and each unit are mapped apart, and two chips differ only by their units.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench.figures.calibration import rtl_digest
from isebench.figures.energy_model import Macro
from isebench.figures.speed import SpeedData, SpeedFigure, Sram, UnitSpeed, speed_of
from isebench.memo import package_version
from isebench.schema.values.digest import digest_of
from isebench_worker.synthesis.buffering import MAX_FANOUT, best_buffer, buffered
from isebench_worker.synthesis.cells import Library
from isebench_worker.synthesis.netlist import read_netlist
from isebench_worker.synthesis.parts import join
from isebench_worker.synthesis.timing import analyse
from isebench_worker.synthesis.yosys import core_design, map_part, parts_of

MARGIN = 0.02
"""By so much a unit must lengthen the longest path to be flagged."""
_PORT = "ise_units"
_SYNTH = (
    "synth -flatten -noabc -run :fine",
    "opt -fast -full",
    "memory_map",
    "opt -full",
    "techmap -map +/choices/sklansky.v -map +/techmap.v",
    "opt -fast",
)
_SIZING = "topo; buffer -p -c; upsize -c; dnsize -c"
_SMALL = "strash; &get -n; &st; &dch; &nf; &put"
_QUICK = "strash; dch; map -G 250"
# The longest path crosses the logic between the blocks several times, so none of it may be relaxed.
_NO_RECOVERY = "strash; dch; map -r -G 250"
_LOAD_IN_GATES = 5
_PROCESSES = {
    "7677a8918689f452e80405ad16a83e744709342574f2aedcc507c2758986b396": (
        "IHP SG13G2",
        "Derived from the standard cells and SRAM macros of IHP's open 130 nm PDK, at 1.2 V and "
        "25 °C. Copyright the IHP PDK Authors, under the Apache License 2.0.",
    )
}
"""The name and the credit of each library that shipped figures come from, by its digest."""
_METHOD = (
    "Cell area before placement, and the clock that the longest path meets at the library's "
    "corner, with {wires} and an ideal clock. The memories' access time is not on that path. The "
    "core's blocks and each unit are mapped for speed on their own, so that two chips differ only "
    "by their units and the port. A unit on the longest path is mapped again with more area. It "
    "lowers the clock if the path is then over {margin:.0%} longer than that of the base core, and "
    "than that of the same chip without the units' own paths."
)
_OF_ESTIMATES = (
    " Any other set is estimated as its units and the widest port that one of them needs, at the "
    "lowest of their clocks. On the {count} listed sets of several units, that is off by at most "
    "{um2:,.0f} µm² and {percent:.1f}% of the clock."
)


def flow() -> str:
    return (
        f"Yosys (pyosys {package_version('pyosys')}): synth with Sklansky adders; clockgate; "
        f"dfflibmap; abc ({_QUICK}) for the blocks, without area recovery between them, and "
        f"({_SMALL}) for a unit that is quick enough so; then {_SIZING}; then buffers to a fan-out "
        f"of {MAX_FANOUT}"
    )


class _Size(NamedTuple):
    um2: float
    ns: float


class _Chip(NamedTuple):
    whole: _Size
    port_only: _Size
    """Without the units and the logic that merges their outputs."""


@dataclass(frozen=True)
class SpeedSizer:
    catalog: Catalog
    core: Core
    library: Library
    cache_dir: Path
    _sizes: dict[str, _Size] = field(default_factory=dict, init=False)
    _chips: dict[str, _Chip] = field(default_factory=dict, init=False)

    def figure(self, extensions: Collection[str]) -> SpeedFigure:
        """Raises `RunError`."""
        units = self.catalog.on(self.core.id).hardware.units(extensions)
        chip = self._chip(extensions, {unit.module: self._script(unit) for unit in units})
        return SpeedFigure(
            extensions=sorted(set(extensions)),
            added_um2=round(chip.whole.um2 - self._base.um2),
            max_clock_mhz=round(1000 / chip.whole.ns, 1),
            lowers_clock=chip.whole.ns > (1 + MARGIN) * max(chip.port_only.ns, self._base.ns),
        )

    def unit(self, unit: Unit) -> UnitSpeed:
        chip = self._chip(unit.extensions, {unit.module: self._script(unit)})
        return UnitSpeed(
            um2=round(chip.whole.um2 - chip.port_only.um2),
            digest=rtl_digest(self.catalog, self.core, [unit.id]),
        )

    def data(self, sets: Sequence[SpeedFigure], macros: Sequence[Macro] = ()) -> SpeedData:
        """`sets` starts with the base core, and has each unit of a set alone too."""
        library, every_unit = self.library, self.catalog.on(self.core.id).hardware.every_unit
        listed = {"+".join(figure.extensions) for figure in sets}
        largest = max(macros, key=lambda macro: macro.bytes, default=None)
        wires = "the library's default wire loads" if library.wire_load else "no wires"
        process, credit = _PROCESSES.get(library.digest, (library.name, ""))
        data = SpeedData(
            core=self.core.id,
            source_digest=rtl_digest(self.catalog, self.core, []),
            process=process,
            credit=credit,
            library=library.name,
            library_digest=library.digest,
            flow=flow(),
            method=_METHOD.format(wires=wires, margin=MARGIN),
            nand2_um2=library.nand2.area,
            core_um2=round(self._base.um2),
            max_clock_mhz=round(1000 / self._base.ns, 1),
            sram=largest and Sram.model_validate(largest.model_dump()),
            units={name: self.unit(unit) for name, unit in every_unit.items() if name in listed},
            sets=list(sets),
        )
        return data.model_copy(update={"method": data.method + _error_of_estimates(data)})

    @property
    def _base(self) -> _Size:
        return self._chip([], {}).whole

    def _script(self, unit: Unit) -> str:
        small = self._chip(unit.extensions, {unit.module: _SMALL})
        if small.whole.ns <= (1 + MARGIN / 2) * small.port_only.ns:
            return _SMALL
        quick = self._chip(unit.extensions, {unit.module: _QUICK})
        return _QUICK if quick.whole.ns < small.whole.ns else _SMALL

    def _chip(self, extensions: Collection[str], scripts: Mapping[str, str]) -> _Chip:
        """`scripts` has that of each unit, by its module."""
        if (key := digest_of(sorted(extensions), scripts)) not in self._chips:
            self._chips[key] = self._mapped(extensions, scripts)
        return self._chips[key]

    def _mapped(self, extensions: Collection[str], scripts: Mapping[str, str]) -> _Chip:
        design = core_design(self.catalog, self.core, extensions)
        of_blocks = dict.fromkeys(design.blocks, _QUICK) | dict(scripts)
        design = replace(design, blocks=[*of_blocks, _PORT])
        blifs = {}
        for part in parts_of(design, self.cache_dir):
            script = f"{of_blocks.get(part.module, _NO_RECOVERY)}; {_SIZING}"
            blifs[part.name] = map_part(
                part, self.library, self.cache_dir, script, _SYNTH, self._constraints
            )
        emptied = {name: "" for name in blifs if name.startswith(f"{_PORT}$")}
        return _Chip(*(self._size(join(each, design.top)) for each in (blifs, blifs | emptied)))

    def _size(self, blif: str) -> _Size:
        if (key := digest_of(blif.encode())) not in self._sizes:
            netlist = buffered(read_netlist(blif, self.library))
            um2 = netlist.gate_equivalents * self.library.nand2.area
            self._sizes[key] = _Size(um2, analyse(netlist).longest_path_ns)
        return self._sizes[key]

    @property
    def _constraints(self) -> str:
        """What drives a part's inputs and loads its outputs. ABC takes femtofarads."""
        buffer = best_buffer(self.library)
        name = next(name for name, cell in self.library.cells.items() if cell is buffer)
        pin = max(pin.capacitance for pin in self.library.nand2.inputs.values())
        return f"set_driving_cell {name}\nset_load {1000 * _LOAD_IN_GATES * pin:.0f}\n"


def _error_of_estimates(data: SpeedData) -> str:
    alone = [figure for figure in data.sets if "+".join(figure.extensions) in ("", *data.units)]
    of_units = data.model_copy(update={"sets": alone})
    several = (figure for figure in data.sets if figure not in alone)
    pairs = [(exact, guess) for exact in several if (guess := speed_of(of_units, exact.extensions))]
    if not pairs:
        return ""
    return _OF_ESTIMATES.format(
        count=len(pairs),
        um2=max(abs(guess.added_um2 - exact.added_um2) for exact, guess in pairs),
        percent=max(100 * abs(g.max_clock_mhz / e.max_clock_mhz - 1) for e, g in pairs),
    )
