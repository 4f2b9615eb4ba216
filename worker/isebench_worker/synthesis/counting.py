"""Counts a unit's gates without a cell library, as the papers that used Yosys do."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.extension import Unit
from isebench_worker.build.units import is_pipelined
from isebench_worker.synthesis.yosys import Design, run_once, unit_design

_TRANSISTORS_IN_NAND2 = 4


@dataclass(frozen=True)
class Count:
    ge: float
    depth: int


def count_gates(design: Design, cache_dir: Path) -> Count:
    commands = [
        f"synth -flatten -top {design.top}",
        # Yosys has a transistor count for the plain flip-flop only, and would leave out the others.
        "async2sync",
        "dffunmap",
        "abc -g cmos",
        "opt_clean",
        "tee -o out/stat.txt stat -tech cmos",
        "tee -o out/path.txt ltp -noff",
    ]
    entry = run_once(design, commands, cache_dir, {})
    transistors = re.findall(r"transistors: +(\d+)", (entry / "stat.txt").read_text())[-1]
    depth = re.findall(r"length=(-?\d+)", (entry / "path.txt").read_text())[-1]
    return Count(int(transistors) / _TRANSISTORS_IN_NAND2, max(int(depth), 0))


def encrypt_only_design(catalog: PlatformCatalog, unit: Unit) -> Design | None:
    """With the module's parameter `Decrypt` at 0. None unless that leaves out a part of it."""
    text = b"\n".join(catalog.sources[path] for path in unit.sources).decode(errors="replace")
    code = re.sub(r"//[^\n]*|/\*.*?(?:\*/|\Z)", "", text, flags=re.DOTALL)
    has_parameter = re.search(
        rf"\bmodule\s+{re.escape(unit.module)}\b[^#(]*#[^;]*\bDecrypt\b", code
    )
    if not has_parameter or 0 in (unit.parameters.get(name) for name in ("Decrypt", "Encrypt")):
        return None
    parameters = unit.parameters | {"Decrypt": 0}
    return unit_design(catalog, unit.model_copy(update={"parameters": parameters}))


def datapath_design(catalog: PlatformCatalog, unit: Unit) -> Design | None:
    """The unit, always enabled and offered only its own instructions, which a number chooses.

    Its decoder and operand isolation then fold away. None for a pipelined unit.
    """
    if is_pipelined(catalog, unit):
        return None
    extensions = [catalog.extensions[name] for name in unit.extensions]
    words = [
        f"32'h{instruction.match:x} | 32'h{instruction.bits('i'):x} & immediate_i"
        for extension in extensions
        for instruction in extension.instructions.values()
    ]
    choices = "".join(f"choice_i == {n} ? {word} : " for n, word in enumerate(words[:-1]))
    values = ", ".join(f".{name}({value})" for name, value in unit.parameters.items())
    choice_bits, xlen = max((len(words) - 1).bit_length(), 1), extensions[0].xlen
    wide = {
        f"input logic [{xlen - 1}:0] rs3_i,": unit.reads_third,
        f"input logic [{xlen - 1}:0] rs3_high_i,": unit.reads_pair,
        f"output logic [{xlen - 1}:0] result_high_o,": unit.writes_pair,
    }
    top = f"""module ise_datapath (
      input logic clk_i, rst_ni, input logic [{choice_bits - 1}:0] choice_i,
      input logic [31:0] immediate_i, input logic [{xlen - 1}:0] rs1_i, rs2_i,
      {" ".join(port for port, is_needed in wide.items() if is_needed)}
      output logic done_o, output logic [{xlen - 1}:0] result_o);
      {unit.module} #({values}) u_unit (
        .en_i(1'b1), .instr_i({choices}{words[-1]}), .claim_o(), .*);
    endmodule"""
    design = unit_design(catalog, unit.model_copy(update={"parameters": {}}))
    return replace(
        design,
        top="ise_datapath",
        files={**design.files, "datapath.sv": top.encode()},
        arguments=[*design.arguments, "datapath.sv"],
    )
