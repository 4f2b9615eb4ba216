"""What a release has stored opens whole in every later one.

Each file in stored/ is a dump of a database that the schema of its name wrote. They never change.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

DUMPS = sorted(Path(__file__).with_name("stored").glob("*.sql"))


def holds(now, then):
    """Whether `now` has all that `then` had. It may have gained fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture(params=DUMPS, ids=lambda path: path.stem)
def old(request):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(request.param.read_text())
        yield database


@pytest.fixture
def database_url(old, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as copy:
        old.backup(copy)
    return f"sqlite:///{tmp_path}/old.sqlite3"


def test_stored_runs_and_links_open_whole(old, client):
    ((comparison_id, title),) = old.execute("SELECT id, title FROM comparisons")
    assert title in client.get(f"http://127.0.0.1/c/{comparison_id}").text
    runs = {run["id"]: run for run in client.get(f"/comparisons/{comparison_id}").json()["runs"]}
    stored = old.execute("SELECT id, spec, result, artifacts FROM runs").fetchall()
    assert len(runs) == len(stored) == 2
    for run_id, spec, result, artifacts in stored:
        assert holds(runs[run_id], {"spec": json.loads(spec), "result": json.loads(result)})
        assert client.get(f"/runs/{run_id}/profile").is_success
        assert client.get(f"/runs/{run_id}?clock_mhz=10").is_success
        for name in json.loads(artifacts):
            assert client.get(f"/runs/{run_id}/artifacts/{name}").content
