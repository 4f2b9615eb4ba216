"""Reading the files that synthesis and calibration write, and telling when they are stale."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Unit
from isebench.figures.rtl_tokens import token_digest
from isebench.schema.errors import SetupError, explain
from isebench.schema.values.digest import digest_of

Data = TypeVar("Data", bound=BaseModel)
Reading = Callable[[bytes], object]
"""What a digest covers of a file. Release 58b9d67 covered its `bytes`."""

UNIT_PORT = "rtl/sim/ise_units.sv"
_SYNTHESIZED = {"package", "package_sources", "package_includes", "parameters", "edits"}


def read_calibration(path: Path, shape: type[Data]) -> Data:
    try:
        return shape.model_validate_json(path.read_bytes())
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        fault = explain(error.errors())[0]
        raise SetupError(f"{path} is not as `isebench calibrate` writes it. {fault}") from error


def port_files(units: Collection[Unit]) -> list[str]:
    """The RTL between a core and these units."""
    return [UNIT_PORT, *["rtl/sim/ise_shapes.sv"] * any(unit.wide for unit in units)]


def rtl_digest(
    catalog: Catalog, core: Core, unit_ids: Collection[str], read: Reading = token_digest
) -> str:
    """Covers what becomes gates in the core with these units: not comments, nor the harness."""
    catalog = catalog.on(core.id)
    units = [catalog.hardware.every_unit[name] for name in sorted(unit_ids)]
    files = {
        path: read(data)
        for unit in units
        for path, data in catalog.hardware.unit_files(unit).items()
    }
    modules = [
        [unit.module, unit.parameters, *([each.mask, each.match, each.needs] for each in unit.wide)]
        for unit in units
    ]
    if core.synthesis is None:
        return digest_of(files, modules)
    own = (*core.synthesis.sources, *core.synthesis.headers)
    paths = [*port_files(units), *(f"{core.folder}/{name}" for name in own)]
    files |= {path: read(catalog.sources[path]) for path in paths}
    model = core.model.model_dump(include=_SYNTHESIZED, exclude_defaults=True)
    return digest_of(files, model, core.synthesis.model_dump(exclude_defaults=True), modules)


def activity_digest(catalog: Catalog, core: Core, read: Reading = token_digest) -> str:
    """Covers which signals are counted under which names."""
    buses = catalog.sources[f"{core.folder}/{core.model.buses}"]
    return digest_of(read(buses), list(core.buses), list(core.counters))


def counts_the_same(catalog: Catalog, core: Core, digest: str) -> bool:
    """Whether `digest` is an `activity_digest` of today's counters and buses."""
    return any(activity_digest(catalog, core, read) == digest for read in (token_digest, bytes))


def digests(
    catalog: Catalog, core: Core, unit_ids: Collection[str], read: Reading = token_digest
) -> tuple[str, dict[str, str]]:
    """That of the core with the built-in units, and one for each unit of a plug-in."""
    view = catalog.on(core.id)
    plugins = {
        name: rtl_digest(catalog, core, [name], read)
        for name in unit_ids
        if any(view.extensions[each].is_plugin for each in name.split("+"))
    }
    return rtl_digest(catalog, core, set(unit_ids) - plugins.keys(), read), plugins


def is_current(
    catalog: Catalog,
    core: Core,
    unit_ids: Collection[str],
    digest: str,
    plugin_digests: Mapping[str, str] | None = None,
) -> bool:
    """Whether the core and these units are as they were.

    A plug-in that is no longer loaded does not matter. Nor does a unit added since, unless it takes
    the place of some of these, as a shared one does.
    """
    units, plugins = catalog.on(core.id).hardware.every_unit, plugin_digests or {}
    loaded = {name: each for name, each in plugins.items() if name in units}
    present = set(unit_ids) - plugins.keys() | loaded.keys()
    covered = {extension for name in present for extension in name.split("+")}
    serving = {name for name, unit in units.items() if covered.issuperset(unit.extensions)}
    return serving == present and any(
        digests(catalog, core, present, read) == (digest, loaded) for read in (token_digest, bytes)
    )
