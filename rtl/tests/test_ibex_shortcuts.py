"""Yosys proves that what the model edits in Ibex for speed changes no output, for any input."""

import pytest

from isebench_worker.build.core_files import package_files
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.yosys import Design, run_yosys

PACKAGE, ALU = "package/rtl/ibex_pkg.sv", "package/rtl/ibex_alu.sv"
CSRS = "package/rtl/ibex_cs_registers.sv"


def prove_equal(files, edited_alu, cache_dir):
    sources = {name: files[name] for name in (PACKAGE, ALU)}
    commands = [
        "rename ibex_alu original",
        f"read_slang --top ibex_alu {PACKAGE} edited.sv",
        "proc",
        "miter -equiv -flatten original ibex_alu both",
        "opt -full both",
        "sat -verify -prove trigger 0 both",
        "tee -o out/proved.txt stat",
    ]
    design = Design("ALU", "ibex_alu", sources, list(sources))
    return run_yosys(design, commands, cache_dir, {"edited.sv": edited_alu})


def with_the_shifter_as_a_port(alu):
    """It is one of the counted buses, also when the ALU's result is another."""
    port = b"output logic              is_equal_result_o"
    assert alu.count(port) == 1
    alu = alu.replace(port, b"output logic [31:0] shifter_o, " + port)
    return alu.replace(b"endmodule", b"assign shifter_o = shift_result;\nendmodule")


@pytest.fixture
def versions(catalog):
    plain, quick = (package_files(catalog.cores["ibex"], shortcuts=s) for s in (False, True))
    assert [name for name in plain if plain[name] != quick[name]] == [ALU, CSRS]
    plain[ALU] = with_the_shifter_as_a_port(plain[ALU])
    return plain, with_the_shifter_as_a_port(quick[ALU])


def test_the_edited_alu_equals_the_packages(versions, tmp_path):
    assert (prove_equal(*versions, tmp_path) / "proved.txt").exists()


def test_the_proof_fails_for_a_wrong_edit(versions, tmp_path):
    plain, quick = versions
    with pytest.raises(RunError, match="proof did fail"):
        prove_equal(plain, quick.replace(b"{<<{shift_result}}", b"{<<2{shift_result}}"), tmp_path)


def test_only_a_counter_that_is_built_takes_an_event_to_an_output(catalog, tmp_path):
    core = catalog.cores["ibex"]
    files = package_files(core)
    sources = [PACKAGE, CSRS, "package/rtl/ibex_csr.sv", "package/rtl/ibex_counter.sv"]
    arguments = ["-DSYNTHESIS", *(f"-Ipackage/{name}" for name in core.model.package_includes)]
    events = "i:*_wait_i i:mem_*_i i:jump_i i:branch*_i i:instr_ret_compressed_i %u %u %u %u"
    commands = ["proc", "flatten", "splitnets", "opt_clean -purge"]
    commands += [f"select -assert-count 10 {events}", f"select -assert-none {events} %co* o:* %i"]
    commands.append("tee -o out/proved.txt stat")

    def follow(counters):
        given = [*arguments, f"-GMHPMCounterNum={counters}", *sources]
        return run_yosys(Design("CSRs", "ibex_cs_registers", files, given), commands, tmp_path, {})

    follow(0)
    with pytest.raises(RunError, match="selection is not empty"):
        follow(10)
