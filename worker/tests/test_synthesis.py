"""Real synthesis and gate-level simulation, against the shipped figures and the RTL."""

from dataclasses import replace

import pytest

from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.figures import area
from isebench.figures.energy_model import shipped_model
from isebench.schema.spec import RunRequest
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.area import Sizer, synthesize_set, usual_sets
from isebench_worker.synthesis.energy.gates import GateLevel
from isebench_worker.synthesis.energy.programs import from_spec
from isebench_worker.synthesis.library import DEFAULT_DIGEST, load_library
from isebench_worker.synthesis.plan import read_selection
from isebench_worker.synthesis.yosys import core_design, flow, map_to_cells
from tools.depth import TEST_ALL

CHIP = ["zkne"]


@pytest.fixture(scope="module")
def sizer(bench):
    cache = bench.settings.cache_dir
    return Sizer(bench.catalog, bench.catalog.cores["ibex"], load_library(cache), cache)


@pytest.fixture(scope="module")
def netlist(sizer):
    design = core_design(sizer.catalog, sizer.core, CHIP)
    return map_to_cells(design, sizer.library, sizer.cache_dir)


@pytest.fixture(scope="module")
def program(bench):
    """No part of the fit, nor of its validation."""
    request = RunRequest(algorithm="aes-192-ccm", payload="20+5", extensions=CHIP, seed=7)
    return from_spec(bench.models["ibex"], resolve(request, bench.catalog))


def test_the_shipped_areas_are_for_this_rtl_and_flow(catalog):
    for core in catalog.cores.values():
        data, view = area.shipped_area(core.id), catalog.on(core.id)
        regenerate = f"Run `./isebench area --core {core.id} --output calibration`."
        assert area.is_fresh(data, catalog), regenerate
        assert list(data.units) == list(view.hardware.every_unit), regenerate
        assert (data.flow, data.library_digest) == (flow(), DEFAULT_DIGEST), regenerate
        assert data.notes == read_selection().notes[core.xlen], regenerate
        listed = [figure.extensions for figure in data.sets]
        assert listed == (usual_sets(view) if core.synthesis else []), regenerate


@pytest.mark.parametrize(
    ("path", "fresh"),
    [
        ("rtl/extensions/zknh/ise_zknh.sv", False),
        ("rtl/cores/ibex/ise_port.svh", False),
        ("rtl/cores/ibex/ibex_chip_top.sv", False),
        ("rtl/sim/ise_units.sv", False),
        ("rtl/cores/ibex/ibex_sim_top.sv", True),
        ("rtl/sim/main.cpp", True),
        ("rtl/extensions/zknh/zknh.h", True),
        ("firmware/runtime/bytes.c", True),
    ],
)
def test_only_what_becomes_gates_makes_areas_stale(catalog, path, fresh):
    edited = load_catalog({**catalog.sources, path: catalog.sources[path] + b"`define EDITED\n"})
    assert area.is_fresh(area.shipped_area("ibex"), edited) == fresh


def test_a_set_that_is_not_listed_is_the_sum_of_its_units():
    data = area.shipped_area("ibex")
    data = data.model_copy(update={"sets": [s for s in data.sets if len(s.extensions) <= 1]})
    figure = area.area_of(data, ["zknh", "zkne"])
    assert figure.added_ge == sum(area.area_of(data, [u]).added_ge for u in ("zkne", "zknh"))
    assert (figure.estimated, figure.longest_path_ns) == (True, None)
    assert area.area_of(data, ["zkne", "xother"]) is None


def test_on_another_core_an_estimate_has_the_port_once(catalog):
    for core in [core for core in catalog.cores.values() if core.synthesis][1:]:
        data = area.shipped_area(core.id)
        figure = area.area_of(data, ["zkne", "zknh"])
        alone = data.units["zkne"].ge + data.units["zknh"].ge
        assert (figure.added_ge, figure.estimated) == (data.port_ge + alone, True)
        assert f"{data.port_ge:,.0f} GE for the port" in data.method
        assert not area.area_of(data, ["zkne"]).estimated
        assert area.area_of(data, []).added_ge == 0


