"""A pytest plug-in that leaves out the dearest tests, unless TEST_ALL is set, to fit CI's time.

A test or a file that is named on the command line is never thinned.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator

import pytest

from tools.depth import TEST_ALL

LEFT_OUT = (
    # Each synthesizes a core, or builds a simulator that no other test needs.
    "backend/tests/test_api_gates.py::test_another_set_is_an_estimate_until_its_own_queue",
    "rtl/tests/test_ibex_presets.py::test_the_harness_counts_what_ibex_counts",
    "rtl/tests/test_ibex_presets.py::test_figures_are_the_same_from_any_power_on_state",
    "tests/test_first_start.py::test_a_quick_build_answers_as_the_optimised_one_does",
    "worker/tests/own_code/test_profile.py::test_ibexs_own_hello_test_gets_its_timer",
    "worker/tests/test_synthesis.py::test_a_unit_that_lengthens_the_critical_path_is_flagged",
    "worker/tests/test_take_home.py::test_a_decoded_waveform_has_the_instructions",
    "worker/tests/test_synthesis.py::test_without_any_noise_none_is_looked_for",
    # Each takes over ten seconds of processor time.
    "backend/tests/test_backup.py::test_the_commands",
    "rtl/tests/test_instructions.py::test_every_unassigned_neighbour_of_an_instruction_traps",
    "rtl/tests/test_xkyber.py::test_every_legal_operand_gives_the_defined_result",
    "tests/test_faults.py::test_every_run_ends_once_with_the_right_figures",
    "tests/test_hosts.py::test_two_hosts_share_the_work",
    "tests/test_stack.py::test_cancel_stops_the_simulator_and_the_slow_lane_holds_up_no_run",
    "tests/test_stack.py::test_a_worker_that_has_stopped_consuming_is_not_ready_and_is_replaced",
    "tests/test_stack.py::test_compare_waits_out_a_restart_of_the_api",
    "tests/test_stack.py::test_one_message_sees_a_whole_queue_through",
    "tests/test_stack.py::test_runs_that_ctrl_c_interrupts_finish_after_the_next_start",
    "worker/tests/test_cli_views.py::test_signing_is_a_median_and_a_range_with_its_attempts",
)
SAMPLED = {
    "firmware/tests/aes/": 5,
    "firmware/tests/": 3,
    "rtl/tests/test_instructions.py": 5,
    "rtl/tests/test_sbox_units.py": 3,
    "worker/tests/test_cli.py": 2,
    "worker/tests/test_take_home.py": 2,
    "worker/tests/test_timing_check.py": 2,
}
"""Of a test with several cases, one case in so many. The first prefix that fits counts."""
ON_BOTH_DATABASES = ("backend/tests/test_store", "backend/tests/test_backup", "tests/release/")
"""Any other test that can take either database gets one of them."""


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if TEST_ALL or any(".py" in argument for argument in config.args):
        return
    cases: dict[str, list[pytest.Item]] = defaultdict(list)
    for item in items:
        cases[item.nodeid.partition("[")[0]].append(item)
    kept = {item for test, its in cases.items() for item in _kept(test, its)}
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def _kept(test: str, cases: list[pytest.Item]) -> Iterator[pytest.Item]:
    # Each test starts at a case of its own, so that the tests of a file cover different ones.
    turn = zlib.crc32(test.encode())
    databases = sorted({name for case in cases if (name := _database(case))})
    if databases and not test.startswith(ON_BOTH_DATABASES):
        cases = [case for case in cases if _database(case) == databases[turn % len(databases)]]
    step = next((n for prefix, n in SAMPLED.items() if test.startswith(prefix)), 1)
    if len(cases) > step:
        cases = cases[turn % step :: step]
    return (case for case in cases if not case.nodeid.startswith(LEFT_OUT))


def _database(case: pytest.Item) -> str | None:
    name: str | None = getattr(getattr(case, "callspec", None), "params", {}).get("database_url")
    return name
