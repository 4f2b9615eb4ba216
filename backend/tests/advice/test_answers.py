"""What advice says, from real runs."""

import pytest

from isebench.loader import current_catalog
from isebench.settings import Settings
from isebench_worker.bench import Bench
from tools.depth import TEST_ALL

CCM = {"algorithm": "aes-128-ccm", "payload": "zigbee"}
SHA = {"algorithm": "sha-256", "payload": "zigbee"}
FAST = {"implementation": "fast"}


def remarks(answer, kind):
    return " ".join(remark.text for remark in answer.remarks if remark.kind == kind)


def test_two_extensions_that_nobody_ran_together_are_tried_together(ask, same_compiler):
    item = {"algorithm": "ml-kem-768", "operation": "keygen", **FAST}
    answer = ask(item, extensions=["zbkb", "xkyber"])
    speedups = {chip.name: round(chip.speedup, 2) for chip in answer.candidates}
    assert answer.best.extensions == ["xkyber", "zbkb"]
    assert (speedups["Zbkb"], speedups[answer.best.name]) == (1.23, 1.32)


def test_a_part_of_one_set_joins_another_within_the_budget(ask, run_once, same_compiler):
    names = ("aes-128-ccm", "sha-256", "sha3-256")
    items = ({"algorithm": name, "payload": "ipv6", **FAST} for name in names)
    answer = ask(*items, extensions="zkne+zknh+zbkb", budget_ge=1400)
    best, by_name = answer.best, {chip.name: chip for chip in answer.candidates}
    assert (best.name, round(best.speedup, 2)) == ("Zbkb+Zkne", 1.95)
    assert round(by_name["Zbkb"].speedup, 2) == 1.19
    assert "with Zbkb+Zkne" in answer.sentence
    assert "1.95 times fewer" in answer.sentence
    runs = [run_once.by_id(run_id) for run_id in best.runs]
    assert [run.spec.extensions for run in runs] == [["zbkb", "zkne"]] * 3
    assert best.energy_pj == pytest.approx(sum(run.result.energy.total_pj for run in runs))
    assert sum(item.share for item in answer.items) == pytest.approx(1)
    zkne = answer.contributions[1]
    assert (zkne.cycles_saved, zkne.items) == (by_name["Zbkb"].cycles - best.cycles, [0])
    assert [step.candidate for step in answer.budget_steps if step.chosen] == [best.name]
    assert "fits the budget by" in remarks(answer, "area")


def test_an_item_counts_once_however_many_styles_were_measured(ask, run_once):
    answer = ask(SHA | {"count": 3}, extensions="zknh")
    for chip in answer.candidates:
        each_style = [run.cycles for run in answer.runs if run.extensions == chip.extensions]
        assert len(each_style) == 2
        assert (chip.cycles, chip.styles) == (3 * min(each_style), ["fast"])


def test_a_plugin_with_only_an_estimated_area_can_win(ask, cli, tmp_path):
    assert cli("new", "extension", "xchacha", "--plugins", tmp_path).returncode == 0
    bench = Bench.create(Settings(), current_catalog(tmp_path), quick_start=True)
    item = {"algorithm": "chacha20", "implementation": "compact"}
    answer = ask(item, extensions="xchacha", using=bench)
    assert (answer.best.extensions, answer.best.estimated) == (["xchacha"], True)
    assert answer.best.added_ge > 100
    assert "for about" in answer.sentence


def test_flash_decides_the_style_and_one_program_counts_once(ask):
    free = ask(SHA, SHA | {"payload": "ble"}, extensions="zknh").best
    assert (free.styles, free.footprint_is_upper_bound) == (["fast", "fast"], False)
    assert free.flash_bytes == ask(SHA, extensions="zknh").best.flash_bytes
    tight = ask(SHA, extensions="zknh", max_flash_bytes=free.flash_bytes - 1).best
    assert (tight.styles, tight.extensions) == (["compact"], ["zknh"])
    assert ask(SHA | FAST, CCM | FAST, extensions="none").best.footprint_is_upper_bound


