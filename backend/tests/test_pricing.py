"""Runs priced in the process ihp-130, and what every profile says of its own figures."""

import csv
import io
from dataclasses import replace

import pytest

from isebench.figures.energy import reprice, repriced
from isebench.figures.energy_model import IHP, shipped_model
from isebench.figures.pricing.battery import battery_days
from isebench.figures.pricing.rankings import reversals
from isebench.figures.technologies import choose_technology, load_technologies
from isebench.schema.result import Result
from isebench.schema.run import Run
from isebench.schema.technology import DEFAULT_TECHNOLOGY
from isebench.studies.metrics import figures_of

CCM = {"algorithm": "aes-128-ccm", "implementation": "fast", "extensions": ["zkne"]}
READ_PJ, WRITE_PJ = 48.2666, 58.9183
"""Of the 4 kB macro, from its Liberty file."""

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def ihp(**changes):
    return choose_technology(load_technologies(None), IHP, changes)


@pytest.fixture(scope="module")
def ccm(measure):
    return measure(**CCM)


def test_both_halves_of_a_misaligned_access_are_counted_and_priced(ccm):
    accesses, energy = ccm.accesses, reprice(ccm, ihp())
    assert ccm.counters["loads"] + ccm.counters["stores"] == 594
    assert accesses.loads + accesses.stores == 613
    assert energy.data_pj == pytest.approx(accesses.loads * READ_PJ + accesses.stores * WRITE_PJ)
    assert energy.fetch_pj == pytest.approx(accesses.fetches * READ_PJ)


def test_the_total_is_the_fitted_core_with_glitches_memory_and_leakage(ccm):
    model, energy = shipped_model(technology=IHP), reprice(ccm, ihp())
    process, counts = model.process, ccm.counters | ccm.activity
    glitches = process.glitches.energy_pj(counts, ["zkne"])
    assert energy.glitch_pj == pytest.approx(glitches)
    assert energy.core_pj == pytest.approx(
        model.coefficients.energy_pj(counts, ["zkne"]) + glitches
    )
    assert energy.clock_mhz <= process.clock_of(["zkne"])
    macros = process.macros[-1].leakage_uw * (ccm.memory.flash_bytes + ccm.memory.ram_bytes) / 4096
    leakage = (process.leakage_of(["zkne"]) + macros) * ccm.cycles / energy.clock_mhz
    assert energy.leakage_pj == pytest.approx(leakage, rel=1e-3)
    parts = energy.core_pj, energy.fetch_pj, energy.data_pj, energy.leakage_pj
    assert energy.total_pj == pytest.approx(sum(parts))
    assert energy.uncertainty_pj == pytest.approx(
        energy.core_pj * process.worst_error_percent / 100
    )
    assert (energy.process, energy.cautions, energy.scaled) == (IHP, [], [])


def test_a_slow_netlist_lowers_the_clock_unless_one_is_given(ccm):
    slow = ccm.processes[IHP].model_copy(update={"clock_mhz": 10})
    result = ccm.model_copy(update={"processes": {IHP: slow}})
    own, given = reprice(result, ihp()), reprice(result, ihp(clock_mhz=40))
    assert (own.clock_mhz, own.cautions, given.clock_mhz) == (10, [], 40)
    assert own.leakage_pj == pytest.approx(4 * given.leakage_pj, rel=1e-3)
    assert "meets 10 MHz, not 40" in given.cautions[0]


def test_from_flash_only_ram_and_the_cache_cost_a_macro(measure):
    software = CCM | {"extensions": [], "memory_system": "flash/cache=1024"}
    result, technology = measure(**software), ihp(flash_fj_per_bit=1000)
    accesses, counters, energy = result.accesses, result.counters, reprice(result, technology)
    assert accesses.fetches == counters["fetched_words"]
    assert 0 < accesses.flash_loads < accesses.loads
    assert energy.flash_pj == counters["flash_reads"] * 128
    ram = (accesses.loads - accesses.flash_loads) * READ_PJ + accesses.stores * WRITE_PJ
    assert energy.data_pj == pytest.approx(ram + counters["flash_reads_for_loads"] * 128)
    small = technology.macros[0]
    cache = accesses.fetches * small.read_pj + 4 * counters["cache_misses"] * small.write_pj
    assert (small.bytes, energy.cache_pj) == (1024, pytest.approx(cache, rel=1e-5))
    assert reprice(result, ihp(cache_fj_per_bit=0)).cache_pj == 0


def test_battery_life_is_the_charge_over_the_mean_power(ccm):
    # 1 uJ ten times a second, awake for half the time: 10 uW, and half of 4 uW.
    assert battery_days(1e6, 50_000, 10, 4, 288) == pytest.approx(1000)
    assert battery_days(1e6, 50_000, 0, 0, 288) is None
    busy = reprice(ccm, ihp(operations_per_second=1e6))
    assert busy.battery_days is None
    assert "not 1,000,000" in busy.cautions[0]


@pytest.mark.parametrize("profile", load_technologies(None), ids=lambda each: each.id)
def test_every_profile_gives_its_uncertainty_and_what_it_leaves_out(ccm, profile):
    energy = reprice(ccm, profile)
    assert 0 < energy.uncertainty_pj < energy.total_pj / 5
    assert energy.left_out
    assert ("glitches" in energy.left_out) == (energy.glitch_pj is None)
    assert ("leakage" in energy.left_out) == (energy.leakage_pj is None)
    assert ("memory" in energy.left_out) == (energy.fetch_pj == 0)


