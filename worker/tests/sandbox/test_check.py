"""The check of a user's sources: each fault at its file and line."""

import pytest

from isebench import resources
from isebench.catalog.diagnostics import diagnostics_of
from isebench.catalog.user_sources import with_sources
from isebench.schema.errors import ManifestError
from isebench_worker.build.vetting.rules import refusals
from isebench_worker.plugins.steps import check_sources
from isebench_worker.synthesis.run_area import area_of_run
from tools.depth import TEST_ALL

UNUSED = "  logic unused;"


def first_fault(bench, files):
    step = next(step for step in check_sources(bench.with_sources(files)) if not step.ok)
    return step.name, step.diagnostics[0]


def line_of(files, name, text):
    return files[name].decode().partition(text)[0].count("\n") + 1


def test_a_sound_unit_passes_and_ends_with_its_area(bench, template):
    steps = list(check_sources(bench.with_sources(template("extension"))))
    assert [step.name.rpartition(": ")[2] for step in steps[:7]] == [
        *("manifests", "lint", "encoding", "model", "latency", "sequences", "other encodings")
    ]
    assert [(step.ok, step.diagnostics) for step in steps] == [(True, [])] * 9
    assert steps[-1].name == "area"
    assert 300 < steps[-1].added_ge < 1500


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('initial $readmemh("{}", table_q);', "$readmemh reads a file"),
        ('`define LOAD(f) $``f``h\ninitial `LOAD(readmem)("{}", table_q);', "$readmemh reads a"),
        ('`ifdef VERILATOR\ninitial $c("puts(0);"); `endif', "$c calls code of the host"),
        ('`include "{}"', "Cannot find include file"),
    ],
)
def test_rtl_that_reaches_for_the_host_is_refused_at_its_line(
    bench, template, run_sources, private, text, cause
):
    files = template("extension", {"ise_mine.sv": (UNUSED, f"{text.format(private)}\n{UNUSED}")})
    name, fault = first_fault(bench, files)
    assert name.endswith("lint")
    assert (fault.file, fault.line) == ("ise_mine.sv", line_of(files, "ise_mine.sv", UNUSED) - 1)
    assert fault.message.startswith(cause)
    # Neither a run nor a synthesis needs the check to have come first.
    assert cause in run_sources(files, "chacha20", extensions=["mine"]).error
    theirs, log = bench.with_sources(files), []
    area_of_run(
        bench.calibrations["ibex"].area, ["mine"], theirs.catalog.on("ibex"), bench.settings, log
    )
    assert cause in log[0]


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ('import "DPI-C" function int f(int a);', 'import "DPI-C" calls code of the host'),
        ('export /* to C */ "DPI-C" function f;', 'export "DPI-C" calls code of the host'),
        ('assign a = $c32("1");', "$c32 calls code of the host"),
        ('initial $system("make");', "$system calls code of the host"),
        ('initial f = $fopen("log");', "$fopen is not offered"),
        ('always @* $display("%x", a);', "$display prints"),
        ("`systemc_header", "`systemc_header calls code of the host"),
        ("`verilator_config", "`verilator_config is not offered"),
        ('/* $readmemh */ import pkg::*; wire \\$c = $clog2("$fopen"); // $system', None),
    ],
)
def test_the_rules_go_by_tokens(text, refused):
    found = [each["message"] for each in refusals(f"module m;\n{text}\nendmodule")]
    assert [message[: len(refused or "")] for message in found] == [refused] * bool(refused)


def test_no_built_in_unit_would_be_refused():
    paths = list((resources.ROOT / "rtl/extensions").rglob("*.sv"))
    found = {each["message"] for path in paths for each in refusals(path.read_text())}
    # Their directives are gone once they are preprocessed.
    assert paths
    assert [message for message in found if not message.startswith("`")] == []


@pytest.mark.parametrize(
    ("name", "old", "new", "column", "cause"),
    [
        ("ise_mine.sv", "x << amount", "y << amount", 21, "Can't find definition of variable"),
        ("ise_mine.sv", UNUSED, f"  logic spare;\n{UNUSED}", 9, "Signal is not driven, nor used"),
        ("model.py", "rs1 << imm", "rs1 << imn", None, "NameError: name 'imn'"),
        ("chacha_step.h", "d ^ a", "d ^ z", 64, "'z' undeclared"),
    ],
)
def test_a_fault_has_its_file_line_and_column(bench, template, name, old, new, column, cause):
    files = template("extension", {name: (old, new)})
    _, fault = first_fault(bench, files)
    assert (fault.severity, fault.file, fault.line) == ("error", name, line_of(files, name, new))
    assert fault.message.startswith(cause)
    assert fault.column == column


