"""Advice in a process, and the battery's life."""

import pytest

from isebench.figures.advice.measured import measured
from isebench.figures.advice.question import pose
from isebench.figures.advice.search.energies import Energies
from isebench.figures.energy import reprice
from isebench.figures.energy_model import IHP
from isebench.figures.pricing.process import ProcessModel
from isebench.schema.advice import AdviceRequest

ITEM = {"algorithm": "aes-128-ccm", "implementation": "fast", "count": 5000}
QUESTION = {"extensions": ["zkne"], "technology": IHP, "goal": "energy"}


def test_the_best_chip_has_its_runs_energy_and_a_life_from_it(ask, run_once, catalog):
    advice = ask(ITEM, **QUESTION, sleep_uw=2, workloads_per_day=24, battery_mwh=100)
    best, technology = advice.best, pose(advice.request, catalog).technology
    energy = reprice(run_once.by_id(best.runs[0]).result, technology)
    assert best.energy_pj == pytest.approx(5000 * energy.total_pj)
    assert best.energy_uncertainty_pj == pytest.approx(5000 * energy.uncertainty_pj)
    asleep_seconds = 86_400 - 24 * 5000 * energy.time_us / 1e6
    joules_a_day = 24 * best.energy_pj / 1e12 + 2e-6 * asleep_seconds
    assert best.battery_days == pytest.approx(360 / joules_a_day)
    assert best.workloads_per_charge == pytest.approx(360e12 / best.energy_pj, abs=1)
    assert best.battery_days > advice.baseline.battery_days
    assert any("100 mWh, the whole workload 24 times a day" in s for s in advice.assumptions)


def test_a_chip_that_cannot_keep_the_rate_has_no_life(ask):
    advice = ask(ITEM, **QUESTION, workloads_per_day=150_000)
    assert (advice.baseline.battery_days, advice.best.battery_days > 0) == (None, True)
    assert any("Software would need" in remark.text for remark in advice.remarks)


def test_another_chips_energy_follows_from_one_run_though_a_unit_lowers_the_clock(
    run_once, spec, catalog
):
    question = pose(AdviceRequest(workload=[ITEM], **QUESTION), catalog)
    offer, technology, chip = question.plans[0].offer, question.technology, ("zkne", "zknh")
    slow = offer.process.process.model_copy(update={"unit_clock_mhz": {"zknh": 0.01}})
    model = ProcessModel(**vars(offer.process) | {"process": slow})
    energies = Energies(offer.energy, technology, offer.catalog.hardware, model)

    def on(extensions):
        run = run_once(spec("aes-128-ccm", implementation="fast", extensions=extensions))
        core = model.core_of(run.result.counters | run.result.activity, extensions)
        result = run.result.model_copy(update={"processes": {IHP: core}})
        return measured(run.model_copy(update={"result": result}), technology)

    alone, both = on(["zkne"]), on(list(chip))
    assert both.energy_pj > 1.1 * alone.energy_pj
    assert energies.on(alone, chip) == pytest.approx(both.energy_pj, rel=1e-4)
    assert energies.on(both, ("zkne",)) == pytest.approx(alone.energy_pj, rel=1e-3)
