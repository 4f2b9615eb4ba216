"""Our RTL lints clean under -Wall, and the harness compiles without warnings."""

from dataclasses import replace

import pytest

from isebench.catalog.catalog import load_catalog
from isebench.resources import ROOT
from isebench_worker.build.units import UnitLibrary
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.process import call
from tools.depth import TEST_ALL


def test_the_rtl_and_the_harness_have_no_warnings(bench):
    for core, model in bench.models.items():
        # Between them, these two have every kind of probe.
        model.lint(harness=TEST_ALL or core in ("ibex", "cva6"))


def test_the_netlist_interpreter_has_no_warnings():
    strict = ["-std=c++17", "-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-Werror"]
    assert call(["g++", *strict, "rtl/gates/main.cpp"], ROOT) == ""


def test_the_units_have_no_warnings(bench):
    for view in bench.catalog.platforms:
        for unit in view.hardware.every_unit.values():
            UnitLibrary(view, unit, bench.settings.cache_dir).lint()


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        ("rtl/cores/ibex/ibex_sim_top.sv", b"endmodule", b"logic spare;\nendmodule", "spare"),
        ("rtl/sim/main.cpp", b"Bus bus;", b"Bus bus; int spare(int x) { return 0; }", "unused"),
    ],
)
def test_the_lint_notices_a_fault(bench, path, old, new, message):
    files = bench.catalog.sources
    catalog = load_catalog({**files, path: files[path].replace(old, new)})
    with pytest.raises(RunError, match=message):
        replace(bench.models["ibex"], catalog=catalog).lint()


def test_an_edit_whose_anchor_has_moved_is_refused(bench):
    path = "rtl/cores/ibex/core.toml"
    moved = bench.catalog.sources[path].replace(b'anchor = "(rf_we_dec),"', b'anchor = "rf_we_dec"')
    catalog = load_catalog({**bench.catalog.sources, path: moved})
    model = replace(bench.models["ibex"], catalog=catalog, core=catalog.cores["ibex"])
    with pytest.raises(RunError, match=r"'rf_we_dec' occurs \d+ times in rtl/ibex_id_stage\.sv"):
        model.executable()
