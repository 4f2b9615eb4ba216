"""A user's own binary and library on a server, and which runs an edit of a plug-in leaves good."""

import csv
import io
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
import uvicorn

from isebench.catalog.authoring.scaffolds import from_template
from isebench.resources import ROOT
from isebench.settings import Settings
from isebench.store import backup
from isebench.store.content import binaries
from isebench.store.database import connect
from isebench_worker.bench import Bench
from isebench_worker.plugins.scaffold import scaffold
from isebench_worker.runner.tools import GCC
from tools.depth import TEST_ALL

pytestmark = pytest.mark.parametrize(
    "database_url", ["sqlite", "postgresql"] if TEST_ALL else ["sqlite"], indirect=True
)

PROGRAM = """
    .globl main, plain, mixed
main:  mv s0, ra
       li a0, '!'
       call putchar
       call plain
       call mixed
       jr s0
plain: .rept 999
       nop
       .endr
       ret
mixed: sha256sig0 a0, a0
       ret
"""


@pytest.fixture(scope="module")
def elf(tmp_path_factory):
    folder, startup = tmp_path_factory.mktemp("binary"), ROOT / "firmware/startup"
    (folder / "main.S").write_text(PROGRAM)
    flags = ["-march=rv32imc_zknh", "-mabi=ilp32", "-nostdlib", "-T", startup / "link.ld"]
    subprocess.run([GCC, *flags, startup / "start.S", "main.S"], cwd=folder, check=True)
    return (folder / "a.out").read_bytes()


@pytest.fixture
def client(serve):
    return serve(own_machine=True)


@pytest.fixture
def finished(client, work):
    def run(**request):
        reply = client.post("/runs", json=request)
        assert reply.is_success, reply.text
        work()
        return client.get(f"/runs/{reply.json()['id']}").json()

    return run


def table(client, comparison, **view):
    text = client.get(f"/comparisons/{comparison}", params={"format": "csv", **view}).text
    return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}


def test_a_binary_is_stored_run_shared_and_kept_out_of_listings(client, finished, elf):
    stored = client.post("/binaries", content=elf)
    binary = stored.json()["id"]
    assert (stored.status_code, client.post("/binaries", content=elf).status_code) == (201, 200)
    assert client.get(f"/binaries/{binary}/file").content == elf

    run = finished(binary=binary, function="plain")
    result = run["result"]
    assert (result["verified"], result["instructions"]) == (False, 1000)
    assert "sha256sig0 of Zknh, which is not enabled" in result["notes"][0]
    assert client.get(f"/runs/{run['id']}/artifacts/console.txt").text == "!"
    assert client.get(f"/runs/{run['id']}/profile").json()["functions"][0]["name"] == "plain"
    assert "(unverified)" in client.get(f"http://127.0.0.1/runs/{run['id']}").text
    assert client.post("/runs", json=run["spec"]).json()["id"] == run["id"]
    assert client.get("/runs").json()["items"] == []

    misspelt = finished(binary=binary, function="plian")
    assert "Did you mean plain" in misspelt["error"]
    assert "mixed" in client.get(f"/runs/{misspelt['id']}/artifacts/functions.json").json()


def test_a_binary_is_the_baseline_of_a_verified_run_only_if_asked(client, finished, elf):
    binary = client.post("/binaries", content=elf).json()["id"]
    own = finished(binary=binary, function="plain", data_independent_timing=True)
    from_flash = finished(binary=binary, function="plain", memory_system="flash", extensions="zknh")
    built_in = finished(algorithm="sha-256", extensions="zknh")
    assert not {"binary", "function"} & built_in["spec"].keys()
    assert "notes" not in built_in["result"]
    software = finished(algorithm="sha-256")
    ids = [own["id"], from_flash["id"], built_in["id"]]
    comparison = client.post("/comparisons/from-runs", json={"run_ids": ids}).json()
    assert [run["id"] for run in comparison["runs"]] == [*ids, software["id"]]
    assert [run["baseline_id"] for run in comparison["runs"][1:3]] == [None, software["id"]]
    rows = table(client, comparison["id"])
    assert [rows[each]["verified"] for each in ids] == ["False", "False", "True"]
    assert rows[own["id"]]["function"] == "plain"

    rows = table(client, comparison["id"], baseline_run=own["id"])
    cycles = [run["result"]["cycles"] for run in (own, software, built_in)]
    row = rows[built_in["id"]]
    assert float(row["speedup"]) == round(cycles[0] / cycles[2], 4)
    assert float(row["speedup_from_extension"]) == round(cycles[1] / cycles[2], 4)
    assert row["baseline_verified"] == "False"
    assert float(rows[from_flash["id"]]["speedup"]) < 1
    assert rows[from_flash["id"]]["speedup_from_software"] == ""


