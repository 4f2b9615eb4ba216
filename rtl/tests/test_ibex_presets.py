"""Ibex's presets: their cycles, their probes against Ibex's own counters, and their port."""

import struct
from dataclasses import replace

import pytest

from isebench.catalog.requests.resolve import resolve
from isebench.schema.memory import MemorySystem
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Conditions
from isebench_worker.runner.errors import RunError
from tools.depth import TEST_ALL

MAXPERF, MICRO = "ibex-maxperf", "ibex-micro"
SLOW_FLASH = MemorySystem(wait_states=5, line_bytes=4)
each_preset = pytest.mark.parametrize("core", [MAXPERF, MICRO])
# These tests build another simulator, and micro's probes are those of the default.
each_checked_preset = pytest.mark.parametrize("core", [MAXPERF, *[MICRO] * TEST_ALL])

# In the order of the manifest's first twelve counters.
CSRS = ["mcycle", "minstret", *(f"mhpmcounter{n}" for n in range(3, 13))]
WORKLOAD = """
function workload
    lw a2, 0(a0)
    beqz a2, 3f
1:  lw a3, 1(a0); lbu a4, 4(a0); sh a3, -2(a1); sw a3, -4(a1)
#ifdef __riscv_mul
    mul a3, a3, a2; mulh a4, a3, a3; div a4, a3, a2
#endif
    lw a4, 4(a0)
    aes32esmi a3, a3, a4, 1
    andi a5, a2, 3
    bnez a5, 2f
    j 2f
2:  addi a2, a2, -1
    bnez a2, 1b
3:  ret
end_function workload
"""
CONSTANTS = "table constants\n.word 0x1234, 0x5678, 9\nend_table constants"


@pytest.fixture(scope="module")
def models(bench):
    return bench.models


@pytest.fixture(scope="module")
def checking_models(bench):
    """With Ibex's own counters, and with every flip-flop at random before reset."""
    checking = {"parameters": {"MHPMCounterNum": 10}, "random_power_on": True}
    return {core: replace(bench.models[core], **checking) for core in (MAXPERF, MICRO)}


@pytest.mark.parametrize(
    ("core", "instruction", "independent", "variable"),
    [
        (MAXPERF, "lw a2, 0(a0)", 1, 1),
        (MAXPERF, "lw a2, 0(a0)\nadd a2, a2, a2", 3, 3),
        (MAXPERF, "lw a2, 1(a0)", 2, 2),
        (MAXPERF, "beq a0, a0, 1f\n1:", 3, 2),
        (MAXPERF, "bne a0, a0, 1f\n1:", 3, 1),
        (MAXPERF, "mul a2, a0, a0", 1, 1),
        (MAXPERF, "mulh a2, a0, a0", 2, 2),
        (MAXPERF, "div a2, a0, zero", 37, 2),
        (MICRO, "lw a2, 0(a0)", 2, 2),
        (MICRO, "lw a2, 1(a0)", 3, 3),
        (MICRO, "beq a0, a0, 1f\n1:", 3, 3),
        (MICRO, "bne a0, a0, 1f\n1:", 1, 1),
    ],
)
def test_base_instructions_take_their_cycles(
    execute, models, core, instruction, independent, variable
):
    def cycles(body, timing):
        body = f".option norvc\n{body}\nret"
        return execute(body, model=models[core], data=bytes(8), timing=timing).cycles

    measured = [cycles(instruction, mode) - cycles("", mode) for mode in (True, False)]
    assert measured == [independent, variable]


@each_checked_preset
@pytest.mark.parametrize("timing", [True, False])
@pytest.mark.parametrize("memory", [None, SLOW_FLASH], ids=["ideal", "flash"])
def test_the_harness_counts_what_ibex_counts(execute, checking_models, core, timing, memory):
    stores = "".join(f"csrr a2, {csr}\nsw a2, {4 * i}(a1)\n" for i, csr in enumerate(CSRS))
    freeze = "li a2, -1\ncsrw mcountinhibit, a2"

    def counts(passes):
        run = execute(
            f"mv t1, ra\naddi a1, a1, 4\ncall workload\n{freeze}\n{stores}jr t1",
            WORKLOAD,
            model=checking_models[core],
            function="workload",
            extensions=["zkne"],
            data=struct.pack("<II", passes, 0),
            output_bytes=4 + 4 * len(CSRS),
            timing=timing,
            memory=memory,
        )
        return struct.unpack("<12I", run.output[4:]), list(run.counters.values())[:12]

    # Ibex counts from reset, and what lies outside the window is the same in both runs.
    (own_few, harness_few), (own, harness) = counts(4), counts(52)
    growth = [a - b for a, b in zip(own, own_few, strict=True)]
    assert growth == [a - b for a, b in zip(harness, harness_few, strict=True)]
    assert all(growth[:10])
    assert all(growth[10:]) == (core == MAXPERF)


