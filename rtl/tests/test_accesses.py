"""The accesses that the harness counts at a core's ports, on programs that are counted by eye."""

import pytest

from isebench.schema.memory import MemorySystem

TABLE = ".section .rodata\n.balign 4\ntable: .word 1, 2"


@pytest.mark.parametrize("core", ["ibex", "ibex-maxperf"])
def test_an_access_that_spans_two_words_is_two(execute, core):
    body = "lw t0, 0(a0)\nlw t0, 1(a0)\nlh t0, 1(a0)\nlh t0, 3(a0)\nsb t0, 3(a1)\nsw t0, 2(a1)\nret"
    run = execute(body, core=core, data=bytes(8), output_bytes=8)
    assert (run.counters["loads"], run.counters["stores"]) == (4, 2)
    assert (run.report.accesses.loads, run.report.accesses.stores) == (6, 3)


def test_a_jump_discards_a_word_that_was_fetched(execute):
    def fetches(step):
        body = f".option push\n.option norvc\n.rept 10\n{step}\n.endr\nret\n.option pop"
        run = execute(body)
        assert run.counters["instructions"] == 11
        return run.report.accesses.fetches

    assert fetches("j 1f\nnop\nnop\nnop\n1:") == fetches("nop") + 10


def test_loads_from_flash_are_told_apart(execute):
    body = "la t1, table\nlw t0, 0(t1)\nlw t0, 2(t1)\nlw t0, 0(a0)\nret"
    for tables, from_flash in (("flash", 3), ("ram", 0)):
        run = execute(body, TABLE, data=bytes(4), memory=MemorySystem(tables=tables))
        accesses = run.report.accesses
        assert (accesses.loads, accesses.flash_loads) == (4, from_flash)
        assert accesses.fetches == run.tree[0].total_counters["fetched_words"]
