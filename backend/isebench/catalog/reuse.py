"""Which plug-ins bear on a run. An edit of any other leaves the stored run good."""

from collections.abc import Mapping

from isebench.catalog.catalog import Catalog
from isebench.schema.spec import RunSpec
from isebench.schema.values.digest import plugins_mark, reuse_mark

USERS = "user_sources"
"""The name of a user's plug-in. A spec pins its content, so no mark has to."""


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
    plugins = [*filter(None, map(catalog.plugin_of, dict.fromkeys(paths)))]
    if spec.sources:
        # A user's manifest may lead into a folder that is there because a plug-in borrows it.
        folders = {"/".join(path.split("/")[:3]) for path in paths}
        plugins += [each for each in catalog.plugins if folders & each.borrowed_places.keys()]
    return {plugin.name: plugin.digest for plugin in plugins}


def operators(plugins: Mapping[str, str]) -> dict[str, str]:
    return {name: digest for name, digest in plugins.items() if name != USERS}


def baseline_mark(spec: RunSpec, catalog: Catalog) -> str:
    """How the run's `environment_digest` ends, so that it pairs only with today's baseline."""
    return plugins_mark(operators(plugins_in(spec.baseline(), catalog)))


def mark_of(spec: RunSpec, catalog: Catalog) -> str:
    """The mark that a stored run of this spec must have to be reused."""
    host = catalog.host or catalog
    if not host.plugins:
        return ""
    catalog = catalog if spec.sources else host
    try:
        if spec.sources == catalog.user_sources:
            return reuse_mark(operators(plugins_in(spec, catalog)), baseline_mark(spec, catalog))
    except (KeyError, ValueError):
        pass  # A stored spec may name what the catalog no longer has.
    return "unknown"
