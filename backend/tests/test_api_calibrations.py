"""Calibrated energy for a plug-in's unit, from one request."""

import pytest
from sqlalchemy import select

from conftest import SHARED_DATA
from isebench.loader import current_catalog
from isebench.queue import SYNTHESES, Queue
from isebench.settings import Settings
from isebench.store import tables
from isebench_worker.bench import Bench
from isebench_worker.plugins.scaffold import scaffold
from isebench_worker.service import synthesis_tasks
from tools.depth import TEST_ALL

SPEC = {"algorithm": "chacha20", "extensions": ["xmine"]}
IHP_CELLS = SHARED_DATA / "liberty/sg13g2_stdcell_typ_1p20V_25C.lib"
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def plugins(tmp_path, catalog):
    scaffold("extension", "xmine", tmp_path / "plugins", catalog)
    return tmp_path / "plugins"


def take_the_job(engine, settings):
    with engine.connect() as connection:
        job_id = connection.scalar(select(tables.syntheses.c.id))
    synthesis_tasks.execute(job_id, current_catalog(settings.plugins), settings, engine)


def statuses(reply):
    return [each["status"] for each in reply.json()["units"]]


def test_one_job_serves_all_who_ask_until_the_units_logic_changes(serve, redis_url, plugins):
    client, unit = serve(plugins=plugins), plugins / "xmine/ise_xmine.sv"
    assert statuses(client.get("/calibrations/xmine")) == [None]
    for names in ("XMine", "xmine+zkne"):
        reply = client.post("/calibrations", json={"extensions": names})
        assert (reply.status_code, statuses(reply)) == (202, ["queued"])
    assert (Queue(redis_url).length(), Queue(redis_url).length(SYNTHESES)) == (0, 1)
    assert client.get("/area").json()["syntheses"] == []

    unit.write_text(f"// A comment.\n{unit.read_text()}")
    assert statuses(client.post("/calibrations/xmine/cancel")) == ["cancelled"]
    assert statuses(client.post("/calibrations", json={"extensions": "xmine"})) == ["queued"]
    unit.write_text(unit.read_text().replace("endmodule", "logic unused;\nendmodule"))
    assert statuses(client.get("/calibrations/xmine")) == [None]


@on_sqlite
def test_what_cannot_or_need_not_be_calibrated_says_so(serve, engine, plugins, tmp_path):
    client = serve(plugins=plugins)
    covered = client.post("/calibrations", json={"extensions": "zkne"})
    assert (covered.status_code, covered.json()["units"]) == (200, [])
    no_model = client.post("/calibrations", json={"extensions": "xmine", "core": "picorv32"})
    assert (no_model.status_code, "no energy model" in no_model.json()["detail"]) == (409, True)
    assert "Did you mean" in client.get("/calibrations/xmin").json()["detail"]

    client.post("/calibrations", json={"extensions": "xmine"})
    take_the_job(engine, Settings(plugins=plugins, liberty=tmp_path / "absent.lib"))
    (job,) = client.get("/calibrations/xmine?wait=5").json()["units"]
    assert (job["status"], "Cannot read the Liberty file" in job["error"]) == ("failed", True)


@on_sqlite
def test_a_later_run_has_a_users_unit_and_a_stored_one_stays(serve, engine, work, plugins):
    client = serve(own_machine=True)
    files = {path.name: path.read_text() for path in (plugins / "xmine").iterdir()}
    sources = client.post("/sources", json={"files": files}).json()["id"]

    def run():
        run_id = client.post("/runs", json=SPEC | {"sources": sources}).json()["id"]
        work()
        return client.get(f"/runs/{run_id}").json()

    before = run()
    client.post("/calibrations", json={"extensions": "xmine", "sources": sources})
    take_the_job(engine, Settings())
    (job,) = client.get(f"/calibrations/xmine?sources={sources}").json()["units"]
    assert (job["error"], job["result"]["worst_error_percent"] < 8) == (None, True)

    after = run()
    old, new = before["result"]["energy"], after["result"]["energy"]
    assert (old["uncalibrated"], new["uncalibrated"]) == (["xmine"], [])
    assert old["core_pj"] < new["core_pj"] < 1.2 * old["core_pj"]
    assert "xmine was calibrated on its own" in new["core_method"]
    assert after["result"]["processes"]["ihp-130"]["scaled"] == ["xmine"]
    assert after["result"]["silicon"]["scaled"]
    assert run()["id"] == after["id"] != before["id"]
    assert client.get(f"/runs/{before['id']}").json()["result"] == before["result"]


@on_sqlite
@pytest.mark.skipif(
    not (TEST_ALL and IHP_CELLS.exists()), reason="It needs TEST_ALL and IHP's cells"
)
def test_with_ihps_cells_nothing_is_scaled(serve, engine, work, plugins):
    client, settings = serve(plugins=plugins), Settings(plugins=plugins, ihp_liberty=IHP_CELLS)
    client.post("/calibrations", json={"extensions": "xmine"})
    take_the_job(engine, settings)
    run_id = client.post("/runs", json=SPEC).json()["id"]
    work(Bench.create(settings))
    result = client.get(f"/runs/{run_id}").json()["result"]
    in_process, silicon = result["processes"]["ihp-130"], result["silicon"]
    assert (in_process["scaled"], in_process["uncalibrated"]) == ([], [])
    assert (silicon["scaled"], silicon["max_clock_mhz"] > 100) == (False, True)
