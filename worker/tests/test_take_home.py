"""What leaves ISEbench and what comes into it: bundles, waveforms, and a user's own ELF file."""

import io
import json
import os
import re
import shlex
import shutil
import struct
import subprocess
import sysconfig
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from isebench.catalog.requests.resolve import resolve
from isebench.figures.bundle import make_bundle
from isebench.resources import ROOT
from isebench.schema.errors import SpecError
from isebench.schema.run import unstored_run
from isebench.schema.spec import RunRequest
from isebench.settings import Settings
from isebench_worker.analyses.binary import profile_binary
from isebench_worker.build.core_files import package_root
from isebench_worker.pipeline.bench import Bench
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.tools import CROSS, GCC

PROGRAM = r"""
#include "simple_system_common.h"
__attribute__((noipa)) unsigned work(unsigned n) {
    unsigned sum = 0;
    while (n--) __asm__ volatile("sha256sig0 %0, %1" : "=r"(sum) : "r"(sum + n));
    return sum;
}
int main(void) { work(10); puts("done\033[2J\n"); EXTRA; return 0; }
"""


@pytest.mark.parametrize(
    "arguments",
    [
        "aes-128-ccm --ise zkne+zknd --style fast",
        "aes-128 --operation decrypt --ise xaesv2-small",
        "kyber-512-90s --operation encaps --ise xkyber+zkne+zknh",
        "sha-256 --payload 3 --variable-timing",
        "aes-128 --core cva6 --ise zkne",
    ],
)
def test_a_bundle_builds_outside_the_project_and_gives_the_same_cycles(cli, tmp_path, arguments):
    done = cli("run", *arguments.split(), "--json", "--bundle", tmp_path / "run.zip")
    run = json.loads(done.stdout)
    zipfile.ZipFile(tmp_path / "run.zip").extractall(tmp_path / "with space")
    (folder,) = (tmp_path / "with space").iterdir()
    assert json.loads((folder / "spec.json").read_text()) == run["spec"]
    assert bool(list(folder.glob("rtl/extensions/**/*.sv"))) == bool(run["spec"]["extensions"])

    printed = as_its_readme_says(folder, FLAGS="--json")
    assert json.loads(printed)["counters"] == run["result"]["counters"]
    assert (folder / "libfirmware.a").exists()


def as_its_readme_says(folder, paths=None, **environment):
    """In a user's shell, which has no `isebench` on its PATH."""
    script = "\n".join(re.findall(r"(?m)^    (make.*)", (folder / "README.md").read_text()))
    for name, path in (paths or {}).items():
        script = script.replace(f"/path/to/{name}", shlex.quote(str(path)))
    path = [p for p in os.get_exec_path() if not Path(p, "isebench").exists()]
    environment = {**os.environ, "PATH": os.pathsep.join(path), "MAKEFLAGS": "-s", **environment}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_servers_bundle_with_a_plug_in_is_measured_as_its_readme_says(tmp_path):
    plugins = tmp_path / "plugins"
    shutil.copytree(ROOT / "tests/release/58b9d67/plugins/xrol", plugins / "xrol")
    bench = Bench.create(Settings(plugins=plugins))
    spec = resolve(RunRequest(algorithm="chacha20", extensions=["xrol"]), bench.catalog)
    outcome = bench.run(spec)
    _, archive = make_bundle(unstored_run(spec, outcome, datetime.now(UTC)), "", outcome.artifacts)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "bundle")
    (folder,) = (tmp_path / "bundle").iterdir()

    paths = {"isebench": Path(sysconfig.get_path("scripts"), "isebench"), "plugins": plugins}
    printed = as_its_readme_says(folder, paths, FLAGS="--json")
    assert json.loads(printed)["cycles"] == outcome.result.cycles
    (folder / "README.md").write_text("    make measure")
    with pytest.raises(AssertionError, match="Say where ISEbench is: make measure ISEBENCH="):
        as_its_readme_says(folder)


def cycles_of(dump, scope):
    """The signals of a scope in the middle of each cycle, from a value change dump."""
    own = dump[dump.index(f"$scope module {scope} ") :].split("$scope")[1]
    names = dict(re.findall(r"\$var \w+ \d+ (\S+) (\w+)", own))
    values, samples = {}, []
    for step in dump[dump.index("$enddefinitions") :].split("\n#")[1:]:
        for line in step.splitlines()[1:]:
            bits, code = line[1:].split() if line[0] == "b" else (line[0], line[1:])
            if code in names:
                values[names[code]] = int(bits, 2)
        samples.append(dict(values))
    return samples[1::2]


