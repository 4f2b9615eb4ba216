"""What the harness measures on CVA6, which retires two instructions at a time and has caches."""

import struct
from dataclasses import replace

import pytest

from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Conditions
from isebench_worker.build.simulator import Simulator
from isebench_worker.runner.errors import RunError
from tools.depth import TEST_ALL


@pytest.fixture(scope="module")
def run(execute):
    return lambda body, rest="", **options: execute(body, rest, core="cva6", **options)


def read_trace(path):
    """The pc, data address, cycles and node of each instruction."""
    return list(struct.iter_unpack("<4I", path.read_bytes()))


def test_a_known_function_is_counted_exactly(run):
    done = run(
        """
        .option norvc
        addi sp, sp, -48
        ld a2, 0(a0); lw a3, 8(a0); lhu a4, 12(a0); lb a5, 14(a0)
        sd a2, 0(sp); sd a3, 8(sp); sb a5, 16(sp)
        bne a0, a0, 1f
        1: addi sp, sp, 48
        .option rvc
        ret
        """,
        data=bytes(16),
    )
    parts = {"code_bytes": 42, "static_bytes": 0, "stack_bytes": 48}
    assert dict(done.memory) == parts | {"flash_bytes": 42, "ram_bytes": 48}
    timing = ("cycles", "misses", "mispredictions")
    assert {k: n for k, n in done.counters.items() if n and not k.endswith(timing)} == {
        "instructions": 11,
        "compressed_instructions": 1,
        "jumps": 1,
        "branches": 1,
        "loads": 4,
        **{f"loads_{bits}": 1 for bits in (8, 16, 32, 64)},
        "stores": 3,
        "stores_8": 1,
        "stores_64": 2,
    }


@pytest.mark.parametrize(
    ("pair", "cycles"),
    [
        ("add a2, a3, a3; add a3, a2, a2", 2),
        ("add a2, a3, a3; add a2, a3, a3", 4),
        ("mul a2, a3, a3; mul a3, a2, a2", 4),
        ("ld a2, 0(a3); ld a3, 0(a2)", 6),
    ],
    ids=["forwarded", "one destination", "multiplier", "loads"],
)
def test_base_instructions_take_their_cycles(run, pair, cycles):
    def body(count):
        return f".option norvc\nsd a1, 0(a1); fence; mv a3, a1\n.rept {count}\n{pair}\n.endr\nret"

    short, long = (run(body(count), output_bytes=8).cycles for count in (5, 15))
    assert long - short == 10 * cycles


def test_the_second_pass_finds_the_caches_warm(run):
    done = run(
        ".option norvc\n.set at, 0\n.rept 64\nld a2, at(a0)\n.set at, at + 16\n.endr\nret",
        data=bytes(1024),
    )
    assert done.counters["data_cache_misses"] == done.counters["instruction_cache_misses"] == 0
    assert done.report.cold_cycles > done.cycles + 64 * 4


def test_data_larger_than_the_cache_misses_in_the_second_pass_too(run):
    body = "li t0, 4096\n1: ld a2, 0(a0); addi a0, a0, 16; addi t0, t0, -1; bnez t0, 1b; ret"
    assert run(body, data=bytes(65536)).counters["data_cache_misses"] > 2048


def test_the_job_and_the_variables_are_restored_between_the_passes(run):
    count = "ld a3, 0(a2); addi a3, a3, 1; sd a3, 0(a2); sd a3, 0(a1); addi a1, a1, 8"
    done = run(
        f"mv a2, a0; {count}; la a2, set; {count}; la a2, zeroed; {count}; ret",
        ".data; .balign 8; set: .dword 20\n.bss; .balign 8; zeroed: .skip 8",
        data=struct.pack("<Q", 10),
        output_bytes=24,
    )
    assert struct.unpack("<3Q", done.output) == (11, 21, 1)
    assert done.report.cold_job == done.report.job


