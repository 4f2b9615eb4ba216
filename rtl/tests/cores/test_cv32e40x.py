"""CV32E40X's shortcuts change nothing: a model with them against the package's own RTL."""

from dataclasses import replace

import pytest

from isebench.schema.memory import MemorySystem
from isebench_worker.runner.errors import RunError
from rtl.tests.cores.mixed_program import MixedProgram
from tools.depth import TEST_ALL

pytestmark = pytest.mark.skipif(not TEST_ALL, reason="builds one more simulator")

UNITS = ["xkyber", "xtally", "xthird", "zbkb", "zkne"]
MEMORIES = [None, MemorySystem(wait_states=5, line_bytes=4), MemorySystem(prefetch=True)]
# All that a shortcut touches: the divider by operands of every length, misaligned accesses, the
# counters, the CSRs that stall or flush the pipeline, fence.i and mret, each beside a slow load.
SYSTEM = """
    la t0, constants; li t1, 33; li a2, -1
1:  lw a3, 2(t0); div a4, a3, a2; sw a4, 1(a1); remu a4, a3, a2; sh a4, 7(a1); srli a2, a2, 1
    lw a3, 32(t0); csrr a4, minstret; sw a4, 12(a1); csrr a4, mcycle; sw a4, 16(a1)
    csrsi mstatus, 8; lw a3, 0(t0); csrw mie, zero; sw a3, 20(a1); csrr a4, mstatus; sw a4, 24(a1)
    lw a3, 32(t0); .insn i 0x0f, 1, zero, zero, 0; .insn r 0x7b, 0, 0x7f, a4, a3, a2
    la a5, 2f; csrw mepc, a5; lw a3, 0(t0); mret; ebreak
2:  lw a3, 32(t0); .insn r 0x7b, 1, 0x7f, a4, a4, a3; sw a4, 28(a1)
    addi a1, a1, 32; addi t1, t1, -1; bnez t1, 1b
    ret
"""
TABLE = "table constants\n.fill 16, 4, 0x9e3779b9\nend_table constants"


@pytest.fixture(scope="module")
def both(models):
    """The second has the units built in, as on a chip, and its flip-flops start at random."""
    usual = models["cv32e40x"]
    return usual, replace(usual, shortcuts=False, built_in=usual.units(UNITS), random_power_on=True)


@pytest.mark.parametrize("memory", MEMORIES, ids=str)
def test_the_shortcuts_change_the_cycles_of_no_instruction(execute, both, tmp_path, memory):
    mixed = MixedProgram(both[0].catalog, UNITS)

    def observe(model):
        options = {"model": model, "memory": memory, "options": {"trace": tmp_path / "trace"}}
        for run in (
            lambda: mixed.run(execute, **options),
            lambda: execute(SYSTEM, TABLE, extensions=UNITS, output_bytes=33 * 32, **options),
        ):
            yield run().report, (tmp_path / "trace").read_bytes()

    assert list(observe(both[0])) == list(observe(both[1]))


@pytest.mark.parametrize(
    "body", ["csrr a2, dcsr", "dret", "wfi", "lw a2, 0(zero)", "jr zero", ".word 0x0000007b"]
)
def test_the_shortcuts_change_the_end_of_no_program(execute, both, body):
    def ending(model):
        with pytest.raises(RunError) as error:
            execute(f"nop\n{body}\nret", model=model, extensions=UNITS, max_cycles=1000)
        return str(error.value)

    assert ending(both[0]) == ending(both[1])