def test_when_nothing_fits_it_says_what_would(ask):
    least = min(run.flash_bytes for run in ask(SHA, extensions="zknh").runs)
    answer = ask(SHA, extensions="zknh", max_flash_bytes=100)
    assert (answer.best, answer.candidates) == (None, [])
    assert f"{least:,} bytes of flash, where the limit is 100" in answer.sentence
    assert "No software on Ibex meets the limits" in remarks(answer, "baseline")
    answer = ask(SHA, extensions="zknh", max_flash_bytes=least, budget_ge=100)
    assert answer.best is None
    assert "the smallest chip that meets the other limits is Zknh" in answer.sentence
    assert "without extensions" in ask(SHA, extensions="zknh", budget_ge=100).sentence


def test_constant_time_goes_by_the_timing_check_and_not_by_a_name(ask):
    block = {"algorithm": "aes-128", "operation": "encrypt"}
    answer = ask(block, extensions="zkne", constant_time=True)
    assert answer.baseline.styles == ["constant-time"]
    assert answer.best.styles == ["fast"]
    tables = next(run for run in answer.runs if (run.style, run.extensions) == ("fast", []))
    assert "addresses depend on a secret" in tables.left_out
    assert tables.cycles < answer.baseline.cycles
    refused = ask(block | FAST, extensions="none", constant_time=True)
    assert "no code for AES-128 encrypt passes the timing check" in refused.sentence


def test_a_cache_competes_with_a_unit_at_its_assumed_area(ask):
    item = SHA | {"implementation": "compact"}
    platforms = [{"memory_system": "flash"}, {"memory_system": "cached-flash"}]
    answer = ask(item, extensions="zknh", platforms=platforms, budget_ge=2000)
    assert (answer.best.platform, answer.best.extensions) == (0, ["zknh"])
    assert answer.platforms[1].added_ge == 19_300
    assert any("assumed to take 19,300 GE" in text for text in answer.assumptions)
    platforms[1]["cache_ge"] = 500
    answer = ask(item, extensions="zknh", platforms=platforms, budget_ge=2000)
    zknh = next(chip for chip in answer.candidates if chip.extensions and not chip.platform)
    assert (answer.best.platform, answer.best.added_ge) == (1, zknh.added_ge + 500)
    assert answer.best.cold_cycles > answer.best.cycles
    assert "cold" in remarks(answer, "cache")


def test_a_near_tie_is_called_one(ask):
    answer = ask(SHA | FAST | {"count": 10_000}, CCM | FAST, extensions="zkne+zknh")
    assert (answer.best.name, answer.runner_up.name) == ("Zkne+Zknh", "Zknh")
    assert "Take that for a tie" in remarks(answer, "tie")
    assert "Zknh comes within 1% of the best chip" in remarks(answer, "area")
    answer = ask(SHA | FAST | {"count": 100}, CCM | FAST, extensions="zkne+zknh", goal="energy")
    assert "within the energy model's error" in remarks(answer, "tie")
    assert not remarks(ask(SHA | FAST, CCM | FAST, extensions="zkne+zknh"), "tie")


@pytest.mark.skipif(not TEST_ALL, reason="it needs a second simulator")
def test_another_core_is_weighed_by_its_whole_area_and_has_no_energy(ask):
    item = SHA | {"implementation": "compact"}
    answer = ask(item, extensions="zknh", platforms=["ibex", "picorv32"], budget_ge=-1)
    ibex, pico = answer.platforms
    assert (answer.best.platform, answer.best.energy_pj) == (1, None)
    assert answer.candidates[0].added_ge == pico.core_ge - ibex.core_ge
    assert "times as many as in software on Ibex" in answer.sentence
    assert "PicoRV32 has no energy model" in remarks(answer, "energy")
    answer = ask(item, extensions="zknh", platforms=["ibex", "picorv32"], goal="energy")
    assert "PicoRV32 is left out" in remarks(answer, "platform")
