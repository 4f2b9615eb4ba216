"""Square micrometres, the highest clock, and a run's total silicon."""

import csv
import hashlib
import io
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from conftest import SHARED_DATA
from isebench.catalog.catalog import load_catalog
from isebench.cli.main import app
from isebench.figures.area import area_of, shipped_area
from isebench.figures.silicon import Floorplan
from isebench.figures.speed import shipped_speed, speed_of, still_true
from isebench.figures.table import to_csv
from isebench.schema.run import unstored_run
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.speed import SpeedSizer, flow
from tools.depth import TEST_ALL

CELLS = SHARED_DATA / "liberty/sg13g2_stdcell_typ_1p20V_25C.lib"
MACRO = SHARED_DATA / "liberty/RM_IHPSG13_1P_1024x32_c2_bm_bist_typ_1p20V_25C.lib"
UM2_A_BYTE = 140_182.6944 / 4096
needs_ihp = pytest.mark.skipif(not CELLS.exists(), reason="../shared/data/liberty is absent")


def test_every_synthesized_core_has_current_figures_for_each_unit(catalog):
    for core in (core for core in catalog.cores.values() if core.synthesis):
        data, regenerate = shipped_speed(core.id), f"Map {core.id} again, as docs/area.md says."
        assert still_true(data, catalog) == data, regenerate
        assert data.units.keys() == catalog.on(core.id).hardware.every_unit.keys(), regenerate
        assert (data.flow, data.process) == (flow(), "IHP SG13G2"), regenerate
        assert "IHP PDK Authors" in data.credit
        assert round(data.sram.area_um2 / data.nand2_um2, -2) == 19_300
    assert shipped_speed("cva6") is None


@needs_ihp
def test_the_shipped_figures_have_the_digests_of_their_files():
    data = shipped_speed("ibex")
    digests = [hashlib.sha256(path.read_bytes()).hexdigest() for path in (CELLS, MACRO)]
    assert [data.library_digest, data.sram.digest] == digests


def test_an_edited_unit_loses_its_figures_and_the_others_keep_theirs(catalog):
    def after_an_edit_of(path):
        files = {**catalog.sources, path: catalog.sources[path] + b"`define EDITED\n"}
        return still_true(shipped_speed("ibex"), load_catalog(files))

    data = after_an_edit_of("rtl/extensions/zknh/ise_zknh.sv")
    assert speed_of(data, ["zknh"]) is speed_of(data, ["zkne", "zknh"]) is None
    assert speed_of(data, ["zkne"]) == speed_of(shipped_speed("ibex"), ["zkne"])
    assert after_an_edit_of("rtl/cores/ibex/ibex_chip_top.sv") is None


def test_an_estimate_is_near_each_set_that_was_mapped_whole():
    data = shipped_speed("ibex")
    several = [f for f in data.sets if "+".join(f.extensions) not in ("", *data.units)]
    of_units = data.model_copy(update={"sets": [f for f in data.sets if f not in several]})
    assert len(several) > 10
    for exact in several:
        estimate = speed_of(of_units, exact.extensions)
        assert estimate.estimated
        assert estimate.added_um2 == pytest.approx(exact.added_um2, rel=0.1, abs=1500)
        assert estimate.max_clock_mhz == pytest.approx(exact.max_clock_mhz, rel=0.08)


@pytest.mark.parametrize("memory", ["ideal", "flash", {"cache_bytes": 1024, "tables": "ram"}])
def test_a_run_has_its_core_its_units_and_its_memory_as_silicon(measure, memory):
    result = measure(algorithm="aes-128", extensions=["zkne"], memory_system=memory)
    silicon, footprint, data = result.silicon, result.memory, shipped_speed("ibex")
    held = {"ideal": footprint.flash_bytes, "flash": 0}.get(str(memory), 1024)
    in_flash = 0 if memory == "ideal" else footprint.flash_bytes
    assert silicon.sram_um2 == round((footprint.ram_bytes + held) * UM2_A_BYTE)
    assert silicon.flash_um2 == round(in_flash * UM2_A_BYTE / 4)
    chip = speed_of(data, ["zkne"])
    logic = data.core_um2 + chip.added_um2
    assert silicon.total_um2 == logic + silicon.sram_um2 + silicon.flash_um2
    assert silicon.shortest_time_us == pytest.approx(result.cycles / chip.max_clock_mhz, abs=1e-4)


def test_tables_in_ram_cost_more_silicon_than_the_unit_that_replaces_them(bench, spec):
    specs = [spec("aes-128", implementation="fast", extensions=e) for e in ([], ["zkne"])]
    runs = [unstored_run(each, bench.run(each), datetime.now(UTC)) for each in specs]
    tables, unit = csv.DictReader(io.StringIO(to_csv(runs)))
    assert float(unit["total_um2"]) == runs[1].result.silicon.total_um2 < float(tables["total_um2"])
    assert (unit["silicon_process"], unit["silicon_scaled"]) == ("IHP SG13G2", "False")


def test_a_unit_that_was_not_mapped_is_scaled_and_has_no_clock():
    data, counted = shipped_speed("ibex"), shipped_area("ibex")
    without = data.model_copy(
        update={
            "units": {name: unit for name, unit in data.units.items() if name != "xascon"},
            "sets": [figure for figure in data.sets if "xascon" not in figure.extensions],
        }
    )
    plan, members = Floorplan(without, counted), ["xascon", "zbkb"]
    added = plan.added(members, area_of(counted, members).added_ge)
    assert (added.scaled, added.max_clock_mhz, added.lowers_clock) == (True, None, None)
    assert added.um2 == pytest.approx(speed_of(data, members).added_um2, rel=0.2)
    assert plan.added(members, None) is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sram", "a.lib"], "Only the figures of --speed have memory"),
        (["--speed", "--noise"], "leave out --speed"),
        (["--speed", "--core", "cva6"], "CVA6 is not synthesized"),
        (["--noise", "--core", "cva6"], "CVA6 is not synthesized"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(arguments, cause):
    reply = CliRunner().invoke(app, ["area", "zkne", *arguments])
    assert reply.exit_code
    assert cause in " ".join(f"{reply.output} {reply.exception}".split())


@needs_ihp
@pytest.mark.skipif(not TEST_ALL, reason="It maps the core for speed")
def test_mapping_gives_the_shipped_figures_and_flags_a_deep_unit(bench):
    catalog, cache = bench.catalog, bench.settings.cache_dir
    mapper = SpeedSizer(catalog, catalog.cores["ibex"], load_library(cache, CELLS), cache)
    shallow, shipped = mapper.figure(["zksh"]), speed_of(shipped_speed("ibex"), ["zksh"])
    assert not shallow.lowers_clock
    assert shallow.max_clock_mhz == pytest.approx(shipped.max_clock_mhz, rel=0.05)
    assert shallow.added_um2 == pytest.approx(shipped.added_um2, abs=2000)

    path = "rtl/extensions/zksh/ise_zksh.sv"
    deep = b"""module ise_zksh (
      input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i,
      output logic claim_o, done_o, output logic [31:0] result_o);
      assign claim_o  = instr_i[6:0] == 7'h13;
      assign done_o   = en_i & claim_o;
      assign result_o = done_o ? 32'(rs1_i[15:0] / rs2_i[15:0]) : '0;
    endmodule"""
    divider = replace(mapper, catalog=load_catalog({**catalog.sources, path: deep})).figure(
        ["zksh"]
    )
    assert divider.lowers_clock
    assert divider.max_clock_mhz < 0.8 * shallow.max_clock_mhz