def test_an_extension_that_never_runs_is_warned_of(bench, template):
    variant = ('name = "software"', 'name = "zbkb"\nrequires = ["zbkb"]')
    manifest = template("algorithm")["algorithm.toml"].decode()
    more = manifest + "\n[[parts" + manifest.partition("\n[[parts")[2].replace(*variant)
    steps = list(check_sources(bench.with_sources(template("algorithm", {"algorithm.toml": more}))))
    (warning,) = (each for step in steps for each in step.diagnostics)
    assert all(step.ok for step in steps)
    assert warning.severity == "warning"
    assert warning.message.startswith("Zbkb is enabled, but none of its instructions ran.")


@pytest.mark.skipif(not TEST_ALL, reason="it builds another unit")
def test_a_fork_of_a_built_in_unit_has_the_models_that_it_imports(bench):
    folder = resources.ROOT / "rtl/extensions/xaesv1"
    files = {p.name: p.read_bytes() for p in folder.iterdir() if p.is_file()}
    files = {n.replace("xaesv1", "xfork"): d.replace(b"xaesv1", b"xfork") for n, d in files.items()}
    files = {n: d.replace(b"v1.", b"fork.").replace(b"\nv1_", b"\nfork_") for n, d in files.items()}
    files = {n: d.replace(b"0001011", b"1111011") for n, d in files.items()}
    steps = list(check_sources(bench.with_sources(files)))
    assert [step.text for step in steps if not step.ok] == []
    assert sum(step.name.endswith("model") for step in steps) == 4


@pytest.mark.parametrize(
    ("kind", "name", "old", "new", "cause"),
    [
        ("extension", "extension.toml", '"ise_mine"', '"ise mine"', "is not a name of letters"),
        ("extension", "extension.toml", "cycles = 1", "cycles = 1, immediates = 99", "has more"),
        ("extension", "extension.toml", '"mine.rol"', '"cycles"', "core's counters"),
        ("extension", "extension.toml", 'id = "mine"', 'id = "Mine!"', "An id is letters"),
        ("algorithm", "algorithm.toml", "xlens", 'includes = ["$(HOME)"]\nxlens', "is not a path"),
        ("algorithm", "algorithm.toml", "output_bytes = 4", "output_bytes = 4000000", "A size may"),
    ],
)
def test_a_manifests_fault_has_its_line(catalog, template, kind, name, old, new, cause):
    files = template(kind, {name: (old, new)})
    with pytest.raises(ManifestError, match=cause) as caught:
        with_sources(catalog, files)
    (fault,) = diagnostics_of(str(caught.value), files)
    assert (fault.file, fault.line) == (name, line_of(files, name, new))


def test_variants_that_combine_without_bound_are_refused(catalog, template):
    names = [f"p{index}" for index in range(12)]
    text = template("algorithm")["algorithm.toml"].decode().partition("\n[[parts")[0]
    text = text.replace('parts = ["mine"]', f"parts = {names}")
    for part, extension in zip(names, catalog.every_extension, strict=False):
        for requires in ([], [extension]):
            text += f'\n[[parts.{part}]]\nstyles = ["fast"]\nsources = []\nrequires = {requires}'
    with pytest.raises(ManifestError, match="combine to over 1,024 sets"):
        with_sources(catalog, template("algorithm", {"algorithm.toml": text}))


def test_a_user_brings_no_core(bench, template):
    preset = 'id = "theirs"\nname = "Theirs"\npreset_of = "ibex"\n'
    theirs = bench.with_sources(template("algorithm", {"core.toml": preset}))
    assert theirs.catalog.cores.keys() == bench.catalog.cores.keys()
    assert not theirs.catalog.sources.files_in("rtl/cores/plugin-user_sources")
    (warning,) = next(check_sources(theirs)).diagnostics
    assert (warning.file, warning.message[:15]) == ("core.toml", "It is not used.")


def test_a_library_is_checked_by_its_algorithms_oracle(bench, template):
    manifest = b'[[libraries]]\nalgorithm = "sha-256"\nstyle = "mine"\nsources = ["mine.c"]\n'
    crc = template("algorithm")["mine.c"]
    name, fault = first_fault(bench, {"algorithm.toml": manifest, "mine.c": crc})
    assert name == "sha-256/hash/mine/none/zigbee"
    assert fault.message.startswith("The digest is wrong from byte 0")
