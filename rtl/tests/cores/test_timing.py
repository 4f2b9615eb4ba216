"""The cycles of docs/cores.md, and stalls that can be worked out by hand, on each 32-bit core."""

from functools import cache

import pytest

from isebench.schema.memory import MemorySystem
from tools.tables.cores import ALU, CORES, CYCLES, DIV, LOAD, LOAD_AND_USE, MUL, MULH

LINE = 16

each_core = pytest.mark.parametrize("core", CORES)
wait_states = pytest.mark.parametrize("waits", [0, 2, 7])


def ideal(core):
    each = ((line, cycles[CORES.index(core)]) for line, (_, cycles) in CYCLES.items())
    return {line: cycles for line, cycles in each if cycles}


@pytest.fixture(scope="module")
def added(execute):
    """For each line, the counts that the last 16 of 32 add, so that call and return drop out.

    Each function is whole lines of flash long, and each load is from a line of its own.
    """

    def function(name, line, count):
        repeated = "".join(f"{line.format(offset=LINE * i)}\n" for i in range(count))
        return f"function {name}\n{repeated}ret\nnop; nop; nop\nend_function {name}\n"

    @cache
    def measure(core, memory=None):
        names = {line: (f"short{i}", f"long{i}") for i, line in enumerate(ideal(core))}
        calls = "".join(f"call {short}; call {long}\n" for short, long in names.values())
        functions = "".join(
            function(short, line, 16) + function(long, line, 32)
            for line, (short, long) in names.items()
        )
        run = execute(
            f".option norvc\nmv t1, ra; la a3, constants; li a4, 1; li a5, -1\n{calls}jr t1",
            f"{functions}table constants\n.skip {32 * LINE}\nend_table constants",
            core=core,
            memory=memory,
            extensions=["zbkb"],
            data=bytes(8),
        )
        counts = {node.function: node.counters for node in run.tree}
        return {
            line: {name: n - counts[short].get(name, 0) for name, n in counts[long].items()}
            for line, (short, long) in names.items()
        }

    return measure


def test_every_32_bit_core_is_listed(catalog):
    assert set(CORES) == {core.id for core in catalog.cores.values() if core.xlen == 32}


@each_core
def test_an_instruction_takes_its_cycles(added, core):
    assert {line: counts["cycles"] / 16 for line, counts in added(core).items()} == ideal(core)


@each_core
@wait_states
def test_straight_code_waits_once_for_each_line_of_flash(added, core, waits):
    counts = added(core, MemorySystem(wait_states=waits, line_bytes=LINE))[ALU]
    assert counts["cycles"] == 16 * ideal(core)[ALU] + 16 * 4 // LINE * waits


@each_core
@wait_states
def test_with_its_code_in_the_cache_a_program_waits_only_for_its_constants(added, core, waits):
    counts = added(core, MemorySystem(wait_states=waits, line_bytes=LINE, cache_bytes=16384))[LOAD]
    # On CV32E40X, what the two functions are charged at their edges differs by a cycle.
    edges = core == "cv32e40x" and waits > 0
    assert counts["cycles"] + edges == 16 * (ideal(core)[LOAD] + waits)


@wait_states
def test_picorv32_waits_for_code_and_constants_in_turn(added, waits):
    counts = added("picorv32", MemorySystem(wait_states=waits, line_bytes=LINE))[LOAD]
    late = [counts.get(name, 0) for name in ("fetch_wait_cycles", "data_wait_cycles")]
    assert (late, counts["cycles"]) == ([4 * waits, 16 * waits], 16 * 5 + 20 * waits)


@pytest.mark.parametrize(
    ("core", "line", "counter", "count"),
    [
        ("picorv32", MUL, "multiply_wait_cycles", 2),
        ("picorv32", DIV, "divide_wait_cycles", 36),
        ("cv32e40x", MULH, "multiply_wait_cycles", 3),
        ("cv32e40x", DIV, "divide_wait_cycles", 33),
        ("cv32e40x", LOAD_AND_USE, "operand_wait_cycles", 1),
        ("cv32e40x", "lw a2, 1(a0)", "loads_32", 1),
    ],
)
def test_a_wait_is_counted_under_its_cause(added, core, line, counter, count):
    assert added(core)[line][counter] == 16 * count
