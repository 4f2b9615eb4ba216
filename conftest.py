"""Fixtures that the tests of every part share."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from isebench.catalog.catalog import default_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.schema.run import new_id
from isebench.schema.spec import RunRequest
from isebench.settings import Settings
from isebench.store.database import connect, migrate
from isebench_worker.bench import Bench
from tools import servers
from tools.record_cycles import gcc_version, read_records

pytest_plugins = ["tools.thinning"]

SHARED_DATA = Path(__file__).resolve().parent.parent / "shared" / "data"


@pytest.fixture(scope="session")
def catalog():
    return default_catalog()


@pytest.fixture(scope="session")
def bench():
    return Bench.create()


@pytest.fixture(scope="session")
def measure(bench):
    """Run a request on the real simulator and return its result. Fails if there is none."""

    def run(conditions=None, **request):
        outcome = bench.run(resolve(RunRequest(**request), bench.catalog), conditions=conditions)
        assert outcome.error is None, outcome.artifacts["log.txt"].decode()[-3000:]
        return outcome.result

    return run


@pytest.fixture(scope="session")
def fault_of(bench):
    """Run a request on the real simulator. None if it agrees with its oracle, and else why not."""

    def run(conditions=None, **request):
        spec = resolve(RunRequest(**request), bench.catalog)
        return bench.run(spec, conditions=conditions).error

    return run


@pytest.fixture(scope="session")
def same_compiler():
    """Skip a test of figures that another compiler would not give."""
    if gcc_version() != (recorded := next(read_records())["gcc"]):
        pytest.skip(f"the figures are for GCC {recorded}, and this is {gcc_version()}")


@pytest.fixture(scope="session")
def vectors():
    """Read a file of published test vectors. They are kept outside the project."""

    def read(name):
        path = SHARED_DATA / "vectors" / name
        if not path.exists():
            pytest.skip(f"../shared/data/vectors/{name} is absent")
        return json.loads(path.read_text())

    return read


@pytest.fixture(scope="session")
def create_postgresql_database():
    with servers.postgresql() as create:
        yield create


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.sqlite3"
    return request.getfixturevalue("create_postgresql_database")(f"test_{new_id()}")


@pytest.fixture
def engine(database_url):
    engine = connect(Settings(database_url=database_url))
    migrate(engine)
    yield engine
    engine.dispose()


@pytest.fixture
def redis_url():
    with servers.redis() as url:
        yield url


@pytest.fixture(scope="session")
def spec(catalog):
    """Resolve a request."""
    return lambda algorithm="sha-256", **rest: resolve(
        RunRequest(algorithm=algorithm, **rest), catalog
    )


@pytest.fixture(scope="session")
def cli():
    """Run the real command line."""

    def run(*arguments, stdin=None, **environment):
        command = [*servers.ISEBENCH, *map(str, arguments)]
        options = {"input": stdin, "env": os.environ | environment, "timeout": 600}
        return subprocess.run(command, capture_output=True, text=True, **options)

    return run