@each_preset
@pytest.mark.parametrize("memory", [None, SLOW_FLASH], ids=["ideal", "flash"])
@pytest.mark.parametrize(
    ("extension", "instruction", "expected"),
    [
        ("zbkb", "pack a2, a3, a4", 0x56781234),
        ("zbkb", "pack a2, a4, a3", 0x12345678),
        ("zbkb", "pack a2, a3, a3", 0x12341234),
        ("zbkb", "rori a2, a4, 4", 0x80000567),
        # kybermul, which takes four cycles.
        ("xkyber", "andi a4, a4, 0xff\nlw a3, 8(a5)\n.insn r 0x2b, 6, 2, a2, a3, a4", 9 * 0x78),
    ],
)
def test_a_unit_waits_for_the_load_before_it(
    execute, models, core, memory, extension, instruction, expected
):
    # From a warm cache, the unit's instruction arrives while the load is still under way.
    loads = "la a5, constants\nlw a3, 0(a5)\nlw a4, 4(a5)"
    run = execute(
        f"{loads}\n{instruction}\nsw a2, 0(a1)\nret",
        CONSTANTS,
        model=models[core],
        extensions=[extension],
        output_bytes=4,
        memory=memory and memory.model_copy(update={"cache_bytes": 1024}),
    )
    assert struct.unpack("<I", run.output) == (expected,)
    assert sum(list(run.counters.values())[len(models[core].core.counters) :]) == 1


@pytest.mark.parametrize(
    ("instruction", "cycles"),
    [("pack a2, a3, a4", 2), ("pack a2, a3, a3", 1), ("rori a2, a3, 14", 1)],
)
def test_only_a_real_hazard_stalls_a_unit(execute, models, instruction, cycles):
    """The shift's amount is in the place of a4's number."""

    def run(body):
        body = f".option norvc\nlw a4, 0(a0)\n{body}\nret"
        return execute(body, model=models[MAXPERF], extensions=["zbkb"], data=bytes(4))

    assert run(instruction).cycles - run("").cycles == cycles


def test_what_waits_behind_a_slow_load_is_counted_once(execute, models):
    body = "la a5, constants\nlw a3, 0(a5)\nbnez a0, 1f\n1: lw a3, 4(a5)\nmul a2, a0, a0\nret"
    memory = SLOW_FLASH.model_copy(update={"cache_bytes": 1024})
    counters = execute(body, CONSTANTS, model=models[MAXPERF], memory=memory).counters
    assert counters["data_wait_cycles"] > 0
    assert (counters["branches"], counters["multiply_wait_cycles"]) == (1, 0)


@each_preset
def test_the_window_closes_at_a_return_right_after_the_stack_is_freed(execute, models, core):
    body = "addi sp, sp, -32\nsw ra, 0(sp)\nlw ra, 0(sp)\naddi sp, sp, 32\nret"
    run = execute(body, model=models[core])
    assert (run.counters["instructions"], run.memory.stack_bytes) == (5, 32)


@pytest.mark.parametrize(
    ("core", "body", "message"),
    [
        (MAXPERF, "lw a2, 16(zero)\npack a3, a0, a0", r"subject\+0x0 .*load from 0x10"),
        (MAXPERF, "sw a2, 16(zero)\nret", r"subject\+0x0 .*store to 0x10"),
        (MAXPERF, "lw a2, 0(sp)\n.insn r 0x7b, 0, 0, a2, a2, a2", "illegal instruction"),
        (MICRO, ".word 0x02a50633 # mul a2, a0, a0", "illegal instruction"),
        (MICRO, ".word 0x08a54833 # pack x16, a0, a0", "illegal instruction"),
        (MICRO, ".word 0x08a84633 # pack a2, x16, a0", "illegal instruction"),
        (MICRO, ".word 0x09054633 # pack a2, a0, x16", "illegal instruction"),
        (MICRO, "li s1, 0", "callee_saved_register_changed"),
    ],
)
def test_what_must_trap_does(execute, models, core, body, message):
    with pytest.raises(RunError, match=message):
        execute(f"{body}\nret", model=models[core], extensions=["zbkb"])


def test_a_custom_instruction_may_not_read_a_register_that_the_core_lacks(execute, models):
    with pytest.raises(RunError, match=r"asconsigma0l .* x16, which Ibex micro lacks"):
        execute(".word 0x0105762b\nret", model=models[MICRO], extensions=["xascon"])


@each_checked_preset
def test_figures_are_the_same_from_any_power_on_state(bench, checking_models, core):
    request = RunRequest(algorithm="aes-128-ccm", extensions=["zkne"], core=core)
    spec, checking = resolve(request, bench.catalog), replace(bench, models=checking_models)
    results = [
        checking.run(spec, conditions=Conditions(power_on_seed=seed)).result for seed in (0, 1, 2)
    ]
    assert results[0].cycles
    assert results[0] == results[1] == results[2]


@pytest.mark.skipif(not TEST_ALL, reason="builds one more simulator")
@pytest.mark.parametrize("algorithm", ["aes-128-ccm", "chacha20-poly1305", "sha-256"])
def test_maxperf_without_independent_timing_takes_the_cycles_of_upstreams(bench, algorithm):
    ours = replace(bench.models[MAXPERF], quick_start=True)
    request = RunRequest(algorithm=algorithm, core=MAXPERF, data_independent_timing=False)
    spec = resolve(request, bench.catalog)
    counters = [
        replace(bench, models={MAXPERF: model}).run(spec).result.counters
        for model in (ours, replace(ours, parameters={"SecureIbex": 0}))
    ]
    assert counters[0] == counters[1]
