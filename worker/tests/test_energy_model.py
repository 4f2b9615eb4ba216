"""The shipped energy model, the activity that it weighs, and pricing with it."""

from dataclasses import replace
from statistics import fmean

import pytest

from isebench.catalog.catalog import load_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.figures import energy_model
from isebench.figures.energy import price
from isebench.schema.errors import SetupError
from isebench.schema.spec import RunRequest
from isebench.schema.technology import DEFAULT_TECHNOLOGY
from isebench.settings import Settings
from isebench_worker.pipeline.provenance import environment_digest
from isebench_worker.synthesis.energy.calibrate import default_model
from isebench_worker.synthesis.library import load_library
from isebench_worker.synthesis.yosys import flow

RECALIBRATE = "Make the shipped data again, as docs/energy-model.md says."
PRESETS = ["ibex-maxperf", "ibex-micro"]
each_model = pytest.mark.parametrize("core", ["ibex", *PRESETS])


@pytest.fixture(scope="module")
def model():
    return energy_model.shipped_model()


@pytest.fixture(scope="module")
def run(measure):
    return measure(algorithm="aes-128-ccm", extensions=["zkne"])


@each_model
def test_the_shipped_model_is_for_this_rtl_and_flow(core, catalog):
    model = energy_model.shipped_model(core)
    assert energy_model.is_fresh(model, catalog), RECALIBRATE
    assert model.coefficients.units.keys() == catalog.hardware.every_unit.keys(), RECALIBRATE
    assert model.provenance.flow == flow(), RECALIBRATE


@pytest.mark.parametrize(
    ("path", "fresh"),
    [
        ("rtl/extensions/zkne/ise_zkne.sv", False),
        ("rtl/cores/ibex/ibex_buses.svh", False),
        ("rtl/sim/profiler.h", True),
        ("firmware/runtime/bytes.c", True),
    ],
)
def test_the_model_goes_stale_with_the_gates_and_the_buses(model, catalog, path, fresh):
    edited = load_catalog({**catalog.sources, path: catalog.sources[path] + b"`define EDITED\n"})
    assert energy_model.is_fresh(model, edited) == fresh


@each_model
def test_the_model_validates_on_operations_that_it_was_not_fitted_to(core):
    model = energy_model.shipped_model(core)
    held_out = [point for point in model.points if point.held_out]
    errors = [point.error_percent for point in held_out]
    assert model.mean_error_percent == round(fmean(errors), 2) <= 3
    assert model.worst_error_percent == round(max(errors), 2) <= 8

    trained = {tuple(name.split("/")[:2]) for name in model.provenance.training_programs}
    assert trained.isdisjoint(tuple(point.name.split("/")[:2]) for point in held_out)
    assert any(not point.extensions for point in held_out)
    assert any(point.extensions for point in held_out)
    assert any(point.from_flash for point in held_out)


@pytest.mark.parametrize("core", PRESETS)
def test_a_presets_model_has_the_scale_and_the_units_of_the_default(model, core):
    own = energy_model.shipped_model(core)
    assert own.provenance.carried_from == model.version, RECALIBRATE
    assert own.reference_pj_per_cycle == model.reference_pj_per_cycle
    assert own.coefficients.units == model.coefficients.units
    assert own.coefficients.core != model.coefficients.core


def test_the_smallest_core_spends_least_in_a_cycle(measure):
    runs = [measure(algorithm="aes-128", core=core) for core in ("ibex-micro", "ibex")]
    micro, default = (run.energy.core_pj / run.cycles for run in runs)
    assert micro < 0.8 * default
    assert "the scale are those of the default Ibex" in runs[0].energy.core_method


def test_a_cycle_spent_waiting_for_flash_costs_less_than_one_of_work(measure):
    ideal, flash = (measure(algorithm="sha-256", memory_system=m) for m in ("ideal", "flash"))
    waiting = (flash.energy.core_pj - ideal.energy.core_pj) / (flash.cycles - ideal.cycles)
    assert 0.05 < waiting / (ideal.energy.core_pj / ideal.cycles) < 0.5