def test_instructions_that_retire_together_are_each_traced_and_profiled(run, tmp_path):
    done = run(
        """.option norvc
        mv t1, ra; li t0, 5
        1: ld a2, 8(a0); addi sp, sp, -16; jal leaf; addi sp, sp, 16; sw a2, 4(a1)
        addi t0, t0, -1; bnez t0, 1b; jr t1""",
        "function leaf\nlbu a3, 3(a0)\nlbu a4, 5(a0)\nret\nend_function leaf",
        data=bytes(16),
        output_bytes=8,
        options={"trace": tmp_path / "trace"},
    )
    trace = read_trace(tmp_path / "trace")
    assert any(cycles == 0 for _, _, cycles, _ in trace)
    assert len(trace) == done.counters["instructions"] == 3 + 5 * 10
    assert sum(cycles for _, _, cycles, _ in trace) == done.cycles
    source, sink = (done.job.address + done.job.buffers[name].start for name in ("in", "out"))
    accesses = [(source + 8, 0), (source + 3, 1), (source + 5, 1), (sink + 4, 0)]
    assert [(address, node) for _, address, _, node in trace if address] == accesses * 5

    assert [(n.function, n.calls, n.counters["instructions"]) for n in done.tree] == [
        ("subject", 1, 38),
        ("leaf", 5, 15),
    ]
    assert done.memory.stack_bytes == 16
    assert [sum(column) for column in zip(*done.report.addresses, strict=True)][1:] == [
        done.cycles,
        len(trace),
    ]


def test_the_console_has_each_byte_once_and_no_file_is_left(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "".join(f"li a3, {byte}; sb a3, 0(a2)\n" for byte in b"hello")
    assert run(f"li a2, 0x20000\n{text}ret").report.console == b"hello"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("nop\nld a2, 16(zero)", r"trapped at subject\+0x2 .*load from 0x10, outside RAM"),
        ("ld a2, 0(sp)\nld a3, 16(zero)", r"trapped at subject\+0x2 .*load from 0x10, outside"),
        ("li a2, 1 << 32\nadd a2, a2, sp\nsd a2, 0(a2)", "store to 0x10017.*, outside RAM"),
        ("sw a2, 16(zero)\nret", r"trapped at subject\+0x0 .*store to 0x10, outside RAM"),
        ("ld a2, 4(a0)\nret", r"trapped at subject\+0x0 .*misaligned load from 0x18"),
        ("sh a2, 1(a0)\nret", r"trapped at subject\+0x0 .*misaligned store to 0x18"),
        ("li a2, 0x40\njr a2", r"trapped at subject\+0x4 .*jumped outside RAM, to 0x40"),
        ("ecall", "environment call"),
        ("nop\n1: j 1b", r"still running at subject\+0x2 .* after 5,000 cycles"),
        ("wfi\nret", "still running at subject"),
        ("li s3, 0\nret", "callee_saved_register_changed"),
        ("li a2, 0x20008\nli a3, 1\nsw a3, 0(a2)\n1: j 1b", "without a proper return from subject"),
    ],
)
def test_a_program_that_goes_wrong_is_explained(run, body, message):
    with pytest.raises(RunError, match=message):
        run(body, max_cycles=5000)


def test_a_result_has_cold_cycles_and_no_core_energy(measure):
    request = {"algorithm": "sha-512", "operation": "compress"}
    result = measure(**request, core="cva6")
    assert result.cold_cycles > result.cycles
    assert measure(**request).cold_cycles is None

    energy = result.energy
    assert (energy.core_pj, energy.total_pj, result.area.core_ge) == (None, None, None)
    assert "CVA6 has no energy model" in energy.core_method
    loaded, stored = (
        sum(bits * result.counters[f"{access}_{bits}"] for bits in (8, 16, 32, 64))
        for access in ("loads", "stores")
    )
    assert result.counters["loads_64"] > 0
    femtojoules = loaded * energy.read_fj_per_bit + stored * energy.write_fj_per_bit
    assert energy.data_pj == pytest.approx(femtojoules / 1000, abs=0.001)


# ----- On a second model: the package's own RTL without our shortcuts, with every flip-flop at
# random before reset, and with the units built in.

# Random reads and writes over more than the data cache, with divisions, and branches and indirect
# jumps that go by the data.
WORKLOAD = """
function workload
    li t0, 250; li a2, 1; li a3, 6364136223846793005; li a7, 0xfff8
1:  mul a2, a2, a3; addi a2, a2, 1
    srli a4, a2, 40; and a4, a4, a7; add a4, a4, a0
    .rept 10
    lbu a5, 1(a4); sb a2, 2(a4); li a6, 4096; add a4, a4, a6
    .endr
    div a5, a2, t0; sh a5, 4(a4); lw a6, 4(a4)
    bltz a2, 2f
    .insn r 0x5b, 0, 0, zero, a2, a6
    .insn r 0x5b, 0, 1, a6, a5, a3
    pack a5, a5, a6
2:  srli a4, a2, 60; andi a4, a4, 4; la a5, 3f; add a4, a4, a5; jr a4
3:  .option norvc
    xor a2, a2, a6
    addi t0, t0, -1; bnez t0, 1b
    ret
end_function workload
"""
UNITS = ["xgf128", "zbkb", "zknh"]
builds_another = pytest.mark.skipif(not TEST_ALL, reason="builds CVA6 again, which takes minutes")


