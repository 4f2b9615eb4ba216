"""Which plug-ins bear on a run. An edit of any other leaves the stored run good."""

from isebench.catalog.catalog import Catalog
from isebench.schema.spec import RunSpec


def plugins_in(spec: RunSpec, catalog: Catalog) -> dict[str, str]:
    """The digest of each plug-in whose core, unit, firmware or oracle takes part, by its name."""
    view = catalog.for_spec(spec)
    sets = {*spec.extensions, *map(view.hardware.instruction_set, spec.extensions)}
    paths = [view.platform.core.home, *(view.extensions[name].folder for name in sorted(sets))]
    paths += [path for unit in view.hardware.units(spec.extensions) for path in unit.sources]
    if not spec.binary:
        algorithm = catalog.algorithms[spec.algorithm]
        paths.append(algorithm.folder)
        # Certain sizes call for other parts.
        for sizes in (None, *(each.when for each in algorithm.substitutes)):
            for variant in view.firmware.variants(
                algorithm, spec.implementation, spec.extensions, spec.operation, sizes
            ):
                paths += [variant.folder, *variant.paths([*variant.sources, *variant.includes])]
    plugins = filter(None, map(catalog.plugin_of, dict.fromkeys(paths)))
    return {plugin.name: plugin.digest for plugin in plugins}