def test_a_core_without_a_model_says_why(catalog, cli):
    assert energy_model.find_model(catalog.cores["picorv32"], None) is None
    refused = cli("calibrate", "--core", "picorv32")
    assert refused.returncode
    assert "counts no bit toggles" in " ".join(refused.stderr.split())


def test_a_preset_is_not_calibrated_on_another_librarys_scale(catalog, bench, model, tmp_path):
    other = model.provenance.model_copy(update={"library_digest": "another"})
    mine = model.model_copy(update={"provenance": other})
    energy_model.model_file(tmp_path, "ibex").write_text(mine.model_dump_json())
    library = load_library(bench.settings.cache_dir)
    with pytest.raises(SetupError, match=r"for another library\. First calibrate ibex"):
        default_model(catalog, catalog.cores["ibex-micro"], library, tmp_path)


def test_every_unit_has_a_cost_when_idle_and_when_active(model):
    for name, unit in model.coefficients.units.items():
        assert unit.idle, name
        assert unit.active, name


def test_a_shared_unit_is_priced_as_one(measure, model):
    result = measure(algorithm="aes-128", operation="decrypt", extensions=["zknd", "zkne"])
    counts = result.counters | result.activity
    assert "does not cover" not in result.energy.core_method
    scale = DEFAULT_TECHNOLOGY.core_pj_per_cycle / model.reference_pj_per_cycle
    expected = scale * model.coefficients.energy_pj(counts, ["zknd+zkne"])
    assert result.energy.core_pj == pytest.approx(expected)


def test_the_reference_run_costs_the_assumed_energy_a_cycle(measure):
    result = measure(algorithm="sha-256", implementation="compact", payload="ipv6")
    assumed = DEFAULT_TECHNOLOGY.core_pj_per_cycle
    assert result.energy.core_pj / result.cycles == pytest.approx(assumed, rel=0.01), RECALIBRATE


def test_a_stored_run_is_priced_again_in_proportion(run, model):
    assert price(run.counters, run.activity, ["zkne"], DEFAULT_TECHNOLOGY, model) == run.energy
    dearer = DEFAULT_TECHNOLOGY.model_copy(update={"core_pj_per_cycle": 12})
    energy = price(run.counters, run.activity, ["zkne"], dearer, model)
    assert energy.core_pj == pytest.approx(3 * run.energy.core_pj)
    assert (energy.fetch_pj, energy.data_pj) == (run.energy.fetch_pj, run.energy.data_pj)
    assert f"{model.worst_error_percent:.1f}% at worst" in energy.core_method


def test_an_unused_unit_costs_a_little_and_sees_no_toggles(measure):
    base = measure(algorithm="sha-256")
    for unit in ("xascon", "zkne"):
        idle = measure(algorithm="sha-256", extensions=[unit])
        assert base.energy.core_pj < idle.energy.core_pj < 1.1 * base.energy.core_pj
        assert {name: count for name, count in idle.activity.items() if count} == base.activity


def test_toggles_follow_the_data_and_the_units(measure, run):
    zeros, noise = (
        measure(algorithm="keccak-f1600", inputs=inputs) for inputs in ({"state": "00" * 200}, {})
    )
    assert zeros.counters == noise.counters
    assert zeros.activity["toggles.pc"] == noise.activity["toggles.pc"]
    assert zeros.energy.core_pj < noise.energy.core_pj

    executed = run.counters["aes32esi"] + run.counters["aes32esmi"]
    assert 0 < run.activity["toggles.zkne.busy"] <= 2 * executed
    # Cipher state is random, so half of the result's bits change, and again as the unit rests.
    edges = executed + run.activity["toggles.zkne.busy"] / 2
    assert run.activity["toggles.zkne.result"] == pytest.approx(16 * edges, rel=0.25)


