"""Flash and its cache on Ibex, on programs whose stalls can be worked out by hand."""

import pytest

from isebench.schema.memory import COUNTERS, MemorySystem
from isebench_worker.pipeline.simulate import Trapped

TABLE = "table constants\n.skip 1024\nend_table constants"
WARM = {"cache_bytes": 4096}


@pytest.fixture(scope="module")
def cost(execute):
    """What 32 more copies of `step` add to the cycles, the cold cycles and each counter."""

    def measure(step, **values):
        def totals(copies):
            body = f".option norvc\nla a2, constants\n.rept {copies}\n{step}\n.endr\nret"
            run = execute(body, TABLE, memory=MemorySystem(**values))
            counts = run.tree[0].total_counters
            found = {name: counts.get(name, 0) for name in ("cycles", *COUNTERS)}
            return found | {"cold": run.report.cold_cycles or 0}

        few, many = totals(32), totals(64)
        return {name: many[name] - few[name] for name in few if many[name] != few[name]}

    return measure


@pytest.mark.parametrize(("wait_states", "line_bytes"), [(1, 4), (3, 16), (31, 16), (5, 128)])
def test_straight_code_waits_once_for_each_line(cost, wait_states, line_bytes):
    lines = 32 * 4 // line_bytes
    assert cost("nop", wait_states=wait_states, line_bytes=line_bytes) == {
        "cycles": 32 + lines * wait_states,
        "fetched_words": 32,
        "flash_reads": lines,
        "fetch_stall_cycles": lines * wait_states,
    }


@pytest.mark.parametrize(("wait_states", "a_line"), [(3, 4), (4, 4), (7, 7)])
def test_prefetch_hides_as_many_wait_states_as_a_line_takes_to_run(cost, wait_states, a_line):
    added = cost("nop", wait_states=wait_states, prefetch=True)
    assert (added["cycles"], added["flash_reads"]) == (8 * a_line, 8)
    assert added.get("fetch_stall_cycles", 0) == 8 * (a_line - 4)


def test_code_that_fits_the_cache_waits_only_when_it_is_cold(cost):
    assert cost("nop", wait_states=5, **WARM) == {
        "cycles": 32,
        "cold": 32 + 8 * 5,
        "fetched_words": 32,
        "cache_hits": 32,
    }


def test_straight_code_of_twice_the_cache_misses_on_every_line(cost):
    added = cost("nop", wait_states=5, cache_bytes=64)
    assert (added["cycles"], added["cache_misses"], added["cache_hits"]) == (32 + 8 * 5, 8, 24)


@pytest.mark.parametrize(("stride", "lines"), [(0, 0), (4, 8), (16, 32)])
def test_a_load_from_flash_waits_for_each_new_line(cost, stride, lines):
    added = cost(f"lhu a3, 0(a2)\naddi a2, a2, {stride}", wait_states=5, **WARM)
    assert added["cycles"] == 32 * 3 + lines * 5
    assert added["flash_loaded_bytes"] == 32 * 2
    assert added.get("flash_reads_for_loads", 0) == added.get("flash_reads", 0) == lines
    assert added.get("load_stall_cycles", 0) == lines * 5


def test_tables_in_ram_never_wait(cost):
    added = cost("lhu a3, 0(a2)\naddi a2, a2, 16", wait_states=5, tables="ram", **WARM)
    assert (added["cycles"], added.keys() & {"flash_reads", "flash_loaded_bytes"}) == (96, set())


def test_fetches_and_loads_take_turns_at_the_one_array(cost):
    """Lines of a word make three reads of 9 cycles for each two instructions, and none overlap."""
    added = cost("lw a3, 0(a2)\naddi a2, a2, 4", wait_states=9, line_bytes=4)
    assert added["flash_reads"] == 3 * 32
    assert 3 * 32 * 9 <= added["cycles"] <= 3 * 32 * 10


def test_a_store_to_flash_traps(execute):
    body = "la a2, constants\nsw a2, 0(a2)\nret"
    with pytest.raises(Trapped, match=r"store to .*which is in flash"):
        execute(body, TABLE, memory=MemorySystem())
    assert execute(body, TABLE, memory=MemorySystem(tables="ram")).counters["stores"] == 1
