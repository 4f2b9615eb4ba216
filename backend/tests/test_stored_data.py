"""What a release has stored opens whole in every later one.

Each file in stored/ is a dump of a database that the schema of its name wrote. They never change.
"""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from isebench.settings import Settings
from isebench.store import backup
from isebench.store.database import connect, known_revisions, migrate

DUMPS = sorted(Path(__file__).with_name("stored").glob("*.sql"))


def holds(now, then):
    """Whether `now` has all that `then` had. It may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture(params=DUMPS, ids=lambda path: path.stem)
def old(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript(request.param.read_text())
        yield database


@pytest.fixture(params=["migrated", "restored"])
def engine(request, old, tmp_path, database_url):
    """Each kind of database, once it has held the old rows in the old schema, or their backup."""
    source = connect(Settings(database_url=f"sqlite:///{tmp_path}/old.sqlite3"))
    engine = connect(Settings(database_url=database_url))
    if request.param == "migrated":
        migrate(engine, *old.execute("SELECT version_num FROM alembic_version").fetchone())
        with source.connect() as reading, engine.begin() as writing:
            backup.copy_rows(reading, writing)
        migrate(engine)
    else:
        backup.back_up(source, tmp_path / "backup")
        with (tmp_path / "backup").open("rb") as file:
            backup.restore(file, engine)
    yield engine
    engine.dispose()
    source.dispose()


def test_the_newest_schema_has_its_dump():
    assert DUMPS[-1].stem == known_revisions()[0]


def test_stored_runs_and_links_open_whole(old, client):
    ((comparison_id, title),) = old.execute("SELECT id, title FROM comparisons")
    assert title in client.get(f"http://127.0.0.1/c/{comparison_id}").text
    members = old.execute("SELECT run_id FROM comparison_runs ORDER BY position").fetchall()
    comparison = client.get(f"/comparisons/{comparison_id}").json()
    assert [(run["id"],) for run in comparison["runs"]] == members != []
    listed = [run["id"] for run in client.get("/runs").json()["items"]]
    for run_id, spec, result, files in old.execute("SELECT id, spec, result, artifacts FROM runs"):
        then = {"spec": json.loads(spec), "result": json.loads(result or "null")}
        for name, value in then["spec"]["inputs"].items():
            if isinstance(value, dict):
                (packed,) = old.execute("SELECT data FROM blobs WHERE digest = :sha256", value)
                then["spec"]["inputs"][name] = zlib.decompress(*packed).hex()
        assert holds(client.get(f"/runs/{run_id}").json(), then)
        assert (run_id in listed) == (not then["spec"]["inputs"])
        assert client.get(f"/runs/{run_id}/profile").is_success == bool(result)
        assert client.get(f"/runs/{run_id}?clock_mhz=10").is_success
        for name in json.loads(files):
            assert client.get(f"/runs/{run_id}/artifacts/{name}").content


@pytest.mark.parametrize("old", DUMPS[3:], ids=lambda path: path.stem, indirect=True)
def test_stored_advice_and_sources_open_whole(old, client):
    """Revision 0005 is the first that has them."""
    ((advice_id, answer),) = old.execute("SELECT id, answer FROM advice")
    assert holds(client.get(f"/advice/{advice_id}").json(), json.loads(answer))
    assert "Zknh" in client.get(f"/advice/{advice_id}/report?format=markdown").text
    ((sources_id, files),) = old.execute("SELECT id, files FROM sources")
    assert client.get(f"/sources/{sources_id}").json()["files"].keys() == json.loads(files).keys()
