"""What the harness sees of PicoRV32 and CV32E40X, held to what it sees of Ibex."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from isebench.catalog.requests.resolve import resolve
from isebench.schema.memory import MemorySystem
from isebench.schema.spec import RunRequest
from isebench_worker.analyses.traces import read_stretches
from isebench_worker.bench import Conditions
from isebench_worker.runner.errors import RunError
from tools.depth import TEST_ALL

each_core = pytest.mark.parametrize("core", ["picorv32", "cv32e40x"])


def without_time(counters):
    return {name: n for name, n in counters.items() if n and not name.endswith("cycles")}


@each_core
@pytest.mark.parametrize("memory", ["ideal", "cached-flash"])
def test_the_same_firmware_does_the_same_as_on_ibex(measure, core, memory):
    request = {"algorithm": "aes-128-ccm", "extensions": ["zkne"]}
    ours = measure(core=core, memory_system=memory, **request)
    theirs = measure(data_independent_timing=False, **request)

    def shape(result):
        return [(n.function, n.parent, n.calls, n.counters["instructions"]) for n in result.profile]

    assert without_time(theirs.counters).items() <= ours.counters.items()
    assert shape(ours) == shape(theirs)
    assert sum(node.self_cycles for node in ours.profile) == ours.cycles
    assert (ours.outputs, ours.memory.stack_bytes) == (theirs.outputs, theirs.memory.stack_bytes)
    assert ours.energy.core_pj is None
    assert "has no energy model" in ours.energy.core_method


@each_core
def test_the_trace_gives_each_access_to_its_own_instruction(execute, tmp_path, core):
    body = """
        la t0, constants; lbu a2, 3(t0); sh a2, 6(a1); lw a3, 32(t0); add a2, a2, a3; lh a2, 2(a0)
        sb a2, 1(a1); ret
    """

    def accesses(core):
        run = execute(
            body,
            "table constants\n.skip 64\nend_table constants",
            core=core,
            data=bytes(4),
            output_bytes=8,
            memory=MemorySystem(wait_states=4),
            options={"trace": tmp_path / "trace"},
        )
        trace = next(read_stretches(tmp_path / "trace", [0])).records
        assert trace["cycles"].sum() == run.cycles
        table = run.firmware.image.address_of("constants")
        return [at - table if 0 <= at - table < 64 else at for at in trace["data_address"].tolist()]

    assert accesses(core) == accesses("ibex")


@each_core
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("nop\nlw a2, 16(zero)\nret", r"trapped at subject\+0x2 .*load from 0x10, outside RAM"),
        ("sw a2, 16(zero)\nret", r"trapped at subject\+0x0 .*store to 0x10, outside RAM"),
        ("li a2, 0x40\njr a2", r"trapped at subject\+0x4 .*jumped outside RAM, to 0x40"),
        ("nop\necall", r"subject\+0x2 .*environment call"),
        ("c.ebreak", "breakpoint"),
        (".option norvc\nebreak", "breakpoint"),
        ("csrsi 0x7c0, 2", r"subject\+0x0 .*illegal instruction 0x7c016073"),
        ("nop\n1: j 1b", r"still running at subject\+0x2 .* after 5,000 cycles"),
        ("li s3, 0\nret", "callee_saved_register_changed"),
    ],
)
def test_a_program_that_goes_wrong_is_explained(execute, core, body, message):
    with pytest.raises(RunError, match=message):
        execute(body, core=core, max_cycles=5_000)


@pytest.mark.parametrize("access", ["lw a2, 2", "lhu a2, 1", "sw a2, 1", "sh a2, 3"])
def test_only_a_core_that_declares_it_has_misaligned_access(execute, catalog, access):
    body = f"nop\n{access}(a0)\nret"
    assert "misaligned-access" in catalog.cores["cv32e40x"].features
    assert execute(body, core="cv32e40x", data=bytes(8)).counters["instructions"] == 3
    assert "misaligned-access" not in catalog.cores["picorv32"].features
    kind = "load from" if access.startswith("l") else "store to"
    message = rf"subject\+0x2 .*misaligned {kind} 0x\w+, which this core does not support"
    with pytest.raises(RunError, match=message):
        execute(body, core="picorv32", data=bytes(8))


@each_core
def test_the_timing_check_tells_tables_from_instructions(measure, core):
    def check(**request):
        return measure(algorithm="aes-128", core=core, timing_check=True, **request).timing_check

    assert check(extensions=["zkne"], memory_system="flash").differing == []
    assert check().differing == ["addresses"]
    assert check(memory_system="flash").differing == ["cycles", "addresses"]


@pytest.mark.skipif(not TEST_ALL, reason="builds one more simulator")
@each_core
def test_figures_are_the_same_from_any_power_on_state(bench, core):
    spec = resolve(RunRequest(algorithm="sha-256", extensions=["zknh"], core=core), bench.catalog)
    at_random = replace(bench, models={core: replace(bench.models[core], random_power_on=True)})
    expected = bench.run(spec).result.counters
    for seed in range(1, 9):
        outcome = at_random.run(spec, conditions=Conditions(power_on_seed=seed))
        assert outcome.error is None
        assert outcome.result.counters == expected


@pytest.mark.skipif(not TEST_ALL, reason="builds one more simulator")
@each_core
def test_a_waveform_and_a_bundle_are_of_the_measured_run(cli, tmp_path, core):
    wave, bundle = tmp_path / "run.fst", tmp_path / "run.zip"
    run = ("run", "aes-128", "--core", core, "--ise", "zkne", "--style", "fast", "--json")
    done = cli(*run, "--waveform", wave, "--waveform-cycles", 200, "--bundle", bundle)
    cycles = json.loads(done.stdout)["result"]["cycles"]
    dump = subprocess.run(["fst2vcd", wave], capture_output=True, text=True, check=True).stdout
    assert "$scope module u_zkne" in dump
    assert sum(line.startswith("#") for line in dump.splitlines()) == 2 * 200

    shutil.unpack_archive(bundle, tmp_path / "bundle")
    folder = next((tmp_path / "bundle").rglob("Makefile")).parent
    subprocess.run(["make", "-s"], cwd=folder, check=True)
    which = ("--function", "block_encrypt", "--core", core, "--ise", "zkne", "--json")
    assert json.loads(cli("profile", folder / "firmware.elf", *which).stdout)["cycles"] == cycles
