"""What test_ports.py leaves of the wide port: traps, interrupts, and the RTL that becomes gates."""

from dataclasses import replace

import pytest

from isebench.schema.memory import MemorySystem
from isebench_worker.plugins.exercise import encode
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.yosys import core_design, parts_of
from rtl.tests.cores.mixed_program import MixedProgram
from tools.depth import TEST_ALL

PROBES = ["xthird", "xwide"]
IBEXES = ["ibex", "ibex-maxperf", "ibex-micro"]
only_all = pytest.mark.skipif(not TEST_ALL, reason="builds one more simulator")


def line(model, mnemonic, **registers):
    (found,) = (each for _, name, each in model.catalog.decoder.instructions() if name == mnemonic)
    return f".insn 4, {encode(found, **registers):#x}"


@pytest.mark.parametrize("core", IBEXES)
@pytest.mark.parametrize("mnemonic", ["pair", "pair.old"])
def test_an_odd_pair_traps(execute, models, core, mnemonic):
    body = f"lw a3, 0(a0)\n{line(models[core], mnemonic, d=13)}\nret"
    with pytest.raises(RunError, match="needs an even register for its pair, not x13"):
        execute(body, model=models[core], extensions=PROBES, data=bytes(4))


def test_a_third_source_that_rv32e_lacks_traps(execute, models):
    model = models["ibex-micro"]
    with pytest.raises(RunError, match="illegal instruction"):
        execute(f"{line(model, 'third1', r=28)}\nret", model=model, extensions=PROBES)


def test_a_refused_instruction_traps_with_the_reason(execute, models):
    with pytest.raises(RunError, match=r"third1 of XThird\. XThird cannot run on PicoRV32"):
        execute(f"{line(models['ibex'], 'third1')}\nret", model=models["picorv32"])


# Each interrupt comes a few cycles later than the last did. Its handler uses XBignum and XKeccak,
# between saving their state and restoring it. The mixed program leaves t3 to t6 and a6 alone.
WITH_INTERRUPTS = """
#include "xbignum.h"
#include "xkeccak.h"
    li t3, 0x30000; li t4, 0; addi t5, sp, -512; addi t6, sp, -256
    la t0, vectors; csrw mtvec, t0
    keccak.init zero; bn.top zero
    li t0, 0x80; csrs mie, t0; csrsi mstatus, 8
    mv a6, ra; call mixed; csrci mstatus, 8; sw t4, 0(a1); jr a6
    .balign 256
    .option push
    .option norvc
vectors: .rept 7; ebreak; .endr
    .option pop
    sw t0, -8(t5); sw t1, -4(t5)
    xbignum_save t5; xkeccak_save t6
    bn.top sp; bn.add sp, sp; keccak.init zero; keccak.absorb sp
    xbignum_restore t5; xkeccak_restore t6
    addi t4, t4, 1; andi t1, t4, 15
    lw t0, 0(t3); add t0, t0, t1; addi t0, t0, 24; sw t0, 8(t3)
    lw t0, -8(t5); lw t1, -4(t5); mret
mixed:
"""


@pytest.mark.parametrize("core", ["ibex", pytest.param("ibex-maxperf", marks=only_all)])
def test_an_interrupt_splits_no_pair_and_its_handler_can_save_a_units_state(execute, models, core):
    usual = models[core]
    model = replace(usual, parameters=usual.core.model.program_parameters, quick_start=True)
    program = MixedProgram(model.catalog, extensions := [*PROBES, "xbignum", "xkeccak"], rounds=2)
    run = execute(
        WITH_INTERRUPTS + program.body,
        program.table,
        model=model,
        extensions=extensions,
        data=program.data,
        output_bytes=4 * len(program.expected) + 4,
        max_cycles=10**7,
        options={"run_on": 1000},
    )
    assert program.wrong(run.output[:-4]) == []
    assert int.from_bytes(run.output[-4:], "little") > 300


@only_all
def test_a_chip_with_the_units_built_in_takes_the_same_cycles(execute, models):
    loaded = models["ibex-maxperf"]
    chip = replace(loaded, built_in=loaded.units([*PROBES, "zba"]), random_power_on=True)
    program = MixedProgram(loaded.catalog, [*PROBES, "zba"])
    for memory in (None, MemorySystem(prefetch=True)):
        ours, theirs = (
            program.run(execute, model=model, memory=memory, power_on_seed=5)
            for model in (loaded, chip)
        )
        assert (program.wrong(theirs.output), theirs.cycles) == ([], ours.cycles)


@pytest.mark.parametrize("core", [*IBEXES, "cv32e40x"] if TEST_ALL else ["ibex"])
def test_only_a_chip_with_a_third_operand_has_a_third_read_port(models, core):
    model = models[core]

    def register_file(*extensions):
        design = core_design(model.catalog, model.core, extensions)
        parts = parts_of(design, model.cache_dir)
        return next(part.rtlil for part in parts if "register_file" in part.name)

    plain = register_file("zba")
    assert plain == register_file("xtally") != register_file("xthird")