def test_the_presets_lie_on_either_side_of_the_default():
    micro, default, maxperf = (area.shipped_area(f"ibex{n}") for n in ("-micro", "", "-maxperf"))
    assert micro.core_ge < default.core_ge < maxperf.core_ge


def test_the_areas_that_were_released_stay_as_they_are():
    data = area.shipped_area("ibex")
    added = [area.area_of(data, [name]).added_ge for name in ("zkne", "zknh", "zbkb")]
    assert (data.core_ge, added) == (29_791, [516, 1_170, 847])
    assert data.units["zbkb"].marshall_ge == 975.5


def test_a_wide_port_is_charged_once():
    data = area.shipped_area("ibex")
    wide = {
        name: data.units[name].model_copy(update={"reads_third": True}) for name in ("zkne", "zksh")
    }
    both = data.model_copy(update={"units": data.units | wide, "read_port_ge": 200})
    apart = sum(area.area_of(both, [name]).added_ge for name in wide)
    assert area.area_of(both, wide).added_ge == apart - 200
    alone = both.model_copy(update={"port_ge": 50, "sets": data.sets[:1]})
    assert area.area_of(alone, wide).added_ge == 50 + 200 + sum(u.ge for u in wide.values())


def test_without_any_noise_none_is_looked_for_and_no_path_is_judged(sizer):
    other = area.shipped_area("ibex").model_copy(update={"library_digest": "another"})
    lone = replace(sizer, beside=other)
    figure = lone.figure(CHIP)
    data = lone.data([lone.figure([]), figure], {"zkne": other.units["zkne"]})
    assert (data.noise_ge, data.noise_ns, "--noise" in data.method) == (None, None, True)
    is_longer = figure.longest_path_ns > data.longest_path_ns
    assert figure.lengthens_critical_path is (None if is_longer else False)
    assert "noise" not in vars(lone)


def test_a_run_carries_its_area_unless_the_rtl_has_changed(bench, measure):
    figure = area.area_of(area.shipped_area("ibex"), CHIP)
    assert dict(measure(algorithm="aes-128", extensions=CHIP).area) == {
        "core_ge": figure.core_ge,
        "added_ge": figure.added_ge,
        "estimated": False,
    }
    path, files = "rtl/extensions/zkne/ise_zkne.sv", bench.catalog.sources
    edited = replace(
        bench, catalog=load_catalog({**files, path: files[path] + b"`define EDITED\n"})
    )
    result = edited.run(resolve(RunRequest(algorithm="aes-128"), bench.catalog)).result
    assert (result.area.core_ge, result.area.added_ge) == (None, None)
    assert "earlier RTL" in result.provenance.energy_model


def test_synthesis_gives_the_shipped_figures(sizer):
    data = area.shipped_area("ibex")
    figure = synthesize_set(sizer.catalog, sizer.core, CHIP, sizer.cache_dir)
    shipped = area.area_of(data, CHIP)
    # ABC may map differently on another platform.
    assert figure.added_ge == pytest.approx(shipped.added_ge, abs=2 * data.noise_ge)
    assert figure.longest_path_ns == pytest.approx(shipped.longest_path_ns, rel=0.15)
    alone = sizer.alone(sizer.catalog.hardware.every_unit["zkne"])
    expected = data.units["zkne"].model_dump(exclude_none=True)
    assert alone.model_dump(exclude_none=True) == pytest.approx(expected, rel=0.1)


