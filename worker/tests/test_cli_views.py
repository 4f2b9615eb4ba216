"""The command line gives the figures of any view of the dashboard."""

import csv
import io
import json

import pytest

PAIR = ("compare", "aes-128-ccm", "--ise=zkne")


def row_of(done, word):
    assert done.returncode == 0, done.stderr
    return next(line for line in done.stdout.splitlines() if word in line.split()).split()


def test_run_prices_both_columns_under_another_technology(cli, measure):
    flags = ("--technology=core-only", "--core-pj-per-cycle=10", "--clock-mhz=0,032")
    done = cli("run", "aes-128-ccm", "--ise=zkne", *flags, "--battery-mwh=2,400")
    core = [measure(algorithm="aes-128-ccm", extensions=e).energy.core_pj for e in ("zkne", "")]
    assert row_of(done, "Total")[3:5] == [f"{2.5 * pj:,.0f}" for pj in core]
    assert "from 2400 mWh" in done.stdout
    assert " 0.00 mW" not in done.stdout
    energy = json.loads(cli("run", "aes-128-ccm", *flags, "--json").stdout)["result"]["energy"]
    assert (energy["total_pj"], energy["clock_mhz"]) == (pytest.approx(2.5 * core[1]), 0.032)


def test_table_and_csv_follow_the_baseline_and_the_technology(cli, measure):
    flags = (*PAIR, "--style=compact", "--style=fast", "--baseline=Zkne", "--baseline-style=fast")
    software = measure(algorithm="aes-128-ccm")
    best = measure(algorithm="aes-128-ccm", extensions="zkne", implementation="fast")
    nanojoules = software.energy.core_pj / 4000 / 1000
    flags += ("--technology=core-only", "--core-pj-per-cycle=0.001")
    row = row_of(cli(*flags), "none")
    assert (row[-4], row[-2]) == (f"{best.cycles / software.cycles:.2f}x", f"{nanojoules:.3g}")
    first, *_, last = csv.DictReader(io.StringIO(cli(*flags, "--csv").stdout))
    assert first["baseline_id"] == last["id"]
    assert float(first["speedup"]) == round(best.cycles / software.cycles, 4)
    assert float(first["total_pj"]) == pytest.approx(1000 * nanojoules, abs=0.001)


def test_the_csv_has_the_whole_payload_and_the_verdict(cli):
    wrong_tag = ("--operation=decrypt", "--payload=4/tag=8", f"--input=tag={'00' * 8}")
    rows = list(csv.DictReader(io.StringIO(cli(*PAIR, *wrong_tag, "--csv").stdout)))
    columns = ("payload", "payload_with_options", "accepted")
    assert [[row[name] for name in columns] for row in rows] == [["4", "4/tag=8", "False"]] * 2


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--clock-mhz=0", "--clock-mhz: Input should be greater than or equal to 0.001"),
        ("--battery-mwh=lots", "--battery-mwh: Give a number"),
        ("--technology=7nm", "'7nm' is not a technology"),
        ("--baseline=zknh", "No run here has the set 'zknh'. Choose from: none, zkne."),
    ],
)
def test_a_view_that_cannot_be_is_refused_with_the_cause(cli, flag, message):
    done = cli(*PAIR, flag)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in " ".join(done.stderr.split())


def test_signing_is_a_median_and_a_range_with_its_attempts(cli):
    flags = ("compare", "ml-dsa-44", "--operation=sign", "--style=fast", "--seeds=3")
    rows = list(csv.DictReader(io.StringIO(cli(*flags, "--csv").stdout)))
    low, median, high = sorted((int(row["cycles"]), int(row["attempts"])) for row in rows)
    assert low[1] < high[1]
    summary = {(row["fewest_cycles"], row["median_cycles"], row["most_cycles"]) for row in rows}
    assert summary == {(str(low[0]), str(median[0]), str(high[0]))}
    shown = f"{median[0]:,} {low[0]:,} to {high[0]:,} {median[1]} ({low[1]} to {high[1]})"
    assert shown in " ".join(row_of(cli(*flags), "ml-dsa-44"))