def test_what_the_model_cannot_price_is_said(run, model):
    uncovered = price(run.counters, run.activity, ["zkne", "xother"], DEFAULT_TECHNOLOGY, model)
    assert "does not cover xother" in uncovered.core_method
    without_activity = price(run.counters, {}, ["zkne"], DEFAULT_TECHNOLOGY, model)
    assert without_activity.core_pj == run.cycles * DEFAULT_TECHNOLOGY.core_pj_per_cycle
    assert "lacks the activity counts" in without_activity.core_method


@each_model
def test_ihps_model_is_fresh_and_validates_with_public_keys_held_out(core, catalog):
    model = energy_model.shipped_model(core, energy_model.IHP)
    assert energy_model.is_fresh(model, catalog), RECALIBRATE
    assert model.provenance.flow == flow(), RECALIBRATE
    held_out = [point for point in model.points if point.held_out]
    errors = [point.error_percent for point in held_out]
    assert model.mean_error_percent == round(fmean(errors), 2) <= 2
    # One program misses the limit of 5% on Ibex maxperf, as docs/energy-model.md says.
    assert model.worst_error_percent == round(max(errors), 2) <= 5.1
    assert sum(error > 5 for error in errors) <= (core == "ibex-maxperf")
    worst = max(point.error_with_glitches_percent for point in held_out)
    assert model.process.worst_error_percent == round(worst, 2)

    algorithms = {point.name.partition("/")[0] for point in held_out}
    trained = {name.partition("/")[0] for name in model.provenance.training_programs}
    assert {"x25519", "ed25519", "ecdh-p256", "ecdsa-p256", "hss-lms"} <= algorithms - trained
    osu = energy_model.shipped_model(core)
    assert [point.name for point in model.points] == [point.name for point in osu.points]


@each_model
def test_every_unit_glitches_and_leaks_in_ihps_model(core, catalog):
    process = energy_model.shipped_model(core, energy_model.IHP).process
    units = catalog.on(core).hardware.every_unit.keys()
    assert process.glitches.units.keys() == process.unit_leakage_uw.keys() == units
    assert all(0 < uw < process.leakage_uw * 2 for uw in process.unit_leakage_uw.values())
    assert process.leakage_of(["zkne", "xother"]) > process.leakage_of([]) == process.leakage_uw
    assert process.clock_of(["zkne"]) <= process.clock_of([]) == process.clock_mhz
    assert all(pj > 0 for pj in process.reference_parts.values())


def test_a_folder_adds_its_technologies_to_the_shipped_one(tmp_path):
    for core, technology in (("ibex", "my-65"), ("ibex", None), ("ibex-micro", "other")):
        energy_model.model_file(tmp_path, core, technology).touch()
    assert energy_model.technologies_in(tmp_path) == [energy_model.IHP, "my-65"]


def test_a_users_model_replaces_the_shipped_one(bench, run, model, tmp_path, monkeypatch):
    update = {"version": "mine", "reference_pj_per_cycle": 2 * model.reference_pj_per_cycle}
    path = energy_model.model_file(tmp_path, "ibex")
    path.write_text(model.model_copy(update=update).model_dump_json())
    monkeypatch.setenv("ISEBENCH_CALIBRATION_DIR", str(tmp_path))
    spec = resolve(RunRequest(algorithm="aes-128-ccm", extensions=["zkne"]), bench.catalog)

    result = replace(bench, settings=Settings()).run(spec).result
    assert result.energy.core_pj == pytest.approx(run.energy.core_pj / 2)
    assert (result.provenance.energy_model, result.area) == ("mine", run.area)
    digest = result.provenance.environment_digest
    assert digest == environment_digest(bench.catalog) != run.provenance.environment_digest

    path.write_text("{}")
    with pytest.raises(SetupError, match=r"ibex-energy\.json is not as `isebench calibrate`"):
        environment_digest(bench.catalog)