@pytest.fixture(scope="module")
def checking(bench):
    usual = bench.models["cva6"]
    units = usual.catalog.hardware.units(UNITS)
    options = {"random_power_on": True, "built_in": units, "shortcuts": False}
    return Simulator(usual.catalog, usual.core, usual.cache_dir, **options)


@builds_another
def test_the_shortcuts_change_the_cycles_of_no_instruction(bench, execute, checking, tmp_path):
    def observe(model):
        done = execute(
            "mv t1, ra; la a0, area; call workload; sd a2, 0(a1); jr t1",
            f"{WORKLOAD}\n.equ area, 0x140000",
            model=model,
            extensions=UNITS,
            output_bytes=8,
            options={"trace": tmp_path / "trace"},
        )
        assert min(done.counters[name] for name in ("data_cache_misses", "mispredictions")) > 100
        return done.report, read_trace(tmp_path / "trace")

    assert observe(bench.models["cva6"]) == observe(checking)


def test_the_harness_counts_what_cva6_counts(run):
    # In the order of the manifest's counters. CVA6 has its own at fixed places.
    csrs = [0xB00, 0xB02, 0xB03, 0xB04, 0xB0E, 0xB0F, 0xB10, 0xB07, 0xB08, 0xB0B]

    def counts(passes):
        def read(offset):
            return "".join(
                f"csrr a4, {csr}; sd a4, {offset + 8 * i}(a1); fence\n"
                for i, csr in enumerate(csrs)
            )

        done = run(
            f"mv t1, ra; ld t2, 0(a0)\n{read(0)}li a0, 0x140000; call workload\n{read(80)}jr t1",
            WORKLOAD.replace("li t0, 250", "mv t0, t2"),
            extensions=UNITS,
            data=struct.pack("<Q", passes),
            output_bytes=160,
        )
        own = struct.unpack("<20Q", done.output)
        *ours, jumps, branches = list(done.counters.values())[:11]
        return [own[10 + i] - own[i] for i in range(10)], [*ours, jumps + branches]

    # What lies around the two readings is the same in both runs.
    (own_few, ours_few), (own, ours) = counts(20), counts(120)
    growth = [a - b for a, b in zip(own, own_few, strict=True)]
    assert growth == [a - b for a, b in zip(ours, ours_few, strict=True)]
    assert sum(map(bool, growth)) >= 8


@builds_another
def test_figures_are_the_same_from_any_power_on_state(bench, checking):
    request = RunRequest(
        algorithm="sha-512", implementation="fast", extensions=["zbkb", "zknh"], core="cva6"
    )
    spec = resolve(request, bench.catalog)
    expected = bench.run(spec).result.model_dump(exclude={"provenance"})
    other = replace(bench, models={"cva6": checking})
    for seed in (1, 2, 3):
        result = other.run(spec, conditions=Conditions(power_on_seed=seed)).result
        assert result.model_dump(exclude={"provenance"}) == expected


@pytest.mark.parametrize("algorithm", ["sha-256", "sha-512"])
@pytest.mark.parametrize("style", ["compact", "fast"])
def test_sha2_pads_at_each_boundary_and_takes_any_alignment(bench, fault_of, algorithm, style):
    block = bench.catalog.algorithms[algorithm].rate_bytes
    room = block - block // 8
    for skew, length in enumerate([2 * block, 0, room - 1, room, block + 9, block, block - 1]):
        fault = fault_of(
            Conditions(misalignment={"message": skew, "digest": skew}),
            algorithm=algorithm,
            implementation=style,
            extensions=["zbkb", "zknh"],
            payload={"message_bytes": length},
            core="cva6",
        )
        assert fault is None


@pytest.mark.parametrize("extensions", [[], ["zbkb"], ["zknh"]], ids=str)
@pytest.mark.parametrize("style", ["compact", "fast"])
def test_the_other_variants_of_sha_512_verify(measure, style, extensions):
    """The record covers each variant with SHA-256, which takes other paths through them."""
    request = {"implementation": style, "extensions": extensions, "core": "cva6"}
    result = measure(algorithm="sha-512", operation="compress", **request)
    assert result.unused_extensions == []
