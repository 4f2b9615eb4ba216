"""The cycles of docs/cores.md, and stalls that can be worked out by hand, on each 32-bit core."""

import pytest

from isebench.schema.memory import MemorySystem

# The cycles of an ALU instruction and of a load, on ideal memory.
BASE = {
    "ibex": (1, 2),
    "ibex-maxperf": (1, 1),
    "ibex-micro": (1, 2),
    "picorv32": (3, 5),
    "cv32e40x": (1, 1),
}
LINE = 16
TABLE = f"table constants\n.skip {32 * LINE}\nend_table constants"

each_core = pytest.mark.parametrize("core", BASE)
wait_states = pytest.mark.parametrize("waits", [0, 2, 7])


def test_every_32_bit_core_is_listed(catalog):
    assert set(BASE) == {core.id for core in catalog.cores.values() if core.xlen == 32}


@pytest.fixture
def added(execute):
    """The counts that the last 16 of 32 lines add, so that the call and the return drop out."""

    def measure(core, line, memory=None):
        short, long = (
            execute(
                ".option norvc\nla a3, constants\nli a4, 1\n"
                + "".join(f"{line.format(offset=LINE * i)}\n" for i in range(count))
                + "ret",
                TABLE,
                core=core,
                memory=memory,
                data=bytes(8),
            )
            for count in (16, 32)
        )
        return {name: long.counters[name] - count for name, count in short.counters.items()}

    return measure


@each_core
@wait_states
def test_straight_code_waits_once_for_each_line_of_flash(added, core, waits):
    memory = MemorySystem(wait_states=waits, line_bytes=LINE)
    lines = 16 * 4 // LINE
    assert added(core, "add a2, a2, a4", memory)["cycles"] == 16 * BASE[core][0] + lines * waits


@each_core
@wait_states
def test_with_its_code_in_the_cache_a_program_waits_only_for_its_constants(added, core, waits):
    memory = MemorySystem(wait_states=waits, line_bytes=LINE, cache_bytes=4096)
    assert added(core, "lw a2, {offset}(a3)", memory)["cycles"] == 16 * (BASE[core][1] + waits)


@wait_states
def test_picorv32_waits_for_code_and_constants_in_turn(added, waits):
    counts = added("picorv32", "lw a2, {offset}(a3)", MemorySystem(wait_states=waits))
    assert (counts["fetch_wait_cycles"], counts["data_wait_cycles"]) == (4 * waits, 16 * waits)
    assert counts["cycles"] == 16 * 5 + 20 * waits


# PicoRV32's are those of its package's README, where that has them.
@pytest.mark.parametrize(
    ("line", "picorv32", "cv32e40x"),
    [
        ("sll a2, a2, a4", 3, 1),
        ("lw a2, 0(a0); add a2, a2, a2", 5 + 3, 3),
        ("sw a2, 0(a0)", 5, 1),
        ("beq a0, a0, 1f; 1:", 5, 3),
        ("bne a0, a0, 1f; 1:", 3, 1),
        ("j 1f; 1:", 3, 2),
        ("auipc a2, 0; jr 8(a2)", 3 + 6, 1 + 3),
        ("mul a2, a0, a0", 6, 1),
        ("mulh a2, a0, a0", 6, 4),
        ("div a2, a0, a4", 40, 34),
        ("div a2, a0, a0", 40, 14),
    ],
)
def test_base_instructions_take_their_cycles(added, line, picorv32, cv32e40x):
    measured = [added(core, line)["cycles"] / 16 for core in ("picorv32", "cv32e40x")]
    assert measured == [picorv32, cv32e40x]


@pytest.mark.parametrize(
    ("core", "line", "counter", "cycles"),
    [
        ("picorv32", "mul a2, a0, a0", "multiply_wait_cycles", 2),
        ("picorv32", "div a2, a0, a4", "divide_wait_cycles", 36),
        ("cv32e40x", "mulh a2, a0, a0", "multiply_wait_cycles", 3),
        ("cv32e40x", "div a2, a0, a4", "divide_wait_cycles", 33),
        ("cv32e40x", "lw a2, 0(a0); add a2, a2, a2", "operand_wait_cycles", 1),
        ("cv32e40x", "lw a2, 1(a0)", "cycles", 2),
        ("cv32e40x", "lw a2, 1(a0)", "loads_32", 1),
    ],
)
def test_a_wait_is_counted_under_its_cause(added, core, line, counter, cycles):
    assert added(core, line)[counter] == 16 * cycles
