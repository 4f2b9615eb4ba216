import subprocess
from hashlib import sha256

import pytest

from isebench.catalog.requests.binaries import resolve_binary
from isebench.resources import ROOT
from isebench.schema.spec import RunRequest
from isebench_worker.analyses.binary import BinaryRun
from isebench_worker.runner.tools import GCC

STARTUP = ROOT / "firmware/startup"


@pytest.fixture
def link(tmp_path):
    """A program of these files, by default on the start-up code and script that the docs offer."""

    def build(c="", asm="", flags=(), start=STARTUP / "start.S", script=STARTUP / "link.ld"):
        files = {"main.c": c, "code.S": asm}
        for name, text in files.items():
            (tmp_path / name).write_text(text + "\n")
        usual = [
            "-march=rv32imc",
            "-misa-spec=2.2",
            "-mabi=ilp32",
            "-O2",
            "-nostdlib",
            "-ffreestanding",
        ]
        command = [GCC, *usual, *flags, "-T", script, *filter(None, [start]), *files]
        command += ["-lgcc", "-o", "a.elf"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return tmp_path / "a.elf"

    return build


@pytest.fixture(scope="session")
def binary_run(bench):
    def prepare(elf, function="main", **fields):
        data = elf.read_bytes()
        request = RunRequest(binary=sha256(data).hexdigest(), function=function, **fields)
        return BinaryRun(bench, resolve_binary(request, bench.catalog, 32 * data[4]), data)

    return prepare
