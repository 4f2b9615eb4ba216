"""Runs the Python in a plug-in's folder: the operator's in this process, and a user's apart."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.sources import Origin, Untrusted
from isebench_worker.oracles import Oracle, load_oracle
from isebench_worker.runner.errors import RunError


@lru_cache(maxsize=64)
def load_module(path: str, source: bytes) -> ModuleType:
    """From the catalog's snapshot, so that a result's digest covers what checked it."""
    if isinstance(source, Untrusted):
        raise RunError(f"{path}: a user's Python runs only in the sandbox.")
    # Dataclasses look their module up by its name.
    module = sys.modules[path] = ModuleType(path)
    with faults_of(path):
        exec(compile(source, path, "exec"), vars(module))
    return module


@contextmanager
def faults_of(path: str) -> Iterator[None]:
    """Turn what a file's code raises into an error with its line."""
    try:
        yield
    except SyntaxError as error:
        raise RunError(f"{path}:{error.lineno}: {error.msg}.") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        if not (lines := [frame.lineno for frame in frames if frame.filename == path]):
            raise
        raise RunError(f"{path}:{lines[-1]}: {type(error).__name__}: {error}") from error


def oracle_path(algorithm: Algorithm) -> str:
    """Where its oracle is, if it has one of its own."""
    return f"{algorithm.folder}/{algorithm.oracle.partition('.')[0]}.py"


def has_users_oracle(algorithm: Algorithm, catalog: Catalog) -> bool:
    return algorithm.origin == Origin.USER and oracle_path(algorithm) in catalog.sources


def oracle_of(
    algorithm: Algorithm, operation: str, catalog: Catalog, cache_dir: Path | None = None
) -> Oracle:
    """A user's own oracle needs `cache_dir`."""
    if not algorithm.is_plugin:
        return load_oracle(algorithm.oracle)
    path, attribute = oracle_path(algorithm), algorithm.oracle.partition(".")[2]
    try:
        if cache_dir and has_users_oracle(algorithm, catalog):
            # Imported here, since a built-in run needs none of it.
            from isebench_worker.pipeline.remote_code import RemoteCode

            oracle: object = RemoteCode(catalog.sources, path, cache_dir).oracle(attribute)
        elif path in catalog.sources:
            oracle = getattr(load_module(path, catalog.sources[path]), attribute)
        else:
            oracle = load_oracle(algorithm.oracle)
    except (ImportError, AttributeError):
        oracle = None
    if not isinstance(oracle, Oracle):
        raise RunError(f"{path} is missing, or has no Oracle called {attribute}.")
    if (wanted := algorithm.operations[operation].oracle_operation) not in oracle.operations:
        raise RunError(f"{path}: the oracle has no operation {wanted}.")
    return oracle
