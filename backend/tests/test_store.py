"""The database's guarantees, on SQLite and on PostgreSQL."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, insert, select, text, update

from isebench.schema.errors import SetupError
from isebench.schema.run import Stage
from isebench.settings import Settings
from isebench.store import documents, runs, tables
from isebench.store.content import artifacts
from isebench.store.database import connect, migrate
from isebench.store.work import admission, jobs, leases, workers
from isebench.store.work.lanes import RUNS


@pytest.fixture
def run_id(store, spec):
    return store(admission.submit, [spec()]).ids[0]


@pytest.fixture(scope="module")
def outcome(bench, spec):
    return bench.run(spec())


def let_time_pass(connection):
    connection.execute(update(tables.runs).values(due_at=tables.now() - timedelta(seconds=1)))


def test_the_migrations_build_the_schema_of_the_tables(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_the_migration_unlists_earlier_runs_with_a_users_own_bytes(database_url, spec):
    engine = connect(Settings(database_url=database_url))
    migrate(engine, "0002")
    rows = [admission.new_row(spec(inputs=inputs)) for inputs in ({}, {"message": ""})]
    for row in rows:
        del row["listed"], row["baseline_digest"], row["platform"]
    with engine.begin() as connection:
        connection.execute(insert(tables.runs), rows)
    migrate(engine)
    with engine.connect() as connection:
        listed = select(tables.runs.c.listed).order_by(tables.runs.c.number)
        assert connection.scalars(listed).all() == [True, False]
    engine.dispose()


def test_a_database_from_a_newer_release_is_refused(engine):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="written by a newer ISEbench"):
        migrate(engine)


def test_a_file_that_is_no_database_is_refused_and_kept(tmp_path):
    path = tmp_path / "isebench.sqlite3"
    path.write_text("my notes " * 100)
    with pytest.raises(SetupError, match="not a database"):
        migrate(connect(Settings(data_dir=tmp_path)))
    assert path.read_text() == "my notes " * 100


def test_of_many_workers_one_claims_a_run(store, run_id):
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(lambda _: store(jobs.claim, run_id), range(8)))
    assert sum(claim is not None for claim in claims) == 1


def test_a_result_is_stored_whole_and_only_once(store, run_id, outcome):
    claim = store(jobs.claim, run_id)
    assert store(jobs.finish, claim, outcome)
    stored = store(runs.get, run_id)
    assert stored.result.model_dump_json() == outcome.result.model_dump_json()
    assert abs(tables.now() - stored.finished_at) < timedelta(minutes=1)
    assert store(artifacts.get, run_id, "firmware.elf") == outcome.artifacts["firmware.elf"]

    assert not store(jobs.finish, claim, outcome)
    store(jobs.cancel, [run_id])
    assert store(jobs.claim, run_id) is None
    assert store(runs.get, run_id) == stored


@pytest.mark.parametrize("brief", [False, True])
def test_a_run_put_together_from_stored_text_equals_the_parsed_one(store, run_id, outcome, brief):
    awkward = outcome.result.model_copy(
        update={"variant": 'ü", "profile": [\n', "sizes": {"profile": 1, "outputs": 2}}
    )
    store(jobs.finish, store(jobs.claim, run_id), replace(outcome, result=awkward))
    row = store(lambda connection: connection.execute(select(*runs.COLUMNS)).one())
    assert row.form == documents.form()
    assert documents.as_run(row, brief) == runs.to_run(row, brief)
    assert json.loads(documents.as_json(row, brief)) == runs.to_run(row, brief).model_dump(
        mode="json"
    )


def test_runs_share_their_identical_artifacts(store, spec, outcome):
    for seed in range(3):
        (run_id,) = store(admission.submit, [spec(seed=seed)]).ids
        store(jobs.finish, store(jobs.claim, run_id), outcome)
    count = store(lambda connection: connection.scalar(select(func.count(tables.blobs.c.digest))))
    assert count == len(outcome.artifacts)


def test_a_cancelled_run_takes_no_result(store, run_id, outcome):
    claim = store(jobs.claim, run_id)
    store(jobs.cancel, [run_id])
    assert not store(jobs.renew, claim, Stage.SIMULATE)
    assert not store(jobs.finish, claim, outcome)
    assert store(runs.get, run_id).result is None


def test_an_abandoned_run_goes_to_another_worker_and_the_first_loses_it(store, run_id, outcome):
    first = store(jobs.claim, run_id)
    assert store(leases.release_abandoned, RUNS) == []
    store(let_time_pass)
    assert store(leases.release_abandoned, RUNS) == [run_id]
    second = store(jobs.claim, run_id)
    assert not store(jobs.finish, first, outcome)
    assert store(jobs.finish, second, outcome)


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_postgresql_ends_the_transaction_of_a_host_that_falls_silent(store):
    setting = text("SHOW idle_in_transaction_session_timeout")
    assert store(lambda connection: connection.scalar(setting)) == "15s"


def test_a_run_that_keeps_losing_its_worker_fails(store, run_id):
    for _ in range(leases.MAX_ATTEMPTS):
        assert store(jobs.claim, run_id)
        store(let_time_pass)
        store(leases.release_abandoned, RUNS)
    run = store(runs.get, run_id)
    assert run.status == "failed"
    assert "The worker stopped during this run, 3 times" in run.error


def test_a_run_is_reused_only_where_a_live_worker_would_repeat_it(store, spec, run_id, outcome):
    store(jobs.finish, store(jobs.claim, run_id), outcome)
    for environment in ("another toolchain", "a third"):
        again = store(admission.submit, [spec()])
        assert again.queued == {RUNS: again.ids} != {RUNS: [run_id]}
        store(jobs.cancel, again.ids)
        store(workers.announce, "w", environment)
    store(workers.announce, "w", outcome.result.provenance.environment_digest)
    assert store(admission.submit, [spec()]) == admission.Submission([run_id])
    assert store(admission.submit, [spec(seed=1)]).queued