def test_a_decoded_waveform_has_the_instructions_and_the_ciphertext_of_fips_197(cli, tmp_path):
    inputs = [f"--input=key={bytes(range(16)).hex()}"]
    inputs += [f"--input=message={bytes(range(0, 256, 17)).hex()}"]
    path, arguments = (
        tmp_path / "run.fst",
        ["aes-128", "--ise", "zkne", "--style", "fast", "--json"],
    )
    result = json.loads(cli("run", *arguments, *inputs, "--waveform", path).stdout)["result"]
    dump = subprocess.run(["fst2vcd", path], capture_output=True, text=True, check=True).stdout
    cycles = cycles_of(dump, "u_zkne")
    assert len(cycles) == result["cycles"]
    executed = [cycle for cycle in cycles if cycle["en_i"]]
    last_round = [cycle for cycle in executed if cycle["instr_i"] >> 25 & 0b11111 == 0b10001]
    assert (len(executed), len(last_round)) == (160, 16)
    words = struct.unpack("<4I", bytes.fromhex("69c4e0d86a7b0430d8cdb78070b4c55a"))
    assert set(words) <= {cycle["result_o"] for cycle in last_round}


def test_a_waveform_shows_the_chosen_cycles_and_the_inside_of_the_unit(cli, tmp_path):
    path, stretch = tmp_path / "run.fst", ("--waveform-from", 20, "--waveform-cycles", 100)
    done = cli("run", "aes-128", "--ise", "zkne", "--style", "fast", "--waveform", path, *stretch)
    assert done.returncode == 0, done.stderr
    # GTKWave's own reader.
    dump = subprocess.run(["fst2vcd", path], capture_output=True, text=True, check=True).stdout
    times = [int(line[1:]) for line in dump.splitlines() if line.startswith("#")]
    assert times == list(range(0, 200_000, 1000))
    inside = dump[dump.index("$scope module u_zkne") :]
    code = next(line.split()[3] for line in inside.splitlines() if " done_o " in line)
    assert f"\n1{code}\n" in dump


def test_a_waveform_is_bounded(cli, tmp_path):
    run = ("run", "aes-128", "--waveform", tmp_path / "run.fst")
    assert "less than or equal to 10000" in cli(*run, "--waveform-cycles", 10_001).stderr
    assert "the call has only cycles 0 to" in cli(*run, "--waveform-from", 10**6).stderr
    assert not list(tmp_path.iterdir())


@pytest.fixture
def build(bench, tmp_path):
    """A program on the start-up code and linker script that Ibex's own package has."""
    common = package_root(bench.catalog.cores["ibex"]) / "examples/sw/simple_system/common"

    def compile_(*flags, extra=""):
        (tmp_path / "main.c").write_text(PROGRAM)
        usual = ["-march=rv32imc_zicsr_zknh", "-mabi=ilp32", "-Os", "-nostdlib", "-ffreestanding"]
        sources = ["main.c", common / "crt0.S", common / "simple_system_common.c"]
        options = [f"-I{common}", f"-DEXTRA={extra}", "-T", common / "link.ld", *flags]
        command = [GCC, *usual, *options, *sources, "-o", "main.elf"]
        subprocess.run(command, cwd=tmp_path, check=True)
        return tmp_path / "main.elf"

    return compile_


def test_a_program_for_the_simple_system_is_measured_and_labelled_unverified(cli, build):
    arguments = ("profile", build(), "--function", "work", "--ise", "Zknh")
    report = json.loads(cli(*arguments, "--json").stdout)
    assert (report["verified"], report["counters"]["sha256sig0"]) == (False, 10)
    assert report["cycles"] == report["profile"]["functions"][0]["self_cycles"] > 30
    text = cli(*arguments).stdout
    assert "UNVERIFIED" in text
    assert "done?[2J" in text


@pytest.mark.parametrize(
    ("flags", "extra", "function", "extensions", "message"),
    [
        (["-march=rv64imc_zicsr_zknh", "-mabi=lp64"], "", "work", [], "RV64, and Ibex is RV32"),
        (["-march=rv32imfc_zicsr_zknh", "-mabi=ilp32f"], "", "work", [], "floating-point"),
        (["-s"], "", "work", [], "no symbols"),
        ([], "", "wrok", [], "Did you mean work"),
        ([], "", "work", [], r"at work\+.*sha256sig0 of Zknh, .* Enable it with --ise"),
        ([], "", "puthex", ["zknh"], "without calling puthex"),
    ],
)
def test_what_cannot_be_measured_is_explained(
    bench, build, flags, extra, function, extensions, message
):
    data = build(*flags, extra=extra).read_bytes()
    with pytest.raises((SpecError, RunError), match=message):
        profile_binary(bench, data, function, bench.catalog.cores["ibex"], extensions)


def test_a_file_that_is_no_program_for_this_system_is_explained(bench, build):
    moved = build().with_name("moved.elf")
    subprocess.run([f"{CROSS}objcopy", "--change-addresses=0x300000", build(), moved], check=True)
    with pytest.raises(SpecError, match="linked for 0x400000"):
        profile_binary(bench, moved.read_bytes(), "main", bench.catalog.cores["ibex"], [])
    files = {"not RISC-V": Path(shutil.which("make")).read_bytes(), "not an ELF file": b"hello"}
    for message, data in (files | {"cut short": build().read_bytes()[:300]}).items():
        with pytest.raises(SpecError, match=message):
            profile_binary(bench, data, "main", bench.catalog.cores["ibex"], [])