def test_an_older_run_keeps_its_figures_and_says_what_it_lacks(ccm):
    old = Result(**ccm.model_dump(exclude={"accesses", "processes"}))
    assert reprice(old, DEFAULT_TECHNOLOGY) == ccm.energy
    energy = reprice(old, ihp())
    assert {energy.core_pj, energy.total_pj, energy.battery_days} == {None}
    loads, stores = ccm.counters["loads"], ccm.counters["stores"]
    assert energy.data_pj == pytest.approx(loads * READ_PJ + stores * WRITE_PJ, rel=1e-5)
    assert energy.fetch_pj < reprice(ccm, ihp()).fetch_pj
    assert "stored without the counts of memory accesses" in energy.core_method


def test_a_result_that_is_priced_in_a_process_is_not_scaled(ccm):
    with pytest.raises(ValueError, match="as it was stored"):
        reprice(repriced(ccm, ihp()), DEFAULT_TECHNOLOGY)


def test_a_core_without_a_model_has_only_its_memory_priced(measure):
    result = measure(algorithm="sha-256", core="picorv32")
    energy = reprice(result, ihp())
    assert (energy.core_pj, energy.total_pj, energy.leakage_pj) == (None, None, None)
    assert "no energy model" in energy.core_method
    assert energy.fetch_pj == pytest.approx(result.accesses.fetches * READ_PJ)


def test_a_unit_that_only_the_default_library_has_is_scaled_and_marked(bench, ccm):
    calibration, counts = bench.calibrations["ibex"], ccm.counters | ccm.activity
    bare = replace(calibration, processes={IHP: calibration.processes[IHP].without_units()})
    processes = bare.in_processes(counts, ["zkne", "unknown"])
    energy = reprice(ccm.model_copy(update={"processes": processes}), ihp())
    fitted = reprice(ccm, ihp())
    assert (energy.scaled, energy.uncalibrated) == (["zkne"], ["unknown"])
    assert "zkne is scaled from the default library's" in energy.core_method
    assert "uncertainty does not cover" in energy.cautions[0]
    # Only the glitches are beyond scaling.
    settled = fitted.core_pj - fitted.glitch_pj
    assert energy.core_pj - energy.glitch_pj == pytest.approx(settled, rel=0.02)
    assert 0 < processes[IHP].scaled_pj < energy.core_pj / 4


def test_sets_change_places_only_within_one_case(ccm, spec):
    def run(in_default, in_ihp, **request):
        core = ccm.processes[IHP].model_copy(update={"core_pj": in_ihp})
        energy = ccm.energy.model_copy(update={"core_pj": in_default})
        result = ccm.model_copy(update={"energy": energy, "processes": {IHP: core}})
        return Run.model_construct(spec=spec(**request), result=result)

    runs = [run(1e6, 9e6), run(2e6, 8e6, extensions=["zknh"]), run(3e6, 8e6, extensions=["zbkb"])]
    found = reversals([*runs, run(9e6, 1e6, algorithm="sm3")], DEFAULT_TECHNOLOGY, ihp())
    assert {(*each.ahead.spec.extensions, *each.behind.spec.extensions) for each in found} == {
        ("zknh",),
        ("zbkb",),
    }
    assert len(found) == 2


def test_the_study_of_two_libraries_sets_gain_against_gain(ccm, measure):
    software = measure(**CCM | {"extensions": []})
    figures = figures_of(ccm, software)
    gain = reprice(software, ihp()).total_pj / reprice(ccm, ihp()).total_pj
    default = software.energy.total_pj / ccm.energy.total_pj
    assert (figures["ihp_energy_gain"], figures["energy_gain"]) == (gain, default)
    assert figures["energy_gain_shift"] == pytest.approx(100 * (gain / default - 1))
    assert abs(figures["library_gain_shift"]) < 15


@sqlite_only
def test_the_api_prices_runs_lists_and_tables_in_the_process(client, work):
    path = f"/runs/{client.post('/runs', json=CCM).json()['id']}"
    work()
    stored, query = client.get(path).json(), f"technology={IHP}&sleep_uw=0&operations_per_second=2"
    energy = client.get(f"{path}?{query}").json()["result"]["energy"]
    assert energy["battery_days"] == pytest.approx(energy["operations_per_charge"] / 2 / 86_400)
    assert client.get(f"/runs?{query}").json()["items"][0]["result"]["energy"] == energy
    (row,) = csv.DictReader(io.StringIO(client.get(f"/runs/export?{query}").text))
    for name in ("total_pj", "leakage_pj", "uncertainty_pj", "battery_days"):
        assert float(row[name]) == energy[name]
    assert int(row["accesses_loads"]) + int(row["accesses_stores"]) == 613
    assert row["energy_left_out"] == "; ".join(energy["left_out"])
    assert client.get(f"{path}?technology=default").json() == client.get(path).json() == stored

    assert client.get("/catalog").json()["technologies"][0]["id"] == "default"
    assert client.get(f"/energy-model?technology={IHP}").json()["process"]["technology"] == IHP
    assert client.get("/energy-model?technology=default").json()["process"] is None
    assert "no scale" in client.get(f"{path}?{query}&core_pj_per_cycle=4").json()["detail"]
    assert "as stored" in client.get(f"/runs?{query}&sort=energy").json()["detail"]


def test_the_command_line_prints_the_parts_the_error_and_the_days(cli, ccm):
    flags = ["--implementation=fast", "--ise=zkne", "--technology=IHP 130", "--sleep-uw=0,5"]
    done = cli("run", "aes-128-ccm", *flags, COLUMNS="200")
    energy = reprice(ccm, ihp(sleep_uw=0.5))
    for text in (f"{energy.total_pj:,.0f}", f"{energy.battery_days:,.0f} days", "613", "Left out"):
        assert text in done.stdout, done.stderr
