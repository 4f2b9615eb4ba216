"""What a worker does around the pipeline."""

from dataclasses import replace

from sqlalchemy import update

from isebench.queue import Queue
from isebench.store import runs, tables
from isebench_worker.tasks import execute, sweep


def submit(engine, spec):
    with engine.begin() as connection:
        return runs.submit(connection, [spec]).ids[0]


def read(engine, run_id):
    with engine.connect() as connection:
        return runs.get(connection, run_id)


def test_a_message_that_comes_twice_measures_once(engine, bench, spec):
    run_id = submit(engine, spec())
    execute(run_id, bench, engine)
    first = read(engine, run_id)
    execute(run_id, bench, engine)
    assert (first.status, read(engine, run_id)) == ("succeeded", first)


def test_a_fault_of_the_machine_fails_the_run_with_its_cause(engine, bench, spec, tmp_path):
    (tmp_path / "file").touch()
    settings = bench.settings.model_copy(update={"cache_dir": tmp_path / "file"})
    run_id = submit(engine, spec())
    execute(run_id, replace(bench, settings=settings), engine)
    assert "The worker failed: NotADirectoryError" in read(engine, run_id).error


def test_the_sweep_sends_a_lost_message_once(engine, spec, redis_url):
    queue = Queue(redis_url)
    submit(engine, spec())
    for expected in (0, 1, 1):
        sweep(engine, queue)
        assert queue.length() == expected
        with engine.begin() as connection:
            connection.execute(update(tables.runs).values(due_at=tables.runs.c.created_at))
