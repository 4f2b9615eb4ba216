"""Advice as a job of the server."""

import base64
import time

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import func, select

from isebench.api.app import create_app
from isebench.figures.area import AreaFigure
from isebench.settings import Settings
from isebench.store import advice, tables
from isebench.store.backup import back_up, restore
from isebench.store.database import connect, migrate
from isebench.store.work import syntheses
from tools.depth import TEST_ALL

SENSOR = {
    "title": "Sensor",
    "extensions": "zkne+zknh",
    "workload": [
        {"algorithm": "AES128-CCM", "payload": "zigbee", "implementation": "fast", "count": 5000},
        {"algorithm": "sha-256", "implementation": "fast", "count": 300},
    ],
}
KINDS = ["sqlite", "postgresql"] if TEST_ALL else ["sqlite"]
on_a_database = pytest.mark.parametrize("database_url", KINDS, indirect=True)


@pytest.fixture
def work_until_done(work, store):
    """Be the worker, and ask no API for anything."""

    def until_done(advice_id):
        deadline = time.monotonic() + 120
        while not store(advice.is_settled, advice_id):
            assert time.monotonic() < deadline
            work()
            time.sleep(0.02)

    return until_done


@pytest.fixture
def finished(client, work_until_done):
    def finish(request):
        advice_id = client.post("/advice", json=request).json()["id"]
        work_until_done(advice_id)
        return client.get(f"/advice/{advice_id}").json()

    return finish


def count_runs(store):
    return store(lambda connection: connection.scalar(select(func.count(tables.runs.c.id))))


@pytest.mark.parametrize("database_url", ["postgresql", *["sqlite"] * TEST_ALL], indirect=True)
def test_advice_outlives_its_api_and_two_others_take_each_step_once(
    serve, database_url, redis_url, work_until_done, store
):
    app = create_app(Settings(database_url=database_url, redis_url=redis_url))
    with TestClient(app, "http://127.0.0.1/api/v1") as first:
        reply = first.post("/advice", json=SENSOR)
    queued = reply.json()
    assert (reply.status_code, queued["status"], queued["best"]) == (202, "queued", None)
    assert reply.headers["Location"] == f"/api/v1/advice/{queued['id']}"
    assert queued["progress"] == {"stage": "measuring", "finished": 0, "total": 4}

    client, _ = serve(), serve()
    work_until_done(queued["id"])
    answer = client.get(f"/advice/{queued['id']}").json()
    best = answer["best"]
    assert (answer["status"], best["extensions"]) == ("succeeded", ["zkne", "zknh"])
    assert answer["progress"] == {"stage": "done", "finished": 6, "total": 6}
    assert len(client.get(f"/comparisons/{answer['comparison_id']}").json()["runs"]) == 6
    assert count_runs(store) == 6
    for chip in answer["candidates"]:
        runs = [client.get(f"/runs/{run_id}").json() for run_id in chip["runs"]]
        assert (
            chip["cycles"] == 5000 * runs[0]["result"]["cycles"] + 300 * runs[1]["result"]["cycles"]
        )
        assert chip["speedup"] == answer["baseline"]["cycles"] / chip["cycles"]
        if chip == best:
            assert [run["spec"]["extensions"] for run in runs] == [["zkne", "zknh"]] * 2


@on_a_database
def test_other_counts_are_answered_at_once_and_leave_the_first_link_as_it_was(
    client, finished, work, store
):
    first = finished(SENSOR)
    work()
    items = [item | {"count": 7} for item in SENSOR["workload"]]
    reply = client.post("/advice?wait=30", json=SENSOR | {"workload": items})
    assert (reply.status_code, count_runs(store)) == (200, 6)
    assert reply.json()["best"]["runs"] == first["best"]["runs"]
    assert reply.json()["best"]["cycles"] < first["best"]["cycles"]
    assert client.post(f"/advice/{first['id']}/cancel").json() == first


@on_a_database
def test_cancelling_stops_its_runs_but_not_those_of_other_advice(client, work_until_done):
    one, other = (client.post("/advice", json=SENSOR).json()["id"] for _ in range(2))
    cancelled = client.post(f"/advice/{one}/cancel").json()
    assert (cancelled["status"], cancelled["best"]) == ("cancelled", None)
    runs = client.get(f"/comparisons/{cancelled['comparison_id']}").json()["runs"]
    assert {run["status"] for run in runs} == {"cancelled"}
    assert client.get(f"/advice/{one}/report").status_code == 409
    work_until_done(other)
    assert client.get(f"/advice/{other}").json()["status"] == "succeeded"
    assert client.get(f"/advice/{one}").json() == cancelled


@on_a_database
def test_without_a_result_in_software_it_fails_and_says_why(client, work_until_done):
    queued = client.post("/advice", json=SENSOR).json()
    client.post(f"/comparisons/{queued['comparison_id']}/cancel")
    answer = client.get(f"/advice/{queued['id']}?wait=30").json()
    assert answer["status"] == "failed"
    assert "AES-128-CCM encrypt on Zigbee has no result in software" in answer["error"]


