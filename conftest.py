"""Fixtures that the tests of every part share."""

import json
from pathlib import Path

import pytest

from isebench.domain.catalog import default_catalog
from isebench.domain.spec import RunRequest, resolve
from isebench_worker.pipeline.bench import Bench

SHARED_DATA = Path(__file__).resolve().parent.parent / "shared" / "data"


@pytest.fixture(scope="session")
def catalog():
    return default_catalog()


@pytest.fixture(scope="session")
def bench():
    return Bench.create()


@pytest.fixture(scope="session")
def measure(bench):
    """Run a request on the real simulator and return its result, which is verified."""

    def run(conditions=None, **request):
        outcome = bench.run(resolve(RunRequest(**request), bench.catalog), conditions=conditions)
        assert outcome.error is None, outcome.artifacts["log.txt"].decode()[-3000:]
        return outcome.result

    return run


@pytest.fixture(scope="session")
def vectors():
    """Read a file of published test vectors. They are kept outside the project."""

    def read(name):
        path = SHARED_DATA / "vectors" / name
        if not path.exists():
            pytest.skip(f"../shared/data/vectors/{name} is absent")
        return json.loads(path.read_text())

    return read
