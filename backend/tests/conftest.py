"""The real API on a real database and Redis. A test decides when the queued runs are measured."""

from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from isebench.api.app import create_app
from isebench.settings import Settings
from isebench.store.work import workers
from isebench.store.work.lanes import RUNS
from isebench_worker.pipeline.provenance import environment_digest
from isebench_worker.service.tasks import execute_next


@pytest.fixture
def serve(engine, database_url, redis_url):
    """Start an API with these settings, and return a client of it."""
    with ExitStack() as started:

        def start(address="192.0.2.1", **settings):
            app = create_app(Settings(database_url=database_url, redis_url=redis_url, **settings))
            client = TestClient(app, "http://127.0.0.1/api/v1", client=(address, 50000))
            return started.enter_context(client)

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def store(engine):
    """Call a function of the store in a transaction."""

    def call(function, *arguments):
        with engine.begin() as connection:
            return function(connection, *arguments)

    return call


@pytest.fixture
def work(engine, bench):
    """Be a worker until no run is queued."""

    def beat(using):
        with engine.begin() as connection:
            workers.announce(connection, "test", environment_digest(using.catalog))

    def drain(using=bench):
        beat(using)
        while execute_next(RUNS, using, engine):
            pass
        # A first build can outlast a heartbeat, and only a live worker's runs are reused.
        beat(using)

    return drain
