import pytest

from isebench.catalog.requests.resolve import resolve
from isebench.schema.spec import RunRequest
from isebench_worker.plugins.scaffold import scaffold


@pytest.fixture(scope="session")
def template(tmp_path_factory, catalog):
    """The files of a scaffold called `mine`, each with the replacements that are given for it."""
    folders = {}

    def files(kind, changes=None):
        if kind not in folders:
            _, folders[kind] = scaffold(kind, "mine", tmp_path_factory.mktemp(kind), catalog)
        texts = {path.name: path.read_text() for path in folders[kind].iterdir()}
        for name, change in (changes or {}).items():
            if isinstance(change, tuple):
                assert change[0] in texts[name]
            texts[name] = texts[name].replace(*change, 1) if isinstance(change, tuple) else change
        return {name: text.encode() for name, text in texts.items()}

    return files


@pytest.fixture(scope="session")
def run_sources(bench):
    def run(files, algorithm="mine", **request):
        theirs = bench.with_sources(files)
        return theirs.run(resolve(RunRequest(algorithm=algorithm, **request), theirs.catalog))

    return run


@pytest.fixture
def private(tmp_path):
    """A file of the machine, which the worker itself can read and write."""
    (path := tmp_path / "private.txt").write_text("const int from_outside = 0x5ec2e7;\n")
    return path
