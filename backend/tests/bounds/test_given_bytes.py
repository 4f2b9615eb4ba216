"""Long inputs are read, hashed and stored once, and every reply and file still has them whole."""

import hashlib
import json
import random

import pytest
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Text, cast, column, func, insert, inspect, select, table

from isebench.catalog.requests import inputs as input_reader
from isebench.catalog.requests.planning import plan
from isebench.schema.matrix import Comparison, Matrix
from isebench.schema.values.digest import digest_of
from isebench.settings import Settings
from isebench.store import runs, tables
from isebench.store.content import artifacts
from isebench.store.database import connect, migrate
from isebench.store.work import admission, jobs
from isebench.store.work.lanes import RUNS

MESSAGE = random.Random(0).randbytes(20_000)
GIVEN = {"message": MESSAGE.hex()}
REFERENCE = {"message": f"sha256:{hashlib.sha256(MESSAGE).hexdigest()}"}
MATRIX = {"algorithms": ["sha-256"], "inputs": GIVEN, "seeds": list(range(40))}


def stored_bytes(connection):
    texts = [cast(c, Text) for c in (tables.runs.c.spec, tables.comparisons.c.matrix)]
    sums = (select(func.sum(func.length(c))) for c in (*texts, tables.blobs.c.data))
    return sum(connection.scalar(query) or 0 for query in sums)


def test_a_matrix_stores_its_bytes_once_and_every_released_reply_repeats_them(client, store):
    created = client.post("/comparisons", json=MATRIX).json()
    client.post("/comparisons", json=MATRIX)
    path = f"/comparisons/{created['id']}"
    # The second submission shares the runs, so cancelling copies them.
    replies = [created, client.post(f"{path}/cancel").json(), client.get(path).json()]
    event = client.get(f"{path}/events").text.splitlines()[1].removeprefix("data:")
    replies.append(client.post(f"{path}/retry").json())
    assert store(stored_bytes) < 3 * len(MESSAGE)

    specs = [run["spec"] for reply in (*replies, json.loads(event)) for run in reply["runs"]]
    specs += client.post("/comparisons/plan", json=MATRIX).json()["specs"]
    specs += [reply["matrix"] for reply in replies]
    specs.append(client.get(f"/runs/{created['runs'][0]['id']}").json()["spec"])
    assert [spec["inputs"] for spec in specs] == [GIVEN] * (6 * 40 + 5)
    assert store(jobs.claim_next, RUNS).spec.inputs == GIVEN


def test_a_summary_has_the_bytes_once_and_the_figures_of_the_whole_reply(client, work):
    matrix = MATRIX | {"seeds": [0, 1], "algorithms": ["aes-128-ctr"], "extension_sets": ["zkne"]}
    created = client.post("/comparisons?summary=true", json=matrix)
    path = f"/comparisons/{created.json()['id']}"
    some = "&".join(f"run={run['id']}" for run in created.json()["runs"][:2])
    cancelled = client.post(f"{path}/cancel?summary=true&{some}")
    assert [run["status"] for run in cancelled.json()["runs"]] == ["cancelled"] * 2 + ["queued"] * 2
    replies = [created, cancelled, client.post(f"{path}/retry?summary=true&{some}")]
    work()
    replies += [client.get(f"{path}?summary=true{rest}") for rest in ("", "&clock_mhz=1")]
    replies.append(client.post("/comparisons/plan?summary=true", json=matrix))
    for reply in replies:
        assert (reply.text.count(GIVEN["message"]), reply.text.count(REFERENCE["message"])) == (
            1,
            4,
        )
        assert len(reply.text) < len(GIVEN["message"]) + 4 * 4000
    assert len(client.get(f"{path}/events?summary=true").text) < 4 * 4000

    summary, whole = (Comparison(**client.get(path + q).json()) for q in ("?summary=true", ""))
    for short, full in zip(summary.runs, whole.runs, strict=True):
        assert short.spec == full.spec.abridged()
        differing = {name for name, value in short.result if value != getattr(full.result, name)}
        assert differing == {"outputs", "profile", "symbols", "activity", "energy", "provenance"}
        assert short.result.energy == full.result.energy.model_copy(update={"core_model": None})


