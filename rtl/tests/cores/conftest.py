import pytest

from isebench.catalog.catalog import load_catalog
from isebench_worker.bench import Bench
from rtl.tests.cores.probe_units import TALLY, THIRD, WIDE


@pytest.fixture(scope="session")
def models(bench):
    """The usual simulators, with more extensions: units whose state shows every execution."""
    units = {"xtally": TALLY, "xthird": THIRD, "xwide": WIDE}
    added = {
        f"rtl/extensions/{unit}/{name}": text.encode()
        for unit, files in units.items()
        for name, text in files.items()
    }
    return Bench.create(catalog=load_catalog({**bench.catalog.sources, **added})).models
