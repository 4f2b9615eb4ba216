"""What the harness measures, on programs whose figures are known."""

import pytest

from isebench_worker.runner.errors import RunError

RET = 2


def test_a_known_function_measures_exactly(execute):
    run = execute(
        """
        .option norvc
        addi sp, sp, -48
        sw s0, 44(sp)
        lui s0, %hi(constants)
        lbu a2, %lo(constants)(s0)
        sh a2, 0(sp)
        lw s0, 44(sp)
        addi sp, sp, 48
        ret
        """,
        "table constants\n.skip 20\nend_table constants\n"
        "table unused\n.skip 99\nend_table unused\n"
        "function uncalled\nret\nend_function uncalled",
    )
    parts = {"code_bytes": 32, "static_bytes": 20, "stack_bytes": 48}
    assert dict(run.memory) == parts | {"flash_bytes": 32 + 20, "ram_bytes": 48}
    assert {name: count for name, count in run.counters.items() if count} == {
        "cycles": 3 * 1 + 4 * 2 + RET,
        "instructions": 8,
        "data_wait_cycles": 4,
        "loads": 2,
        "loads_8": 1,
        "loads_32": 1,
        "stores": 2,
        "stores_16": 1,
        "stores_32": 1,
        "jumps": 1,
    }


@pytest.mark.parametrize(
    ("instruction", "independent", "variable"),
    [
        ("add a2, a2, a3", 1, 1),
        ("lw a2, 0(a0)", 2, 2),
        ("lw a2, 1(a0)", 3, 3),
        ("beq a0, a0, 1f\n1:", 3, 3),
        ("bne a0, a0, 1f\n1:", 3, 1),
        ("mul a2, a0, a0", 3, 3),
        ("mulh a2, a0, a0", 4, 4),
        ("div a2, a0, a0", 37, 37),
        ("div a2, a0, zero", 37, 2),
    ],
)
def test_base_instructions_take_their_cycles_in_both_modes(
    execute, instruction, independent, variable
):
    body = f".option norvc\n{instruction}\nret"
    measured = [execute(body, data=bytes(8), timing=mode).cycles - RET for mode in (True, False)]
    assert measured == [independent, variable]


def test_the_stack_of_a_recursive_function_is_its_deepest(execute):
    run = execute(
        "mv t1, ra\nli a2, 5\ncall descend\njr t1",
        """function descend
        addi sp, sp, -16; sw ra, 0(sp); addi a2, a2, -1
        beqz a2, 1f
        call descend
        1: lw ra, 0(sp); addi sp, sp, 16; ret
        end_function descend""",
        function="descend",
    )
    assert run.memory.stack_bytes == 5 * 16
    assert run.counters["stores"] == 5


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("nop\nlw a2, 16(zero)", r"trapped at subject\+0x2 .*load from 0x10, outside RAM"),
        ("sw a2, 16(zero)\nret", r"trapped at subject\+0x0 .*store to 0x10, outside RAM"),
        ("li a2, 0x40\njr a2", r"trapped at subject\+0x4 .*jumped outside RAM, to 0x40"),
        ("ecall", "environment call"),
        ("nop\n1: j 1b", r"still running at subject\+0x2 .* after 50,000 cycles"),
        ("1: jal 1b", "still running at subject"),
        ("wfi\nret", "still running at subject"),
        ("li s3, 0\nret", "callee_saved_register_changed"),
        ("li a2, 0x20008\nli a3, 1\nsw a3, 0(a2)\n1: j 1b", "without a proper return from subject"),
    ],
)
def test_a_program_that_goes_wrong_is_explained(execute, body, message):
    with pytest.raises(RunError, match=message):
        execute(body, max_cycles=50_000)
