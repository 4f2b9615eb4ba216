"""Reading the files that synthesis and calibration write, and telling when they are stale."""

from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from isebench.domain.catalog import Catalog
from isebench.domain.digest import digest_of
from isebench.domain.errors import SetupError, explain
from isebench.domain.manifests import Core

Data = TypeVar("Data", bound=BaseModel)

UNIT_PORT = "rtl/sim/ise_units.sv"


def read_calibration(path: Path, shape: type[Data]) -> Data:
    try:
        return shape.model_validate_json(path.read_bytes())
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        fault = explain(error.errors())[0]
        raise SetupError(f"{path} is not as `isebench calibrate` writes it. {fault}") from error


def rtl_digest(catalog: Catalog, core: Core, extensions: Collection[str]) -> str:
    """Covers what becomes gates in the core with these units: not the harness, nor firmware."""
    units = [catalog.extensions[name] for name in sorted(extensions)]
    paths = [
        UNIT_PORT,
        *(f"{core.folder}/{name}" for name in core.synthesis.sources),
        *(f"{unit.folder}/{name}" for unit in units for name in unit.sources),
        *(
            p
            for p in catalog.files_in(core.folder, *(u.folder for u in units))
            if p.endswith(".svh")
        ),
    ]
    model = core.model.model_dump(exclude={"top", "sources", "defines"})
    files = {path: catalog.files[path] for path in paths}
    return digest_of(files, model, core.synthesis.model_dump(), [unit.module for unit in units])
