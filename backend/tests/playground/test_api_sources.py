"""A user's sources through the API and the real worker: stored, checked, run and kept apart."""

import io
import zipfile

import pytest
from fastapi import Request
from sqlalchemy import select

from isebench.api.access import Access
from isebench.settings import Settings
from isebench.store import backup, tables
from isebench.store.content import sources
from isebench.store.database import connect
from isebench.store.work import workers
from isebench.store.work.lanes import RUNS
from isebench_worker.pipeline.provenance import environment_digest
from isebench_worker.service.check_tasks import check_next
from isebench_worker.service.synthesis_tasks import execute as synthesize
from isebench_worker.service.tasks import execute_next
from tools.depth import TEST_ALL

TOKEN = "a-token-of-sixteen"
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


@pytest.fixture
def own(serve):
    return serve(own_machine=True)


@pytest.fixture
def unit(own):
    return own.get("/playground/starts/template/unit").json()["files"]


@pytest.fixture
def finish(work, bench, engine):
    def drain():
        work()
        while check_next(bench, engine):
            pass
        work()

    return drain


def stored(client, files):
    reply = client.post("/sources", json={"files": files})
    assert reply.is_success, reply.text
    return reply.json()["id"]


def edited(files, path, old, new):
    assert old in files[path]
    return files | {path: files[path].replace(old, new)}


def line_with(text, word):
    return next(n for n, line in enumerate(text.split("\n"), 1) if word in line)


@on_sqlite
def test_a_version_is_stored_once_and_comes_back_as_a_folder_and_in_a_backup(
    own, unit, engine, tmp_path
):
    first = own.post("/sources", json={"files": unit})
    version = first.json()
    windows = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in unit.items()}
    again = own.post("/sources", json={"files": windows | {"wave.fst": ""}})
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, version["id"])
    assert again.json()["notices"] == ["Left out as not a source file: 'wave.fst'."]
    assert own.get(f"/sources/{version['id']}").json() == version
    assert (version["name"], version["files"], version["diagnostics"]) == ("xmine", unit, [])
    assert set(version["generated"]) == {"extension.toml", "ise_xmine.sv", "xmine.h"}

    archive = own.get(f"/sources/{version['id']}/zip").content
    assert set(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == {f"xmine/{p}" for p in unit}
    assert own.post("/sources/zip", content=archive).json()["id"] == version["id"]

    backup.back_up(engine, tmp_path / "backup")
    other = connect(Settings(database_url=f"sqlite:///{tmp_path}/other"))
    with (tmp_path / "backup").open("rb") as file:
        backup.restore(file, other)
    with other.connect() as connection:
        assert sources.get(connection, version["id"]) == {p: t.encode() for p, t in unit.items()}


@on_postgresql
def test_a_trial_sets_the_unit_beside_software_and_its_rivals(own, unit, finish):
    path = f"/sources/{stored(own, unit)}/check"
    assert own.get(path).json()["check"] is None
    queued = own.post(path)
    assert (queued.status_code, own.post(path).json()["mark"]) == (202, queued.json()["mark"])
    finish()
    trial = own.get(path).json()
    mine, software, *rivals = trial["rows"]
    assert (trial["finished"], trial["check"]["passed"]) == (True, True), trial["check"]
    assert [row["role"] for row in (mine, software, rivals[0])] == ["yours", "software", "rival"]
    assert "Zbkb" in [row["name"] for row in rivals]
    result = mine["run"]["result"]
    assert mine["speedup"] == software["run"]["result"]["cycles"] / result["cycles"] > 1.2
    assert result["provenance"]["user_sources"] == trial["sources"]
    assert result["timing_check"]["cycles"]["equal"]
    assert (mine["area"]["estimated"], 100 < mine["area"]["added_ge"] < 1000) == (True, True)
    # All of it is reused.
    assert own.post(path).status_code == 200

    listed = {run["id"] for run in own.get("/runs").json()["items"]}
    assert listed == {row["run"]["id"] for row in (software, *rivals)}
    assert mine["run"]["id"] not in own.get("/runs/export").text


@on_sqlite
def test_runs_comparisons_and_the_catalog_know_the_plug_in_only_by_its_id(own, unit, work):
    version = stored(own, unit)
    matrix = {"algorithms": ["chacha20"], "extension_sets": ["xmine", "zbkb"]}
    assert own.post("/comparisons", json=matrix).status_code == 422
    comparison = own.post("/comparisons", json=matrix | {"sources": version}).json()
    run = own.post(
        "/runs", json={"algorithm": "chacha20", "extensions": "xmine", "sources": version}
    )
    work()
    software, mine, rival = own.get(f"/comparisons/{comparison['id']}").json()["runs"]
    assert [r["spec"].get("sources") for r in (software, mine, rival)] == [None, version, None]
    assert (mine["id"], mine["baseline_id"]) == (run.json()["id"], software["id"])
    assert mine["result"]["area"]["added_ge"] > 0

    def extensions(**params):
        return [each["id"] for each in own.get("/catalog", params=params).json()["extensions"]]

    assert ("xmine" in extensions(sources=version), "xmine" in extensions()) == (True, False)
    unknown = own.post("/runs", json={"algorithm": "chacha20", "sources": "0" * 64}).json()
    assert unknown["errors"][0]["field"] == "sources"
    assert "cut short" in own.get(f"/sources/{version[:40]}").json()["detail"]


@on_sqlite
@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        ("extension.toml", "rol(rs1, imm)", "rol(rs3, imm)", "rs3"),
        ("chacha_step.h", '#include "xmine.h"', '#include "xmien.h"', "xmien.h"),
    ][0 if TEST_ALL else 1 :],
)
def test_a_fault_is_at_the_line_that_was_typed(own, unit, finish, path, old, new, cause):
    files = edited(unit, path, old, new)
    route = f"/sources/{stored(own, files)}/check"
    own.post(route)
    finish()
    trial = own.get(route).json()
    of_check = [d for step in trial["check"]["steps"] for d in step["diagnostics"]]
    for first in (trial["rows"][0]["diagnostics"][0], of_check[0]):
        assert (first["file"], first["line"]) == (path, line_with(files[path], new)), first
        assert cause in first["message"]
    assert trial["check"]["passed"] is False


