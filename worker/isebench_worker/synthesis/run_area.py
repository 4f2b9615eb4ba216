"""The area that is stored with a run."""

from collections.abc import Sequence

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.extension import Unit
from isebench.catalog.sources import Origin
from isebench.figures.area import AreaData, area_of, wide_port_ge
from isebench.schema.errors import SetupError
from isebench.schema.result import Area
from isebench.settings import Settings
from isebench_worker.runner.errors import RunError


def area_of_run(
    data: AreaData | None,
    extensions: Sequence[str],
    catalog: PlatformCatalog,
    settings: Settings,
    log: list[str],
    synthesize: bool = True,
) -> Area:
    """A plug-in's unit that the data lacks is synthesized alone, which takes seconds once."""
    if data is None:
        return Area()
    units = catalog.hardware.units(extensions)
    # A user's unit may have the id of one that the operator has sized.
    lacking = [unit for unit in units if unit.id not in data.units or unit.origin == Origin.USER]
    rest = set(extensions).difference(*(unit.extensions for unit in lacking))
    figure = area_of(data, rest)
    if figure is None or not all(unit.is_plugin and synthesize for unit in lacking):
        return Area(core_ge=data.core_ge)
    try:
        alone = sum(_alone(unit, data, catalog, settings) for unit in lacking)
    except (RunError, SetupError) as error:
        log.append(f"The run has no area. {error}")
        return Area(core_ge=data.core_ge)
    if lacking and not rest:
        alone += data.port_ge or 0
    sized = [unit for unit in units if unit not in lacking]
    alone += wide_port_ge(data, units) - wide_port_ge(data, sized)
    estimated = figure.estimated or bool(lacking)
    return Area(core_ge=data.core_ge, added_ge=figure.added_ge + alone, estimated=estimated)


def _alone(unit: Unit, data: AreaData, catalog: PlatformCatalog, settings: Settings) -> float:
    # Imported here, because few workers ever need the synthesis code.
    from isebench_worker.synthesis.library import load_library
    from isebench_worker.synthesis.yosys import map_in_one_pass, unit_design

    library = load_library(settings.cache_dir, settings.liberty)
    if library.digest != data.library_digest:
        raise SetupError(f"The area data is for {data.library}. Set ISEBENCH_LIBERTY to that file.")
    netlist = map_in_one_pass(unit_design(catalog, unit), library, settings.cache_dir)
    return round(netlist.gate_equivalents)
