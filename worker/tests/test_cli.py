"""The commands that need no server."""

import csv
import io
import json

import pytest

SPEC = '{\r\n"algorithm": "SHA256", "extensions": ["Zknh"], "payload": 3\r\n}\r\n'


def test_run_prints_its_figures_beside_the_baseline(cli, measure):
    done = cli("run", "aes-128-ccm", "--payload", "zigbee", "--ise", "zkne", "--profile")
    ours, baseline = (measure(algorithm="aes-128-ccm", extensions=e).cycles for e in ("zkne", ""))
    row = next(line for line in done.stdout.splitlines() if line.strip().startswith("Cycles"))
    assert row.split()[1:] == [f"{ours:,}", f"{baseline:,}", f"{baseline / ours:.2f}x"]
    for expected in ("Verified against AESCCM", "4 pJ a cycle", "Call tree", "aes_expand_key"):
        assert expected in done.stdout


def test_a_finished_run_is_json_alone_and_runs_again_as_a_spec(cli, tmp_path):
    first = cli("run", "--spec", "-", "--json", "--artifacts", tmp_path, stdin=SPEC)
    run = json.loads(first.stdout)
    assert (first.returncode, run["status"]) == (0, "succeeded")
    assert sorted(path.name for path in tmp_path.iterdir()) == run["artifacts"]
    again = cli("run", "--spec", "-", "--json", stdin=first.stdout)
    assert json.loads(again.stdout)["result"] == run["result"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("notepad.json", SPEC.encode("utf-8-sig")),
        ("powershell.json", SPEC.encode("utf-16")),
        ("spec.TOML", b'algorithm = "sha-256"\r\nextensions = "zknh"\r\npayload = 3\r\n'),
    ],
    ids=["utf-8-sig", "utf-16", "toml"],
)
def test_a_spec_file_is_read_as_saved_and_flags_override_it(cli, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    spec = json.loads(cli("run", "--spec", tmp_path / name, "--seed", 9, "--json").stdout)["spec"]
    assert (spec["payload"], spec["extensions"], spec["seed"]) == (
        {"message_bytes": 3},
        ["zknh"],
        9,
    )


def test_a_failed_run_is_printed_and_exits_with_1(cli):
    done = cli("run", "sha-256", "--json", ISEBENCH_MAX_CYCLES="1000")
    run = json.loads(done.stdout)
    assert (done.returncode, run["status"], run["result"]) == (1, "failed", None)
    assert "after 1,000 cycles" in run["error"]


@pytest.mark.parametrize(
    ("arguments", "options", "status", "message"),
    [
        (["run"], {}, 2, "Name one"),
        (["run", "[red]sha265"], {}, 2, "'[red]sha265' is not an algorithm"),
        (["run", "sha256", "--input", "00"], {}, 2, "NAME=HEX"),
        (["run", "--spec", "-"], {"stdin": " "}, 2, "standard input is empty"),
        (["run", "--spec", "absent.json"], {}, 2, "Cannot read absent.json"),
        (["run", "--spec", "-"], {"stdin": '{\n"algorithm": }'}, 2, "line 2, column 14"),
        (["run", "--spec", "-"], {"stdin": '{"seed": 1, "seed": 2}'}, 2, "seed: It is given twice"),
        (["run", "--spec", "-"], {"stdin": '{"algoritm": "x"}'}, 2, "algoritm: There is no such"),
        (["run", "sha256"], {"ISEBENCH_MAX_CYCLES": "lots"}, 2, "ISEBENCH_MAX_CYCLES: Input"),
        (["run", "sha256"], {"PATH": ""}, 1, "apt-get install gcc-riscv64-unknown-elf verilator"),
        (["api", "--port=0"], {"ISEBENCH_DATABASE_URL": "x"}, 1, "must be a postgresql://"),
        (["study", "thesis-hash-zigby"], {}, 2, "Did you mean thesis-hash-zigbee"),
    ],
)
def test_a_mistake_gets_one_plain_line(cli, arguments, options, status, message):
    done = cli(*arguments, **options)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (status, "", 1)
    assert message in done.stderr


def test_compare_takes_flags_or_a_file(cli):
    flags = cli("compare", "sha256", "aes128", "--ise", "zknh", "--payload", "5", "--json")
    assert "Left out: AES-128 makes no use of Zknh" in flags.stderr
    cycles = [run["result"]["cycles"] for run in json.loads(flags.stdout)["runs"]]
    from_file = cli("compare", "--file", "-", "--csv", stdin=flags.stdout)
    assert [int(row["cycles"]) for row in csv.DictReader(io.StringIO(from_file.stdout))] == cycles
    assert (
        f"{cycles[0] / cycles[1]:.2f}x" in cli("compare", "--file", "-", stdin=flags.stdout).stdout
    )


def test_a_title_is_printed_in_any_locale(cli):
    matrix = json.dumps({"title": "Zoë", "algorithms": ["aes-128"]})
    done = cli("compare", "--file", "-", "--json", stdin=matrix, PYTHONIOENCODING="ascii")
    assert json.loads(done.stdout)["title"] == "Zoë"


def test_study_sets_ours_beside_the_published_figure(cli, measure):
    output = cli("study", "thesis-aead-zigbee").stdout
    ours = measure(algorithm="aes-128-ccm", extensions="zkne").cycles
    row = next(line for line in output.splitlines() if "11,099" in line)
    assert row.split()[5:8] == ["11,099", f"{ours:,}", f"{11099 / ours:.2f}x"]
    assert "Table 4.2" in output
    assert "Why they differ" in output


def test_the_catalog_needs_no_toolchain(cli, catalog):
    output = cli("catalog", PATH="").stdout
    assert all(name in output for name in (*catalog.algorithms, *catalog.extensions))