@on_sqlite
def test_a_version_whose_manifest_is_wrong_is_kept_and_not_run(own, unit):
    files = edited(unit, "algorithm.toml", '["xmine"]', '["xmien"]')
    version = own.post("/sources", json={"files": files}).json()
    (fault,) = version["diagnostics"]
    assert (fault["file"], fault["line"]) == (
        "algorithm.toml",
        line_with(files[fault["file"]], "xmien"),
    )
    refused = own.post(f"/sources/{version['id']}/check")
    assert (refused.status_code, "Did you mean xmine?" in refused.text) == (422, True)


@pytest.mark.parametrize(
    ("settings", "host", "cause"),
    [
        ({"own_machine": True}, "localhost:8000", None),
        ({"own_machine": True}, "[::1]:8000", None),
        ({"token": TOKEN, "allow_sources": True}, "bench.test", None),
        ({}, "127.0.0.1", "Others can reach it"),
        ({"allow_sources": True}, "127.0.0.1", "ISEBENCH_TOKEN"),
        ({"own_machine": True, "allow_sources": False}, "127.0.0.1", "turned them off"),
        ({"own_machine": True}, "bench.test", "only at localhost"),
        ({"own_machine": True}, "192.0.2.7:8000", "only at localhost"),
        ({"own_machine": True, "token": TOKEN}, "127.0.0.1", "ISEBENCH_ALLOW_SOURCES=true"),
    ],
)
def test_sources_are_on_by_default_only_on_ones_own_machine(settings, host, cause):
    request = Request({"type": "http", "headers": [(b"host", host.encode())]})
    refusal = Access(Settings(**settings)).refusal_of_user_code(request)
    assert cause in refusal if cause else refusal is None


