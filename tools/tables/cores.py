"""The table of docs/cores.md. rtl/tests/cores/test_timing.py holds each core's RTL to it."""

from isebench.catalog.catalog import default_catalog
from tools.tables.figures import Table

CORES = ["ibex", "ibex-maxperf", "ibex-micro", "picorv32", "cv32e40x"]
ALU, LOAD = "sll a2, a2, a4", "lw a2, {offset}(a3)"
LOAD_AND_USE = "lw a2, 0(a0); add a2, a2, a2"
MUL, MULH, DIV = "mul a2, a0, a0", "mulh a2, a0, a0", "div a2, a0, a4"
# With data-independent timing where a core has it. PicoRV32's are those of its package's README,
# where that has them. a4 is 1, and a5 all ones.
CYCLES: dict[str, tuple[str, list[int | None]]] = {
    ALU: ("Arithmetic, logic or shift", [1, 1, 1, 3, 1]),
    LOAD: ("Load", [2, 1, 2, 5, 1]),
    "sw a2, 0(a0)": ("Store", [2, 1, 2, 5, 1]),
    "lw a2, 1(a0)": ("Misaligned load", [3, 2, 3, None, 2]),
    LOAD_AND_USE: ("Load, and an addition that needs it", [3, 3, 3, 8, 3]),
    "beq a0, a0, 1f; 1:": ("Taken branch", [3, 3, 3, 5, 3]),
    "bne a0, a0, 1f; 1:": ("Untaken branch", [3, 3, 1, 3, 1]),
    "j 1f; 1:": ("Jump", [2, 2, 2, 3, 2]),
    "auipc a2, 0; jr 8(a2)": ("`auipc`, and a jump to its result", [3, 3, 3, 9, 4]),
    MUL: ("`mul`", [3, 1, None, 6, 1]),
    MULH: ("`mulh`", [4, 2, None, 6, 4]),
    DIV: ("Division by 1", [37, 37, None, 40, 34]),
    "divu a2, a0, a5": ("Division by 2³² - 1", [37, 37, None, 40, 3]),
    "div a2, a0, zero": ("Division by 0", [37, 37, None, 40, 35]),
    "pack a2, a0, a4": ("A unit's one-cycle instruction, result not needed next", [1, 1, 1, 4, 1]),
}


def cycles() -> Table:
    names = (default_catalog().cores[core].name for core in CORES)
    return [("Cycles", *names), *((label, *each) for label, each in CYCLES.values())]
