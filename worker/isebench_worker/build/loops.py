"""Fails a build whose RTL has a combinational loop, which no chip could be timed with.

Verilator only warns, and warns as well where one part of a vector or struct feeds another. So where
it does, Yosys follows the single bits.
"""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench_worker.build.core_files import package_files
from isebench_worker.runner.cache import write_tree
from isebench_worker.runner.errors import ProgramFailed, RunError
from isebench_worker.runner.process import call

_RULE = "UNOPTFLAT"
# A warning and its indented lines, which list the signals on the way round.
_WARNING = re.compile(rf"^%Warning-{_RULE}: .*(?:\n .*)*", re.MULTILINE)
_NAMED = 6
_YOSYS = "from pyosys import libyosys; libyosys.run_pass('script loops.ys')"
# Only the cells that are on a loop as words are split into bits.
_FIND = """
proc; flatten; memory_collect; memory_map; opt_expr; opt_clean
scc -select; techmap; select -clear; opt_expr; opt_clean
scc -select; select -write loops.txt % w:* %i
"""
# Stands for all units: each output depends on every input within the cycle.
_ANY_UNITS = b"""
module ise_units (
  input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i,
  output logic claim_o, done_o, output logic [31:0] result_o
);
  logic [33:0] state_q;
  always_ff @(posedge clk_i) state_q <= {claim_o, done_o, result_o};
  assign {claim_o, done_o, result_o} = state_q ^ {34{^{en_i, instr_i, rs1_i, rs2_i}}};
endmodule
"""


def refuse_loop_in_unit(unit: Unit, work: Path, printed: str, arguments: Sequence[str]) -> None:
    """`printed` is from Verilator's run in `work`. `arguments` are its parameters and files."""
    is_waived = any(_RULE.encode() in (work / name).read_bytes().upper() for name in unit.sources)
    if is_waived or _WARNING.search(printed):
        # A plug-in that only Verilator can read still runs, as it does without an area.
        with suppress(ProgramFailed):
            _refuse(f"The {unit.name} unit", _on_a_loop(work, unit.module, arguments), printed)


def refuse_loop_in_core(catalog: PlatformCatalog, core: Core, work: Path, printed: str) -> None:
    """`printed` is from Verilator's run on the core's model."""
    warnings, what = _WARNING.findall(printed), f"{core.name} with its extension port"
    # Yosys cannot read the simulation top, so Verilator alone judges what is wholly ours.
    ours = [warning for warning in warnings if " package/" not in warning]
    _refuse(what, re.findall(r"Example path: \w+\.(\S+)", "".join(ours)), printed)
    if not (warnings and (synthesis := core.synthesis)):
        return
    files = package_files(core, synthesis.package_sources) | {"any_units.sv": _ANY_UNITS}
    write_tree(work / "chip", files | catalog.sources.files_in(core.folder))
    arguments = [
        *(f"-G{name}={value}" for name, value in core.model.parameters.items()),
        *(f"-D{name}={value}" for name, value in synthesis.defines.items()),
        *("-DISE_HAS_UNITS", f"-I{core.folder}", "any_units.sv"),
        *(f"-Ipackage/{name}" for name in core.model.package_includes),
        *(f"package/{name}" for name in (*core.model.package_sources, *synthesis.package_sources)),
        *(f"{core.folder}/{name}" for name in synthesis.sources),
    ]
    _refuse(what, _on_a_loop(work / "chip", synthesis.top, arguments), printed)


def _on_a_loop(work: Path, top: str, arguments: Sequence[str]) -> list[str]:
    (work / "loops.ys").write_text(f"read_slang --top {top} {' '.join(arguments)}{_FIND}")
    failure = f"Yosys could not check {top} for combinational loops"
    call([sys.executable, "-c", _YOSYS], work, failure, what="Yosys")
    wires = [line.partition("/")[2] for line in (work / "loops.txt").read_text().splitlines()]
    # The names that Yosys makes up begin with a dollar sign.
    return [wire for wire in wires if "$" not in wire] or wires


def _refuse(what: str, signals: Sequence[str], printed: str) -> None:
    if names := sorted(set(signals), key=lambda name: (len(name), name)):
        more = f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
        raise RunError(
            f"{what} has a combinational loop, through {', '.join(names[:_NAMED])}{more}. "
            "A signal must not depend on itself within a cycle: put a register on the way.",
            printed,
        )