@on_a_database
def test_the_exact_area_follows_and_a_backup_carries_it(client, finished, store, engine, tmp_path):
    items = [SENSOR["workload"][0], {"algorithm": "sm3", "implementation": "fast"}]
    before = finished({"workload": items, "extensions": "zkne+zksh", "budget_ge": 900})
    assert before["best"]["estimated"]
    assert before["exact_area"]["status"] == "queued"

    job_id = store(lambda connection: connection.scalar(select(tables.syntheses.c.id)))
    claim = store(syntheses.claim, job_id)
    assert claim.extensions == ["zkne", "zksh"]
    unknown = dict.fromkeys(AreaFigure.model_fields)
    known = {"extensions": claim.extensions, "added_ge": 910, "estimated": False}
    store(syntheses.finish, claim, AreaFigure(**unknown | known))
    after = client.get(f"/advice/{before['id']}?wait=30&exact_area=true").json()
    assert after | {"exact_area": None} == before | {"exact_area": None}
    assert (after["exact_area"]["added_ge"], after["exact_area"]["within_budget"]) == (910, False)
    assert "10 GE over the budget" in client.get(f"/advice/{before['id']}/report").text
    assert finished(before["request"])["best"]["extensions"] == ["zkne"]

    back_up(engine, tmp_path / "backup")
    migrate(other := connect(Settings(database_url=f"sqlite:///{tmp_path}/other.sqlite3")))
    with (tmp_path / "backup").open("rb") as backup:
        restore(backup, other)
    with other.connect() as connection:
        assert advice.get(connection, before["id"]).model_dump(mode="json") == after


@on_a_database
def test_each_report_has_the_sentence(client, finished):
    answer = finished(SENSOR)
    for format, suffix in {
        "html": "html",
        "markdown": "md",
        "latex": "tex",
        "json": "json",
    }.items():
        reply = client.get(f"/advice/{answer['id']}/report", params={"format": format})
        assert reply.headers["Content-Disposition"] == f'attachment; filename="sensor.{suffix}"'
        assert answer["sentence"] in reply.text.replace(r"\allowbreak{}", "")
    assert reply.json() == answer
    page = client.get(f"/advice/{answer['id']}/report?download=false")
    assert "Content-Disposition" not in page.headers
    assert f'href="http://127.0.0.1/runs/{answer["best"]["runs"][0]}"' in page.text


@on_a_database
def test_bad_questions_name_the_field_and_store_nothing(client, store):
    item = {"algorithm": "sha-256"}
    faults = {
        "workload.1.algorithm": {"workload": [item, {"algorithm": "sha-257"}]},
        "workload.0.count": {"workload": [item | {"count": -1}]},
        "workload.0.extensions": {"workload": [item | {"extensions": ["zknh"]}]},
        "workload": {"workload": [item | {"count": 0}]},
        "workload.1.core": {"workload": [item | {"core": "ibex"}, item | {"core": "cva6"}]},
        "platforms.1": {"workload": [item], "platforms": ["ibex", "IBEX"]},
        "platforms.1.core": {"workload": [item], "platforms": ["ibex", "cva6"]},
        "platforms.0.cache_ge": {"workload": [item], "platforms": [{"cache_ge": 5}]},
        "goal": {"workload": [item], "platforms": ["cva6"], "goal": "energy"},
        "extensions": {"workload": [item], "extensions": "zkxx"},
        "sources": {"workload": [item], "sources": "0" * 64},
    }
    for field, request in faults.items():
        reply = client.post("/advice", json=request)
        assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, field)
    many = [{"algorithm": "aes-128-gcm", "payload": size} for size in range(64)]
    assert "the limit is 2,000" in client.post("/advice", json={"workload": many}).json()["detail"]
    assert count_runs(store) == 0
    assert client.get(f"/advice/{'a' * 20}").status_code == 404


@on_a_database
def test_a_file_is_read_into_a_request(client):
    data = "Algorithm\tCount\r\nAES128_CCM\t5 000\r\n".encode("utf-16")
    file = {"name": "day.txt", "base64": base64.b64encode(data).decode()}
    item = {"algorithm": "aes-128-ccm", "operation": "encrypt", "payload": "zigbee", "count": 5000}
    assert client.post("/advice/workload", json=file).json() == {"workload": [item]}
    reply = client.post("/advice/workload", json={"text": "algorithm\nsha-256\n\nsha-257"})
    assert "line 4: 'sha-257' is not an algorithm" in reply.json()["detail"]
    assert client.get("/advice/scenarios").json()[0]["id"] == "zigbee-sensor"


@pytest.mark.skipif(not TEST_ALL, reason="it builds and sizes a unit in the sandbox")
@on_a_database
def test_a_users_unit_is_a_candidate_only_where_their_code_may_run(serve, work_until_done):
    own = serve(own_machine=True)
    files = own.get("/playground/starts/template/unit").json()["files"]
    version = own.post("/sources", json={"files": files}).json()["id"]
    request = {"workload": [{"algorithm": "chacha20", "implementation": "compact"}]}
    request |= {"sources": version, "extensions": "xmine"}
    assert serve().post("/advice", json=request).status_code == 403
    work_until_done(advice_id := own.post("/advice", json=request).json()["id"])
    answer = own.get(f"/advice/{advice_id}").json()
    assert (answer["best"]["extensions"], answer["exact_area"]["status"]) == (["xmine"], "queued")
    runs = (own.get(f"/runs/{answer[chip]['runs'][0]}").json() for chip in ("baseline", "best"))
    assert [run["spec"].get("sources") for run in runs] == [None, version]