def test_a_matrix_reads_and_hashes_its_bytes_once_and_keeps_its_digests(catalog, monkeypatch):
    read, hashed, parse, sha256 = [], [], input_reader.parse_hex, hashlib.sha256

    class Counting:
        def __init__(self, data=b"", state=None):
            self.state = state or sha256()
            self.hexdigest = self.state.hexdigest
            self.update(data)

        def update(self, data):
            hashed.append(len(data))
            self.state.update(data)

        def copy(self):
            return Counting(state=self.state.copy())

    monkeypatch.setattr(input_reader, "parse_hex", lambda *a: read.append(a) or parse(*a))
    monkeypatch.setattr(hashlib, "sha256", Counting)
    specs = plan(Matrix(**MATRIX, extension_sets=["zknh"]), catalog).specs
    entries = list(map(admission.Entry.of, specs))
    monkeypatch.undo()
    assert (len(specs), len(read)) == (80, 1)
    assert sum(hashed) < 3 * len(GIVEN["message"])
    for spec, entry in zip(specs, entries, strict=True):
        plain = (digest_of(each.model_dump(mode="json")) for each in (spec, spec.baseline()))
        assert entry[1:] == tuple(plain)


@pytest.mark.parametrize(
    "request_",
    [
        {"payload": 200_000, "implementation": "fast", "extensions": "zknh"},
        {
            "algorithm": "aes-128-gcm",
            "inputs": GIVEN,
            "payload": "20000+30000",
            "extensions": "zkn",
        },
    ],
    ids=["seeded", "given and seeded"],
)
def test_no_artifact_stores_an_input_again(store, spec, bench, request_):
    sizes = []
    for seed in (1, 2):
        (run_id,) = store(admission.submit, [spec(**request_, seed=seed)]).ids
        claim = store(jobs.claim, run_id)
        outcome = bench.run(claim.spec)
        assert outcome.error is None
        store(jobs.finish, claim, outcome)
        files = {name: store(artifacts.get, run_id, name) for name in outcome.artifacts}
        assert files == outcome.artifacts
        sizes.append(store(stored_bytes))
    assert sizes[1] - sizes[0] < 10_000


def test_a_worker_of_the_release_cannot_take_a_reference_for_bytes(store, spec):
    """Its spec has `inputs: dict[str, str]`, and a claim that raises is rolled back."""
    store(admission.submit, [spec(inputs=GIVEN)])
    stored = store(lambda connection: connection.scalar(select(tables.runs.c.spec)))
    with pytest.raises(ValidationError):
        TypeAdapter(dict[str, str]).validate_python(stored["inputs"])


def test_the_migration_moves_long_inputs_and_source_marks(database_url, spec):
    engine = connect(Settings(database_url=database_url))
    migrate(engine, "0003")
    specs = [spec(inputs=GIVEN, seed=seed, extensions="zknh", waveform={}) for seed in range(60)]
    specs.append(spec(inputs={"message": "6162"}))
    rows = [admission.new_row(each) | {"environment_digest": "0123" * 4} for each in specs]
    baselines = [row.pop("baseline_digest") for row in rows]
    with engine.begin() as connection:
        then = {each["name"] for each in inspect(connection).get_columns("runs")} & rows[0].keys()
        old = table("runs", *(column(name, tables.runs.c[name].type) for name in then))
        connection.execute(insert(old), [{name: row[name] for name in then} for row in rows])
    migrate(engine)
    with engine.begin() as connection:
        assert stored_bytes(connection) < 3 * len(MESSAGE)
        assert [runs.get(connection, row["id"]).spec for row in rows] == specs
        moved = connection.execute(select(tables.runs).order_by(tables.runs.c.number)).all()
        assert [row.baseline_digest for row in moved] == baselines
        assert {(row.source_mark, row.environment_digest) for row in moved} == {("0123" * 4, None)}
        assert jobs.claim_next(connection, RUNS).spec == specs[0]
    engine.dispose()
