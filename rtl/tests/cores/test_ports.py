"""Every instruction on every 32-bit core, with and without wait states, a few programs for all.

../test_instructions.py tries each unit on many more operands.
"""

import pytest

from isebench.catalog.catalog import default_catalog
from isebench.schema.memory import MemorySystem
from isebench_worker.plugins.exercise import chained, clearing, encode, port_cycles
from isebench_worker.runner.errors import RunError
from rtl.tests.cores.mixed_program import MixedProgram, sets_that_cover
from tools.depth import TEST_ALL

CORES = [core.id for core in default_catalog().cores.values() if core.xlen == 32]
SLOW_FLASH = MemorySystem(wait_states=5, line_bytes=4)
# With long lines and a prefetch the core has its instructions, and only loads wait.
MEMORIES = [None, SLOW_FLASH, MemorySystem(wait_states=3, line_bytes=64, prefetch=True)]
if TEST_ALL:
    MEMORIES += [
        MemorySystem(wait_states=wait_states, line_bytes=line_bytes, prefetch=prefetch)
        for wait_states, line_bytes, prefetch in ((1, 4, True), (2, 8, False), (31, 128, True))
    ]

each_core = pytest.mark.parametrize("core", CORES)


@each_core
@pytest.mark.parametrize("seed", range(3 if TEST_ALL else 1))
def test_every_instruction_matches_its_model_in_any_company(execute, models, core, seed):
    catalog = models[core].catalog
    for extensions in sets_that_cover(catalog):
        program = MixedProgram(catalog, extensions, seed)
        for memory in MEMORIES:
            run = program.run(execute, model=models[core], memory=memory)
            assert program.wrong(run.output) == [], memory
            assert {name: run.counters[name] for name in program.executions} == program.executions


@each_core
def test_a_unit_with_state_executes_each_instruction_once(execute, models, core):
    probes = sorted({"xtally", "xthird", "xwide"} & models[core].catalog.extensions.keys())
    program = MixedProgram(models[core].catalog, probes, rounds=4)
    for memory in MEMORIES:
        run = program.run(execute, model=models[core], memory=memory)
        assert program.wrong(run.output) == [], memory


@each_core
def test_every_instruction_takes_its_stated_cycles_back_to_back(execute, models, core):
    """Each needs the result of the one before. The third of four is measured."""
    model = models[core]
    for extensions in sets_that_cover(model.catalog):
        listed = [i for e in extensions for i in model.catalog.extensions[e].instructions.values()]
        first = [model.catalog.extensions[e] for e in extensions]
        first = [e.instructions[step.mnemonic] for e in first for step in clearing(e)]
        words = [encode(each, d=0, s=0, t=0, r=0) for each in first]
        lines = [f".insn 4, {word:#x}" for word in words]
        for each in listed:
            lines += ["li a2, 0", *[f".insn 4, {chained(each):#x}"] * 4]
        body = "\n".join([".option norvc", *lines, "ret"])
        run = execute(body, model=model, extensions=extensions, assemble_for=())
        measured = [cycles for _, cycles, _ in run.report.addresses[len(first) + 3 :: 5]]
        assert measured == [each.cycles + port_cycles(each, model.core) for each in listed]


@each_core
@pytest.mark.parametrize("distance", range(3))
def test_a_jump_goes_where_a_unit_has_just_said(execute, core, distance):
    body = f"""
        .option norvc
        la a2, 1f; li a3, 2; mv a5, zero
        sh2add a5, a3, a2
        {"nop;" * distance} jr a5
        1: ebreak; ebreak; ret
    """
    for memory in (None, SLOW_FLASH):
        assert execute(body, core=core, extensions=["zba"], memory=memory).counters["jumps"] == 2


@each_core
@pytest.mark.parametrize(
    "word",
    [
        0x02E6_87FB,  # custom-3, where no unit has anything
        0x2AE6_87B3,  # aes32dsi, whose unit is not enabled
        0x60E6_B7B3,  # one bit from `rol`, whose unit is
        0x0006_B783,  # ld
        0x0000_0000,  # illegal at 16 bits too
    ],
    ids=hex,
)
def test_what_no_unit_claims_traps_and_nothing_after_it_runs(execute, core, word):
    # Behind a slow load and an instruction that is claimed, and before a store that would halt.
    body = f"""
        la t0, constants; li t1, 0x20008; li t2, 1
        lw a2, 0(t0); rol a3, a3, a4
        .word {word}
        sw t2, 0(t1); ret
    """
    table = "table constants\n.word 0\nend_table constants"
    for memory in (None, SLOW_FLASH):
        with pytest.raises(RunError, match=rf"subject\+0x18 .*illegal instruction {word:#010x}"):
            execute(body, table, core=core, extensions=["zbkb"], memory=memory)
