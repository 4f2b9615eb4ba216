"""The real API on a real database and Redis. A test decides when the queued runs are measured."""

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from isebench.api.app import create_app
from isebench.settings import Settings
from isebench.store import workers
from isebench.store.tables import runs
from isebench_worker.pipeline.provenance import environment_digest
from isebench_worker.tasks import execute


@pytest.fixture
def client(engine, database_url, redis_url):
    app = create_app(Settings(database_url=database_url, redis_url=redis_url))
    with TestClient(app, base_url="http://127.0.0.1/api/v1") as client:
        yield client


@pytest.fixture
def work(engine, bench):
    """Be a worker until no run is queued."""

    def drain(using=bench):
        with engine.begin() as connection:
            workers.announce(connection, "test", environment_digest(using.catalog))
            queued = connection.scalars(select(runs.c.id).where(runs.c.status == "queued")).all()
        for run_id in queued:
            execute(run_id, using, engine)

    return drain
