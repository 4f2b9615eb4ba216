"""A digest of the Python code that takes part in a measurement."""

from functools import cache
from pathlib import Path

import isebench.domain
import isebench_worker.oracles
from isebench.domain.digest import digest_of


@cache
def measuring_code() -> str:
    """Keeps a cached build or a stored run from outliving a correction to that code."""
    members = (isebench.domain.__file__, isebench_worker.oracles.__file__, __file__)
    paths = [path for member in members for path in sorted(Path(member).parent.glob("*.py"))]
    return digest_of([path.read_bytes() for path in paths])