@on_sqlite
def test_where_sources_are_off_nothing_queues_them_and_links_still_open(serve, own, unit):
    version = stored(own, unit)
    matrix = {"algorithms": ["chacha20"], "extension_sets": ["xmine"], "sources": version}
    comparison = own.post("/comparisons", json=matrix).json()["id"]
    own.post(f"/comparisons/{comparison}/cancel")
    client, cause = serve(), "Others can reach it"
    for path, body in [
        ("/sources", {"files": unit}),
        ("/sources/zip", None),
        (f"/sources/{version}/check", None),
        ("/runs", {"algorithm": "chacha20", "extensions": "xmine", "sources": version}),
        ("/comparisons", matrix),
        (f"/comparisons/{comparison}/retry", None),
        ("/area", {"extensions": "xmine", "sources": version}),
    ]:
        reply = client.post(path, json=body)
        assert (reply.status_code, cause in reply.text) == (403, True), (path, reply.text)
    assert cause in client.get("/playground").json()["refusal"]
    assert client.get(f"/sources/{version}").json()["files"] == unit
    assert sum(lane["queued"] for lane in client.get("/status/lanes").json()) == 0


@on_sqlite
def test_on_a_shared_server_sources_need_the_switch_and_the_token(serve, unit):
    client = serve(token=TOKEN, allow_sources=True)
    assert client.post("/sources", json={"files": unit}).status_code == 401
    client.headers["Authorization"] = f"Bearer {TOKEN}"
    assert client.post("/sources", json={"files": unit}).status_code == 201


@on_sqlite
def test_without_a_sandbox_the_api_and_the_worker_each_refuse(
    own, unit, store, bench, engine, monkeypatch
):
    path = f"/sources/{stored(own, unit)}/check"
    own.post(path)
    monkeypatch.setattr("isebench_worker.service.user_code.sandbox_fault", lambda: "No Landlock.")
    while execute_next(RUNS, bench, engine):
        pass
    check_next(bench, engine)
    trial = own.get(path).json()
    assert (trial["rows"][0]["run"]["error"], trial["check"]["error"]) == ("No Landlock.",) * 2

    store(workers.announce, "old", environment_digest(bench.catalog), RUNS, "No Landlock.")
    for reply in (own.post(path), own.post("/sources", json={"files": unit})):
        assert (reply.status_code, "No Landlock." in reply.text) == (403, True)


@on_sqlite
def test_a_check_can_be_cancelled_and_asked_for_again(serve, unit, store):
    client = serve(own_machine=True, max_queued_checks_per_client=1)
    path = f"/sources/{stored(client, unit)}/check"
    other = f"/sources/{stored(client, unit | {'README': 'Another version.'})}/check"
    client.post(path)
    assert client.post(other).status_code == 429
    cancelled = client.post(f"{path}/cancel").json()
    statuses = [row["run"]["status"] for row in cancelled["rows"][:2]]
    assert (cancelled["check"]["status"], statuses) == ("cancelled", ["cancelled", "queued"])
    again = client.post(path).json()
    assert (again["check"]["status"], again["rows"][0]["run"]["status"]) == ("queued", "queued")


@on_sqlite
@pytest.mark.skipif(not TEST_ALL, reason="It synthesizes the core.")
def test_the_exact_area_comes_from_the_synthesis_lane(own, unit, bench, engine):
    where = {"sources": stored(own, unit)}
    assert own.post("/area", json=where | {"extensions": "xmine"}).status_code == 202
    with engine.connect() as connection:
        job = connection.scalar(select(tables.syntheses.c.id))
    synthesize(job, bench.catalog, bench.settings, engine)
    figure = own.get("/area/xmine", params=where).json()
    assert (figure["estimated"], 100 < figure["added_ge"] < 1500) == (False, True)
    assert own.get("/area").json()["syntheses"] == []
    # An edit of the firmware keeps the figure.
    assert (
        own.get("/area/xmine", params={"sources": stored(own, unit | {"a.h": ""})}).json() == figure
    )
