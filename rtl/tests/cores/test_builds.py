"""No core is built before it is used, and only the default one with a profile."""

import shutil

import pytest

from isebench.settings import Settings
from isebench_worker.bench import Bench
from isebench_worker.commands.progress import everyday_simulators


def test_only_the_default_core_is_built_ahead_or_optimised(catalog, tmp_path):
    bench = Bench.create(Settings(cache_dir=tmp_path), catalog)
    assert [model.core.id for model in everyday_simulators(bench)] == ["ibex"]
    assert [core for core, model in bench.models.items() if not model.is_optimised()] == ["ibex"]


@pytest.mark.parametrize("command", ["run", "compare"])
def test_a_command_builds_no_core_but_its_own(bench, cli, tmp_path, command):
    """In a cache that has PicoRV32's simulator and nothing else."""
    built = bench.models["picorv32"].executable().parent
    shutil.copytree(built, tmp_path / "models" / built.name)
    done = cli(command, "ascon-p6", "--core", "picorv32", ISEBENCH_CACHE_DIR=str(tmp_path))
    assert done.returncode == 0, done.stderr
    assert [path.name for path in (tmp_path / "models").iterdir()] == [built.name]
