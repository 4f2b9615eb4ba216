"""Units alone, and the areas of sets whose units are shared, alternative or without a core."""

import json
from itertools import combinations

import pytest
from typer.testing import CliRunner

from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.extensions import parse_extensions
from isebench.cli.main import app
from isebench.figures import area, energy_model
from isebench.figures.calibration import digests, is_current
from isebench_worker.synthesis.area import unit_alone
from isebench_worker.synthesis.plan import read_selection, usual_sets

MANIFEST = b"""
id = "xtiny"
name = "XTiny"
summary = "A register, and an XOR that only decryption needs."
standard = "None"
ratified = false
module = "ise_xtiny"
sources = ["ise_xtiny.sv"]
instructions.tiny = { encoding = "0000000 ttttt sssss 000 ddddd 1111011", cycles = 1 }
"""
UNIT = b"""module ise_xtiny #(parameter int Decrypt = 1) (
  input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i,
  output logic claim_o, done_o, output logic [31:0] result_o);
  assign claim_o = instr_i ==? 32'b0000000_?????_?????_000_?????_1111011;
  assign done_o  = en_i & claim_o;
  always_ff @(posedge clk_i) if (done_o) result_o <= Decrypt != 0 ? rs1_i ^ rs2_i : rs1_i;
endmodule"""


def with_tiny(catalog, folder="xtiny", unit=UNIT):
    added = {"extension.toml": MANIFEST, "ise_xtiny.sv": unit}
    return load_catalog(
        {
            **catalog.sources,
            **{f"rtl/extensions/{folder}/{name}": data for name, data in added.items()},
        }
    )


def test_a_unit_without_shipped_data_is_sized_alone(bench):
    catalog = with_tiny(bench.catalog)
    size = unit_alone(catalog, catalog.hardware.every_unit["xtiny"], bench.settings.cache_dir)
    # In Yosys's table, a flip-flop has 16 transistors, and an XOR or a multiplexer 12.
    assert size.datapath_ge == 32 * (16 + 12) / 4
    assert size.encrypt_only_ge == pytest.approx(32 * (16 + 12) / 4, rel=0.25)
    assert size.marshall_ge == pytest.approx(size.encrypt_only_ge + 32 * 12 / 4, rel=0.15)
    assert 3 <= size.depth_gates <= 8
    assert size.ge > 32 * 4


@pytest.mark.parametrize("core", ["ibex", "cva6"])
def test_an_estimate_has_the_units_that_a_run_gets(catalog, core):
    data, view = area.shipped_area(core), catalog.on(core)
    for members in (each for size in range(4) for each in combinations(view.extensions, size)):
        assert area.units_of(data, members) == [unit.id for unit in view.hardware.units(members)]
        assert (area.area_of(data, members) is None) == bool(view.hardware.conflict(members))


def test_a_shared_unit_counts_once():
    data = area.shipped_area("ibex")

    def added(*members):
        return area.area_of(data, members).added_ge

    assert added("zkne", "xascon", "zknd") == added("zknd", "zkne") + added("xascon")
    assert added("zknd", "zkne") < added("zknd") + added("zkne")


def test_a_new_unit_makes_the_data_stale_only_if_it_replaces_one(catalog):
    data, model = area.shipped_area("ibex"), energy_model.shipped_model()
    assert area.is_fresh(data, with_tiny(catalog))
    assert energy_model.is_fresh(model, with_tiny(catalog))

    path = "rtl/extensions/zksh/extension.toml"
    shared = b'[[shared]]\ntogether_with = ["zknh"]\nmodule = "m"\nsources = ["ise_zksh.sv"]\n'
    sharing = load_catalog({**catalog.sources, path: catalog.sources[path] + shared})
    assert not area.is_fresh(data, sharing)
    assert not energy_model.is_fresh(model, sharing)


def test_data_with_a_plug_in_outlasts_its_removal_but_not_its_edit(catalog):
    core, units = catalog.cores["ibex"], ["zkne", "xtiny"]
    loaded = with_tiny(catalog, "plugin-mine")
    made = digests(loaded, core, units)
    assert is_current(loaded, core, units, *made)
    assert is_current(catalog, core, units, *made)
    assert not is_current(
        with_tiny(catalog, "plugin-mine", UNIT + b"`define EDITED\n"), core, units, *made
    )


def test_each_width_goes_stale_with_its_own_units(catalog):
    path = "rtl/extensions/zknh/rv64/ise_zknh64.sv"
    edited = load_catalog({**catalog.sources, path: catalog.sources[path] + b"`define EDITED\n"})
    assert area.is_fresh(area.shipped_area("ibex"), edited)
    assert not area.is_fresh(area.shipped_area("cva6"), edited)


def test_every_listed_set_is_synthesized(catalog):
    for text in read_selection().sets:
        assert parse_extensions([text], catalog) in usual_sets(catalog)


def test_a_core_that_is_not_synthesized_gets_the_sum_of_its_units():
    reply = CliRunner().invoke(app, ["area", "zksed", "--core", "cva6", "--json"])
    data = json.loads(reply.stdout)
    (figure,) = data["sets"]
    assert (data["core_ge"], figure["added_percent"], figure["estimated"]) == (None, None, True)
    assert figure["added_ge"] == data["units"]["zksed"]["ge"]
    assert figure["added_ge"] == pytest.approx(area.shipped_area("cva6").units["zksed"].ge, rel=0.1)


@pytest.mark.parametrize(
    ("units", "published"),
    [(["zbkb"], 766 + 177 + 52), (["zbkc"], 2248.5), (["zbkx"], 756.5), (["zknh", "zksh"], 2030.5)],
)
def test_a_unit_is_no_larger_than_in_table_19_of_nisanci(units, published):
    sizes = area.shipped_area("ibex").units
    assert sum(sizes[unit].marshall_ge for unit in units) <= published


def test_xkyber_adds_no_more_than_in_the_thesis():
    data = area.shipped_area("ibex")
    assert area.area_of(data, ["xkyber"]).added_ge <= 42_076 - 38_132
