import pytest

from isebench.catalog.catalog import load_catalog
from isebench_worker.bench import Bench
from rtl.tests.cores.mixed_program import TALLY


@pytest.fixture(scope="session")
def models(bench):
    """The usual simulators, with one more extension: a unit whose state shows every execution."""
    added = {f"rtl/extensions/xtally/{name}": text.encode() for name, text in TALLY.items()}
    return Bench.create(catalog=load_catalog({**bench.catalog.sources, **added})).models
