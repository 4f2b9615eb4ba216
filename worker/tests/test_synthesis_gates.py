"""Programs side by side on a netlist, and a technology's model against its own gates."""

from dataclasses import replace

import pytest

from conftest import SHARED_DATA
from isebench.catalog.requests.resolve import resolve
from isebench.figures.energy_model import IHP, shipped_model
from isebench.schema.spec import RunRequest
from isebench_worker.runner.errors import RunError
from isebench_worker.synthesis.energy.gates import GateLevel
from isebench_worker.synthesis.energy.programs import from_spec
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.yosys import core_design, map_to_cells
from tools.depth import TEST_ALL

CHIP = ["zkne"]
CELLS = SHARED_DATA / "liberty/sg13g2_stdcell_typ_1p20V_25C.lib"


def gates_of(bench, liberty=None):
    model, cache_dir = bench.models["ibex"], bench.settings.cache_dir
    design = core_design(model.catalog, model.core, CHIP)
    netlist = map_to_cells(design, load_library(cache_dir, liberty), cache_dir)
    return GateLevel(netlist, model.catalog, model.core, cache_dir, in_process=bool(liberty))


def program(bench, cut_at=None, **request):
    spec = resolve(RunRequest(extensions=CHIP, **request), bench.catalog)
    return from_spec(bench.models["ibex"], spec, held_out=True, cut_at=cut_at)


@pytest.fixture(scope="module")
def gates(bench):
    return gates_of(bench)


def test_a_program_costs_the_same_beside_others_as_alone(bench, gates):
    programs = [
        program(bench, algorithm="aes-128"),
        program(bench, algorithm="aes-128", memory_system="flash"),
        program(bench, 700, algorithm="sha-256"),
    ]
    alone = [gates.energy_pj(each) for each in programs]
    assert len(set(alone)) == 3
    assert [spent.pj for spent in gates.measure(programs * 22)] == pytest.approx(alone * 22)


def test_a_program_that_is_cut_is_still_held_to_the_rtl(bench, gates):
    cut = program(bench, 700, algorithm="sha-256")
    assert (cut.cut, cut.report.total_cycles) == (True, 700)
    counts = {**cut.counts, "toggles.store_data": cut.counts["toggles.store_data"] + 1}
    with pytest.raises(RunError, match="other outputs than on the RTL"):
        gates.energy_pj(replace(cut, counts=counts))


@pytest.mark.skipif(not (TEST_ALL and CELLS.exists()), reason="needs TEST_ALL and IHP's cells")
def test_ihps_gates_spend_what_its_model_says(bench):
    gates, run = gates_of(bench, CELLS), program(bench, algorithm="aes-192-cmac", payload="32")
    (spent,), model = gates.measure([run]), shipped_model(technology=IHP)
    assert model.coefficients.energy_pj(run.counts, CHIP) == pytest.approx(spent.pj, rel=0.05)
    glitch_pj = model.process.glitches.energy_pj(run.counts, CHIP)
    assert glitch_pj == pytest.approx(spent.glitch_pj, rel=0.25)

    every_cycle = gates.count([run], samples=run.counts["cycles"])
    data = [net for net in range(len(every_cycle.lasting)) if net not in gates.circuit.clocks]
    assert (every_cycle.lasting[data] == every_cycle.activity.toggles[data]).all()
