"""A combinational loop in a port, an adapter or a unit fails the build."""

from dataclasses import replace

import pytest

from isebench.catalog.catalog import load_catalog
from isebench_worker.build.loops import refuse_loop_in_core
from isebench_worker.build.units import UnitLibrary
from isebench_worker.runner.errors import RunError
from rtl.tests.cores.probe_units import TALLY
from tools.depth import TEST_ALL

DEEP = pytest.mark.skipif(not TEST_ALL, reason="Yosys takes seconds to read the core")


@pytest.mark.parametrize(
    ("core", "file", "old", "new", "signal"),
    [
        # Wholly in the adapter.
        ("picorv32", "picorv32_ise_adapter.sv", "(valid_i & ", "(valid_i & ~ready_o & ", "status"),
        # Through the package's RTL: the port that suits Ibex without a write-back stage.
        (
            "ibex-maxperf",
            "ise_port.svh",
            "ise_offered & ~ise_waits & ~wb_exception",
            "ise_offered & instr_executing",
            "ise_sel|illegal_insn",
        ),
        pytest.param(
            "cv32e40x",
            "cv32e40x_ise_adapter.sv",
            "result_valid = valid_q",
            "result_valid = valid_q | finishes",
            "u_adapter.done",
            marks=DEEP,
        ),
    ],
    ids=["picorv32", "ibex-maxperf", "cv32e40x"],
)
def test_a_loop_in_a_port_fails_the_build(bench, tmp_path, core, file, old, new, signal):
    sources, model = bench.catalog.sources, bench.models[core]
    path = f"{model.core.folder}/{file}"
    assert sources[path].count(old.encode()) == 1
    catalog = load_catalog({**sources, path: sources[path].replace(old.encode(), new.encode())})
    looped = replace(model, catalog=catalog.on(core), cache_dir=tmp_path)
    message = f"{model.core.name} with its extension port has a combinational loop, through .*"
    with pytest.raises(RunError, match=f"{message}({signal})"):
        looped.executable()


@DEEP
@pytest.mark.parametrize("core", ["ibex-maxperf", "picorv32", "cv32e40x"])
def test_a_loop_that_another_verilator_only_suspects_fails_no_build(bench, tmp_path, core):
    model = bench.models[core]
    refuse_loop_in_core(model.catalog, model.core, tmp_path, "%Warning-UNOPTFLAT: package/any.sv")
    assert (tmp_path / "chip/loops.txt").read_text() == ""


def build_tally(bench, logic):
    """XTally, with `logic` between its second operand and `operand`."""
    unit = TALLY["ise_xtally.sv"].replace("^ rs2_i", "^ operand")
    files = TALLY | {"ise_xtally.sv": unit.replace("  logic [4:0]", f"{logic}\nlogic [4:0]")}
    added = {f"rtl/extensions/xtally/{name}": text.encode() for name, text in files.items()}
    catalog = load_catalog({**bench.catalog.sources, **added}).on("ibex")
    unit = catalog.hardware.every_unit["xtally"]
    return UnitLibrary(catalog, unit, bench.settings.cache_dir).path()


@pytest.mark.parametrize("waiver", ["", "/* verilator lint_off UNOPTFLAT */"])
def test_a_loop_in_a_unit_fails_its_build(bench, waiver):
    logic = "logic [31:0] operand, sum; assign sum = rs1_i + operand; assign operand = sum ^ rs2_i;"
    message = r"The XTally unit has a combinational loop, through sum, operand\."
    with pytest.raises(RunError, match=message):
        build_tally(bench, f"{waiver} {logic}")


def test_a_chain_through_the_bits_of_one_vector_is_no_loop(bench):
    logic = "logic [31:0] operand; assign operand = {operand[30:0], 1'b0} ^ rs2_i;"
    assert build_tally(bench, logic).exists()