def test_a_unit_that_cannot_be_synthesized_is_explained(sizer):
    path, files = "rtl/extensions/zknh/ise_zknh.sv", sizer.catalog.sources
    broken = load_catalog({**files, path: files[path].replace(b"endmodule", b"oops endmodule")})
    with pytest.raises(RunError, match=r"could not synthesize Ibex \+ Zknh: .*ise_zknh\.sv:\d+"):
        synthesize_set(broken, sizer.core, ["zknh"], sizer.cache_dir)
    with pytest.raises(RunError, match="two units for the same instructions"):
        synthesize_set(sizer.catalog, sizer.core, ["xaesv1", "xaesv1-small"], sizer.cache_dir)
    with pytest.raises(RunError, match="CVA6 is not synthesized"):
        synthesize_set(sizer.catalog, sizer.catalog.cores["cva6"], ["zkne"], sizer.cache_dir)
    with pytest.raises(RunError, match="no such extension"):
        synthesize_set(sizer.catalog, sizer.core, ["xother"], sizer.cache_dir)


def test_the_gates_run_as_the_rtl_and_spend_what_the_model_says(sizer, netlist, program):
    gate_pj = GateLevel(netlist, sizer.catalog, sizer.core, sizer.cache_dir).energy_pj(program)
    model_pj = shipped_model().coefficients.energy_pj(program.counts, CHIP)
    assert model_pj == pytest.approx(gate_pj, rel=0.08)


@pytest.mark.parametrize("core", ["ibex", *(["ibex-maxperf", "ibex-micro"] if TEST_ALL else [])])
def test_the_gates_wait_for_flash_as_the_rtl_does(bench, sizer, core):
    """`energy_pj` raises unless they halt in the same cycle."""
    catalog, host = sizer.catalog, sizer.catalog.cores[core]
    netlist = map_to_cells(core_design(catalog, host, CHIP), sizer.library, sizer.cache_dir)
    memory = {"wait_states": 6, "line_bytes": 8}
    request = RunRequest(algorithm="aes-192", extensions=CHIP, core=core, memory_system=memory)
    program = from_spec(bench.models[core], resolve(request, catalog))
    assert program.counts["fetch_wait_cycles"] > program.counts["cycles"] / 3
    gate_pj = GateLevel(netlist, catalog, host, sizer.cache_dir).energy_pj(program)
    model_pj = shipped_model(core).coefficients.energy_pj(program.counts, CHIP)
    assert model_pj == pytest.approx(gate_pj, rel=0.08)


def test_a_netlist_that_differs_from_the_rtl_is_caught(sizer, netlist, program):
    wires = netlist.ports["data_wdata_o"]
    crossed = replace(netlist, ports=netlist.ports | {"data_wdata_o": wires[1:] + wires[:1]})
    with pytest.raises(RunError, match="other outputs than on the RTL"):
        GateLevel(crossed, sizer.catalog, sizer.core, sizer.cache_dir).energy_pj(program)


def test_a_unit_that_lengthens_the_critical_path_is_flagged(sizer):
    """Eight additions in one cycle, each starting its carry where the last one ends."""
    unit = b"""module ise_xdeep (
      input logic clk_i, rst_ni, en_i, input logic [31:0] instr_i, rs1_i, rs2_i,
      output logic claim_o, done_o, output logic [31:0] result_o);
      function automatic logic [31:0] step(logic [31:0] x);
        logic [31:0] reversed = {<<{x}};
        return reversed + rs2_i;
      endfunction
      assign claim_o  = instr_i[6:0] == 7'h7b;
      assign done_o   = en_i & claim_o;
      assign result_o = done_o ? step(step(step(step(step(step(step(step(rs1_i)))))))) : '0;
    endmodule"""
    manifest = sizer.catalog.sources["rtl/extensions/xascon/extension.toml"]
    manifest = manifest.replace(b"xascon", b"xdeep").replace(b"0101011", b"1111011")
    manifest = manifest.replace(b"asconsigma", b"deep")
    added = {"extension.toml": manifest, "ise_xdeep.sv": unit}
    files = {**sizer.catalog.sources, **{f"rtl/extensions/xdeep/{n}": d for n, d in added.items()}}
    figure = replace(sizer, catalog=load_catalog(files)).figure(["xdeep"])
    assert figure.lengthens_critical_path
    assert figure.longest_path_ns > area.shipped_area("ibex").longest_path_ns + 1
