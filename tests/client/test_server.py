"""The client against `isebench up`: from the checkout, installed alone, and in the notebook."""

import hashlib
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import matplotlib
import nbclient
import nbformat
import pytest

from isebench import Client
from isebench.client import errors
from tools.servers import stack

ROOT = Path(__file__).resolve().parents[2]
TOKEN = "only-for-the-client-test"
UV = (sys.executable, "-m", "uv", "--quiet")
ENDLESS = {"algorithm": "aes-256-ccm", "implementation": "bytewise", "payload": 65_000}

matplotlib.use("agg")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    data, environment = tmp_path_factory.mktemp("data"), {"ISEBENCH_TOKEN": TOKEN}
    with stack(data, "--workers=1", environment=environment) as up, Client(up.url, TOKEN) as client:
        yield client


def test_a_run_is_typed_and_opens_by_its_link(client, measure):
    run = client.run(algorithm="sha-256", extensions=["zknh"])
    assert run.result.cycles == measure(algorithm="sha-256", extensions=["zknh"]).cycles
    assert client.get_run(f"{run.url}?tab=profile").result == run.result
    assert run.id in [each.id for each in client.runs(algorithm="sha-256", limit=1)]
    assert sum(bar.get_width() for bar in run.plot().patches) == run.result.cycles
    elf = next(name for name in run.artifacts if name.endswith(".elf"))
    assert client.artifact(run, elf).startswith(b"\x7fELF")

    with pytest.raises(errors.InvalidRequest, match="Did you mean sha-256"):
        client.run(algorithm="sha265")
    with pytest.raises(errors.Unauthorized):
        Client(client.url, "").run(algorithm="sha-256")
    with pytest.raises(errors.NotFound):
        client.get_comparison("a" * 20)


def test_a_comparison_gives_progress_a_frame_and_a_plot(client):
    seen = []
    with pytest.warns(errors.Notice, match="Left out"):
        comparison = client.compare(
            title="$5 or $6",
            algorithms=["sha-256"],
            extension_sets=[["zknh"], ["zkne"]],
            payloads=[64, 128],
            progress=lambda *counts: seen.append(counts),
        )
    assert (seen[-1], seen) == ((4, 4), sorted(seen))
    frame = comparison.to_pandas()
    assert list(frame.cycles) == [run.result.cycles for run in comparison.runs]
    cycles = frame.set_index(["payload", "extensions"]).cycles
    speedups = [cycles[size, "none"] / cycles[size, "zknh"] for size in ("64", "128")]
    assert list(frame[frame.extensions == "zknh"].speedup) == pytest.approx(speedups, abs=1e-4)
    plot = comparison.plot("speedup")
    assert [bar.get_width() for bar in plot.patches] == pytest.approx([1, 1, *speedups])
    assert [label.get_text() for label in plot.get_yticklabels()] == ["sha-256, 64", "sha-256, 128"]
    assert comparison.runs[0].url == f"{client.url}/runs/{comparison.runs[0].id}"


def test_advice_comes_from_a_file_with_its_tables_and_its_plot(client, tmp_path):
    file = tmp_path / "hashing.csv"
    file.write_text("algorithm;payload;implementation;count\nSHA256;64;compact;7\n", "utf-16")
    advice = client.advise(file, extensions=["zknh"], synthesize=False)
    cycles = client.run(algorithm="sha-256", payload=64, extensions="zknh").result.cycles
    assert (advice.best.extensions, advice.best.cycles) == (["zknh"], 7 * cycles)
    chips = advice.to_pandas()
    assert list(zip(chips.extensions, chips.best, strict=True)) == [("none", False), ("zknh", True)]
    assert list(advice.to_pandas("items").cycles) == [cycles]
    assert list(advice.plot().lines[0].get_ydata()) == [1, advice.best.speedup]
    assert client.get_advice(advice.url).sentence == advice.sentence

    too_small = client.advise(advice.request, max_flash_bytes=1)
    assert (too_small.best, len(too_small.to_pandas())) == (None, 0)
    first = client.scenarios()[0]
    assert client.scenario(first.id) == first.request


def test_the_notebook_runs(client, monkeypatch, tmp_path):
    monkeypatch.setenv("ISEBENCH_URL", client.url)
    monkeypatch.setenv("ISEBENCH_TOKEN", TOKEN)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbclient.execute(nbformat.read(ROOT / "docs/client.ipynb", 4), cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert hashlib.sha256(b"abc").hexdigest() in printed
    assert "Build Ibex with Zkne:" in printed
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2


def test_a_wait_times_out_and_the_run_can_be_cancelled(client):
    with pytest.raises(errors.StillRunning, match="/runs/") as raised:
        client.run(ENDLESS, timeout=0)
    assert client.cancel(client.get_run(raised.value.id)).status == "cancelled"


def test_installed_alone_it_runs_and_loads_nothing_of_the_server(client, tmp_path):
    python = tmp_path / "venv/bin/python"
    subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    install = [*UV, "pip", "install", "--python", python, "--reinstall-package", "isebench-client"]
    subprocess.run([*install, "-c", ROOT / "requirements/run.txt", ROOT / "client"], check=True)
    program = f"""
import json, isebench, isebench.figures.table
run = isebench.Client({client.url!r}, {TOKEN!r}).run(algorithm="sha-256", extensions="zknh")
try:
    run.to_pandas()
except ImportError as error:
    print(json.dumps([run.result.verified, isebench.__version__, str(error)]))
"""
    verified, version, hint = json.loads(
        subprocess.check_output([python, "-c", program], cwd=tmp_path)
    )
    whole = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (verified, version) == (True, whole["version"])
    assert "pip install pandas" in hint


def loaded_by(statement):
    program = f"import sys; {statement}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_importing_loads_only_what_is_needed():
    assert not loaded_by("import isebench") & {"pydantic", "httpx", "isebench.client"}
    modules = loaded_by("from isebench import Client")
    ours = {name.split(".")[1] for name in modules if name.startswith("isebench.")}
    assert ours == {"client", "released", "schema"}
    heavy = {"isebench_worker", "fastapi", "sqlalchemy", "celery", "pyosys", "numpy", "pandas"}
    assert not modules & heavy
