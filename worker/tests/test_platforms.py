"""Whole runs from flash, and under the second compiler."""

import csv
import io
import json

import pytest

CCM = {"algorithm": "aes-128-ccm"}


def test_no_wait_states_give_the_cycles_of_ideal_memory(measure):
    ideal = measure(**CCM)
    flash = measure(**CCM, memory_system="flash/wait_states=0/prefetch")
    assert flash.counters.items() > ideal.counters.items()
    assert (ideal.memory_system, ideal.cold_cycles, ideal.energy.flash_pj) == (None, None, None)


def test_a_cache_gives_a_warm_and_a_cold_call(measure):
    runs = ("ideal", "cached-flash", "flash")
    ideal, cached, flash = (measure(**CCM, extensions="zkne", memory_system=m) for m in runs)
    assert ideal.cycles == cached.cycles < cached.cold_cycles < flash.cycles
    assert cached.counters["cache_hits"] == cached.counters["fetched_words"]


def test_the_footprint_is_split_by_where_the_tables_are(measure):
    in_flash, in_ram = (
        measure(**CCM, memory_system=f"tables={p}").memory for p in ("flash", "ram")
    )
    assert in_flash.flash_bytes == in_ram.flash_bytes == in_ram.code_bytes + in_ram.static_bytes
    assert in_flash.ram_bytes == in_flash.stack_bytes
    assert in_ram.ram_bytes == in_ram.stack_bytes + in_ram.static_bytes > 1024


def test_flash_cache_and_ram_are_each_priced_by_what_was_read(cli):
    def priced(flash=0, cache=0, ram=0):
        prices = {"flash": flash, "cache": cache, "read": ram, "write": 0}
        flags = [f"--{name}-fj-per-bit={price}" for name, price in prices.items()]
        done = cli("run", "aes-128-ccm", "--memory=line=32/cache=256", "--json", *flags)
        result = json.loads(done.stdout)["result"]
        return result["counters"], result["energy"]

    n, energy = priced(flash=1000, cache=1)
    cache = (32 * n["fetched_words"] + 256 * n["cache_misses"]) / 1000
    assert (energy["flash_pj"], energy["cache_pj"]) == (256 * n["flash_reads"], cache)
    assert energy["data_pj"] == 256 * n["flash_reads_for_loads"]
    assert energy["fetch_pj"] == 256 * n["cache_misses"] + cache
    _, energy = priced(ram=1000)
    loaded = n["loads_8"] + 2 * n["loads_16"] + 4 * n["loads_32"]
    assert (energy["fetch_pj"], energy["data_pj"]) == (0, 8 * (loaded - n["flash_loaded_bytes"]))


@pytest.mark.parametrize(
    ("style", "memory", "leaks"),
    [
        ("compact", "ideal", ["addresses"]),
        ("compact", "flash", ["cycles", "addresses"]),
        ("compact", "cached-flash", ["cycles", "cold_cycles", "addresses"]),
        ("compact", "flash/tables=ram", ["addresses"]),
        ("constant-time", "flash", []),
        ("constant-time", "cached-flash", []),
    ],
)
def test_table_aes_leaks_in_cycles_only_from_flash(measure, style, memory, leaks):
    request = {"implementation": style, "memory_system": memory, "timing_check": True}
    assert measure(algorithm="aes-128-ctr", payload=16, **request).timing_check.differing == leaks


def test_a_comparison_takes_each_speed_up_over_its_own_platform_and_compiler(cli):
    axes = ["--memory=ideal", "--memory=Flash/ws=5", "--compiler=gcc", "--compiler=Clang"]
    done = cli("compare", "sha-256", "--ise=zknh", *axes, "--csv")
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(done.stdout))}
    assert len({row["cycles"] for row in rows.values()}) == 8, done.stderr
    for row in rows.values():
        baseline = rows[row["baseline_id"]]
        assert all(row[axis] == baseline[axis] for axis in ("memory_system", "compiler"))
        assert row["compiler_id"] in row["compiler"].lower()
    platforms = {(row["memory_system"], row["wait_states"]) for row in rows.values()}
    assert platforms == {("ideal", ""), ("flash/wait_states=5", "5")}


def test_compare_warns_of_an_extension_that_never_ran(cli):
    done = cli("compare", "sha-256", "--ise=zknh+zkne")
    assert "never executed in sha-256 (compact, gcc) with zkne+zknh: zkne." in done.stderr
