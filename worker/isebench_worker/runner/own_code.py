"""A digest of the Python code that takes part in a measurement."""

import os
from functools import cache
from pathlib import Path

import isebench
import isebench_worker
from isebench.schema.values.digest import digest_of

# These only carry specs and results about. Every other folder counts, a new one included.
_CARRIERS = {
    "isebench": {"api", "cli", "client", "store", "_resources", "figures/advice"},
    "isebench_worker": {"commands", "service"},
}


@cache
def measuring_code() -> str:
    """Keeps a cached build or a stored run from outliving a correction to that code."""
    return digest_of([code_in(Path(p.__path__[0])) for p in (isebench, isebench_worker)])


def code_in(package: Path) -> dict[str, bytes]:
    """The measuring code of one of the two packages, at any depth, by its path."""
    code = {}
    for parent, folders, names in os.walk(package):
        within = Path(parent).relative_to(package)
        carriers = {n for n in folders if (within / n).as_posix() in _CARRIERS[package.name]}
        folders[:] = set(folders) - carriers - {"__pycache__"}
        for name in names:
            if name.endswith(".py"):
                code[(within / name).as_posix()] = Path(parent, name).read_bytes()
    return code
