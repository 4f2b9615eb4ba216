"""The catalog with a user's sources. Only their manifests are read, and nothing of them is run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from isebench.catalog.catalog import Catalog, default_catalog, load_catalog
from isebench.catalog.manifests.bounds import check_amounts, check_loaded
from isebench.catalog.plugin import HOMES, Plugin
from isebench.catalog.sources import PLUGIN_PREFIX, Origin, Sources
from isebench.schema.errors import ManifestError
from isebench.schema.spec import RunSpec

_USED = ("extension.toml", "algorithm.toml")


@dataclass(frozen=True)
class UserPlugin(Plugin):
    """One plug-in's folder, from someone who may only use the server."""

    @property
    def name(self) -> str:
        """No plug-in of the operator's has an underscore. All versions lie at the same paths, so
        an edit leaves the builds of the other files good."""
        return "user_sources"

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.files, Origin.USER)

    @property
    def homes(self) -> list[str]:
        """Never among the cores, whose simulators are built outside the sandbox."""
        return [f"{HOMES[name]}/{PLUGIN_PREFIX}{self.name}" for name in _USED if name in self.files]

    @property
    def unused_manifests(self) -> list[str]:
        return [name for name in HOMES if name in self.files and name not in _USED]

    def as_typed(self, message: str) -> str:
        """With paths from the root of the user's folder."""
        message = self.in_manifest(message)
        for home in self.homes:
            message = message.replace(f"{home}/", "").replace(home, "your sources")
        return message


def with_sources(host: Catalog, files: Mapping[str, bytes]) -> Catalog:
    """`host` and a user's folder, whose id is the new catalog's `user_sources`.

    The same object for the same files. Raises `ManifestError`, with the user's file and line.
    """
    return _with_files(host.host or host, tuple(sorted(files.items())))


@lru_cache(maxsize=8)
def _with_files(host: Catalog, files: tuple[tuple[str, bytes], ...]) -> Catalog:
    plugin = UserPlugin(Path("sources"), dict(files))
    if not plugin.homes:
        raise ManifestError("The sources have no extension.toml or algorithm.toml at their root.")
    check_amounts(plugin.files)
    try:
        try:
            catalog = _mount(plugin, host, host)
        except ManifestError:
            if not host.plugins:
                raise
            # It may be a fork of one of the operator's plug-ins, with the same ids and encodings.
            catalog = _mount(plugin, default_catalog(), host)
        check_loaded(catalog.manifests, catalog.sources)
    except ManifestError as error:
        raise ManifestError(plugin.as_typed(host.as_typed(str(error)))) from None
    return catalog


def _mount(plugin: UserPlugin, within: Catalog, host: Catalog) -> Catalog:
    return load_catalog(plugin.mounted(within.sources), [*within.plugins, plugin], host)


def takes_part(spec: RunSpec, catalog: Catalog) -> bool:
    """Whether the user's algorithm, one of their variants or one of their units is in the run."""
    view = catalog.for_spec(spec)
    origins = {unit.origin for unit in view.hardware.units(spec.extensions)}
    if spec.binary:
        return Origin.USER in origins
    algorithm = catalog.algorithms[spec.algorithm]
    # Certain sizes call for other parts.
    variants = (
        variant
        for sizes in (None, *(each.when for each in algorithm.substitutes))
        for variant in view.firmware.variants(
            algorithm, spec.implementation, spec.extensions, spec.operation, sizes
        )
    )
    origins |= {algorithm.origin, *(variant.origin for variant in variants)}
    return Origin.USER in origins


def _has_users_style(spec: RunSpec, catalog: Catalog) -> bool:
    """A style that only the user's variants name. Without their sources, no worker knows it."""
    host = (catalog.host or catalog).for_spec(spec)
    styles = host.firmware.styles(host.algorithms[spec.algorithm], spec.operation)
    return spec.implementation not in styles


def attributed(spec: RunSpec, catalog: Catalog) -> RunSpec:
    """The spec with the catalog's sources, if they take part in it or in its baseline.

    Otherwise it is an ordinary run, which is shared with everybody's.
    """
    if catalog.user_sources is None:
        return spec
    in_baseline = takes_part(spec.baseline(), catalog) or _has_users_style(spec, catalog)
    sources = catalog.user_sources if in_baseline or takes_part(spec, catalog) else None
    return spec.model_copy(update={"sources": sources, "sources_in_baseline": in_baseline})
