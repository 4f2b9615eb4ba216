"""Plug-ins and bundles through the API."""

import io
import zipfile

import pytest
from sqlalchemy import select

from isebench.loader import current_catalog
from isebench.settings import Settings
from isebench.store import tables
from isebench.store.work import jobs
from isebench_worker.bench import Bench
from isebench_worker.plugins.scaffold import scaffold
from isebench_worker.service import synthesis_tasks

STUDY = """
title = "Mine"
citation = "My notes"
table = "Table 1"
why = "They do not."
shown = ["speedup"]
rows = [{ algorithm = "my-crc" }, { algorithm = "chacha20", extensions = "xmine" }]
"""


@pytest.fixture
def plugins(tmp_path, catalog):
    for kind, name in (("extension", "xmine"), ("algorithm", "my-crc")):
        scaffold(kind, name, tmp_path / "plugins", catalog)
    return tmp_path / "plugins"


def test_a_plugins_study_opens_at_its_own_address(serve, plugins):
    (plugins / "xmine/study.toml").write_text(STUDY)
    page = serve(plugins=plugins).get("http://127.0.0.1/studies/plugin-xmine")
    assert (page.status_code, "<title>Mine · ISEbench</title>" in page.text) == (200, True)


def test_a_plugin_is_listed_and_studied_like_a_built_in_one(serve, work, plugins):
    client = serve(plugins=plugins)
    (plugins / "xmine/study.toml").write_text(STUDY)
    listing = client.get("/catalog").json()
    assert listing["algorithms"][-1]["plugin"] == "my-crc"
    chacha = next(each for each in listing["algorithms"] if each["id"] == "chacha20")
    assert ["xmine"] in chacha["implementations"][0]["extension_sets"]

    started = client.post("/studies/plugin-xmine/run").json()
    work(Bench.create(Settings(plugins=plugins)))
    rows = client.get(f"/studies/plugin-xmine?comparison={started['comparison_id']}").json()["rows"]
    assert rows[1]["ours"][0]["figures"]["speedup"] > 1.2

    (plugins / "my-crc/algorithm.toml").write_text("[[")
    problems = {p["name"]: p["problem"] for p in client.get("/catalog").json()["plugins"]}
    assert problems["my-crc"].startswith("my-crc/algorithm.toml:1:")
    assert str(plugins) not in str(problems)


def test_a_run_is_not_reused_after_an_edit_and_keeps_its_own_sources(serve, work, plugins):
    client, source = serve(plugins=plugins), plugins / "my-crc/my_crc.c"
    first = client.post("/runs", json={"algorithm": "my-crc"}).json()["id"]
    assert client.get(f"/runs/{first}/bundle").status_code == 409
    work(Bench.create(Settings(plugins=plugins)))
    assert client.post("/runs", json={"algorithm": "my-crc"}).json()["id"] == first

    # The worker has not reported since.
    before = source.read_bytes()
    source.write_bytes(before + b"/* edited */")
    assert client.post("/runs", json={"algorithm": "my-crc"}).json()["id"] != first

    reply = client.get(f"/runs/{first}/bundle")
    assert "my-crc-compact-software.zip" in reply.headers["content-disposition"]
    bundle = zipfile.ZipFile(io.BytesIO(reply.content))
    (name,) = (name for name in bundle.namelist() if name.endswith("my_crc.c"))
    assert bundle.read(name) == before


def test_a_run_that_began_before_an_edit_is_not_shared_after_it(serve, store, plugins):
    client, source = serve(plugins=plugins), plugins / "my-crc/my_crc.c"

    def submit(edit=b""):
        source.write_bytes(source.read_bytes() + edit)
        return client.post("/runs", json={"algorithm": "my-crc"}).json()["id"]

    running = submit()
    store(jobs.claim, running)
    assert submit() == running
    queued = submit(b"/* edited */")
    assert queued != running
    assert submit(b"/* and again */") == queued


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_set_with_a_plugin_is_synthesized_on_request_until_its_rtl_changes(
    serve, engine, store, plugins
):
    client, settings = serve(plugins=plugins), Settings(plugins=plugins)
    assert "POST /area can size it" in client.get("/area/xmine").json()["detail"]
    asked = client.post("/area", json={"extensions": "XMine"})
    assert (asked.status_code, asked.json()) == (202, None)
    job_id = store(lambda connection: connection.scalar(select(tables.syntheses.c.id)))
    synthesis_tasks.execute(job_id, current_catalog(plugins), settings, engine)
    exact = client.get("/area/xmine").json()
    assert (exact["estimated"], 300 < exact["added_ge"] < 1000) == (False, True)

    edits = [("xmine.h", "// edited", 200), ("ise_xmine.sv", "// edited", 200)]
    for name, line, status in (*edits, ("ise_xmine.sv", "`define EDITED", 409)):
        with (plugins / "xmine" / name).open("a") as file:
            file.write(f"{line}\n")
        assert client.get("/area/xmine").status_code == status