def test_profile_gives_the_same_report_here_and_on_a_server(client, work, cli, elf, tmp_path):
    (path := tmp_path / "my program.elf").write_bytes(elf)
    arguments = ["profile", path, "--ise", "zknh", "--memory", "flash", "--json"]
    server = uvicorn.Server(uvicorn.Config(client.app, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        pool.submit(server.run, [listener])
        remote = pool.submit(cli, *arguments, "--server", address)
        try:
            while not wait([remote], 0.2).done:
                work()
        finally:
            server.should_exit = True
    assert f"http://{address}/runs/" in remote.result().stderr
    assert json.loads(remote.result().stdout) == json.loads(cli(*arguments).stdout)


def test_a_backup_has_the_binaries(client, engine, elf, tmp_path):
    binary = client.post("/binaries", content=elf).json()["id"]
    backup.back_up(engine, tmp_path / "backup")
    other = connect(Settings(database_url=f"sqlite:///{tmp_path}/other"))
    with (tmp_path / "backup").open("rb") as file:
        backup.restore(file, other)
    with other.connect() as connection:
        assert binaries.content(connection, binary) == elf


def test_what_is_no_program_is_refused_with_the_cause(serve, client, finished, elf):
    bodies = {
        "empty": b"",
        "not an ELF file": b"int main() {}",
        "memory image": b":020000040010EA\n",
        "cut short": elf[:20],
        "ARM, not RISC-V": elf[:18] + b"\x28" + elf[19:],
        "object file": elf[:16] + b"\x01" + elf[17:],
    }
    for cause, body in bodies.items():
        reply = client.post("/binaries", content=body)
        assert (reply.status_code, cause in reply.text) == (422, True)
    assert "--data-binary" in client.post("/binaries", files={"file": elf}).text
    small = serve(own_machine=True, max_upload_bytes=len(elf) - 1)
    assert small.post("/binaries", content=elf).status_code == 413

    cut = client.post("/binaries", content=elf[:-200]).json()["id"]
    assert "cut short or damaged" in finished(binary=cut)["error"]
    requests = {
        "binary": {"binary": "0" * 64},
        "payload": {"binary": cut, "payload": "zigbee"},
        "algorithm": {"binary": cut, "algorithm": "sha-256"},
        "core": {"binary": cut, "core": "cva6"},
        "function": {"algorithm": "sha-256", "function": "main"},
    }
    for field, request in requests.items():
        assert client.post("/runs", json=request).json()["errors"][0]["field"] == field


def test_binaries_are_under_the_switch_for_sources(serve, client, elf):
    binary, shared = client.post("/binaries", content=elf).json()["id"], serve()
    assert shared.post("/binaries", content=elf).status_code == 403
    assert shared.post("/runs", json={"binary": binary}).status_code == 403


def test_every_process_that_reads_a_binary_is_sandboxed(client, finished, elf, monkeypatch):
    binary = client.post("/binaries", content=elf).json()["id"]
    finished(algorithm="sha-256")  # Builds the simulator, which reads no binary.
    finished(binary=binary, function="plain", extensions="zknh")
    started, real = [], subprocess.Popen

    def noted(command, **options):
        started.append(options["start_new_session"] and "HOME" not in options["env"])
        return real(command, **options)

    monkeypatch.setattr(subprocess, "Popen", noted)
    monkeypatch.setattr("elftools.elf.elffile.ELFFile", None)
    assert finished(binary=binary, extensions="zknh")["status"] == "succeeded"
    assert started == [True] * 4


def test_a_users_library_is_the_baseline_and_the_gain_is_split(client, work, catalog):
    files = {k: v.decode() for k, v in from_template("library", "mine", catalog)[1].items()}
    matrix = {"algorithms": ["sha-256"], "extension_sets": ["zknh"]}
    matrix["sources"] = client.post("/sources", json={"files": files}).json()["id"]
    posted = client.post("/comparisons", json=matrix | {"implementations": ["mine", "fast"]}).json()
    work()
    assert not any(
        "gain" in run for run in client.get(f"/comparisons/{posted['id']}").json()["runs"]
    )
    reply = client.get(f"/comparisons/{posted['id']}?baseline_style=mine").json()
    library, software, extended = reply["runs"]
    assert library["result"]["verified"]
    assert not library["result"]["provenance"]["user_oracle"]
    assert {run["baseline_id"] for run in reply["runs"]} == {library["id"]}
    a, b, c = (run["result"]["cycles"] for run in reply["runs"])
    assert a > b > c
    assert extended["gain"] == {"software": a / b, "extension": b / c, "through_id": software["id"]}
    assert (software["gain"]["extension"], "gain" in library) == (1, False)
    row = table(client, posted["id"], baseline_style="mine")[extended["id"]]
    assert float(row["speedup_from_software"]) == round(a / b, 4)


def test_an_edit_ends_the_reuse_of_only_the_runs_that_it_bears_on(serve, work, catalog, tmp_path):
    plugins = tmp_path / "plugins"
    for kind, name in (("library", "mine"), ("algorithm", "crc")):
        scaffold(kind, name, plugins, catalog)
    client = serve(plugins=plugins)
    requests = {
        "built in": {"algorithm": "sha-256"},
        "with zknh": {"algorithm": "sha-256", "extensions": "zknh"},
        "library": {"algorithm": "sha-256", "implementation": "mine"},
        "crc": {"algorithm": "crc"},
    }

    def measured_again():
        replies = {name: client.post("/runs", json=each) for name, each in requests.items()}
        work(Bench.create(Settings(plugins=plugins)))
        return {name for name, reply in replies.items() if reply.status_code == 202}

    assert measured_again() == requests.keys()
    assert measured_again() == set()
    (source := plugins / "crc/crc.c").write_text(source.read_text() + "\n")
    assert measured_again() == {"crc"}

    # A new variant takes the place of the software, so the run with Zknh is another too.
    ranked = '[[parts.sha2]]\nstyles = ["compact"]\nrank = 1\n'
    ranked += 'sources = ["../mine/glue.c", "../mine/sha256.c"]'
    (plugins / "ranked").mkdir()
    (plugins / "ranked/algorithm.toml").write_text(ranked)
    assert measured_again() == {"built in", "with zknh"}
    (source := plugins / "mine/glue.c").write_text(source.read_text() + "\n")
    assert measured_again() == {"built in", "with zknh", "library"}
    run = client.post("/runs", json=requests["with zknh"]).json()
    assert run["baseline_id"] == client.post("/runs", json=requests["built in"]).json()["id"]
