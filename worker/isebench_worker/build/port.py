"""Tells the RTL what the manifests declare of wide instructions. docs/port.md describes them."""

import re
from collections.abc import Sequence

from isebench.catalog.manifests.base import PortFeature
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Instruction, Unit
from isebench_worker.runner.errors import RunError

# From bit 0 of a shape in rtl/sim/ise_shapes.sv.
_SHAPE: tuple[PortFeature, ...] = ("third-source", "reads-destination", "register-pair")
_WIDE, _THIRD_READ = "-DISE_WIDE", "-DISE_THIRD_READ"
_CALLED_FOR_BY = {
    "rs3_i": "a third source (rrrrr in its encoding) or reads_destination = true",
    "rs3_high_i": "both pair = true and reads_destination = true",
    "result_high_o": "pair = true",
}


def port_defines(units: Sequence[Unit]) -> list[str]:
    """For a chip with these units. There are none unless one of them is wide."""
    is_wide, reads_third = any(u.wide for u in units), any(u.reads_third for u in units)
    return [_WIDE] * is_wide + [_THIRD_READ] * reads_third


def widest_defines(core: Core) -> list[str]:
    """For the model that loads units, which is ready for any that the core takes."""
    return [] if core.port_lacks.keys() >= {*_SHAPE} else [_WIDE, _THIRD_READ]


def shape_list(units: Sequence[Unit]) -> dict[str, bytes]:
    """The file that rtl/sim/ise_shapes.sv includes, if the chip has that module."""
    lines = [
        f"`ISE_SHAPE(32'h{each.mask:08x}, 32'h{each.match:08x}, 3'd{_shape(each)})\n"
        for unit in units
        for each in unit.wide
    ]
    return {"rtl/sim/ise_shape_list.svh": "".join(lines).encode()} if lines else {}


def shape_flags(unit: Unit) -> list[str]:
    """The same for rtl/sim/loaded/unit.cpp, with the ports that the unit has."""
    shapes = ",".join(f"{{{each.mask}u,{each.match}u,{_shape(each)}}}" for each in unit.wide)
    ports = (f"-DUNIT_HAS_{name.upper()}={int(has)}" for name, has in _ports(unit).items())
    return [f"-DUNIT_SHAPES={shapes}", *ports]


def check_wide_ports(unit: Unit, header: str) -> None:
    """Holds the manifest against the module. `header` is the one that Verilator wrote for it."""
    found = re.findall(r"VL_(IN|OUT)\w*\(&(\w+),(\d+),0", header)
    for name, is_needed in _ports(unit).items():
        direction = "in" if name.endswith("_i") else "out"
        if is_needed and (direction.upper(), name, "31") not in found:
            raise RunError(
                f"{unit.module} needs the port `{direction}put logic [31:0] {name}`, since an "
                f"instruction of {unit.name} has {_CALLED_FOR_BY[name]}."
            )
        if not is_needed and any(name == each for _, each, _ in found):
            raise RunError(
                f"{unit.module} has the port {name}, but in the manifest of {unit.name} no "
                f"instruction has {_CALLED_FOR_BY[name]}."
            )


def _ports(unit: Unit) -> dict[str, bool]:
    needed = unit.reads_third, unit.reads_pair, unit.writes_pair
    return dict(zip(_CALLED_FOR_BY, needed, strict=True))


def _shape(instruction: Instruction) -> int:
    return sum(1 << _SHAPE.index(feature) for feature in instruction.needs)
