"""The cores, extensions and algorithms, all read from the manifests in their folders."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

from isebench import released, resources
from isebench.catalog.decoder import Decoder
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.manifests.checks import check_manifests
from isebench.catalog.manifests.core import Core
from isebench.catalog.manifests.extension import Extension
from isebench.catalog.manifests.files import Manifests, read_manifests
from isebench.catalog.platform import Platform
from isebench.catalog.plugin import Plugin
from isebench.catalog.sources import Sources, read_sources
from isebench.catalog.units import UnitChooser, refusal
from isebench.catalog.variants import VariantChooser
from isebench.memo import remembered
from isebench.schema.spec import RunSpec
from isebench.schema.styles import style_order


@dataclass(frozen=True, eq=False)
class Catalog:
    """A snapshot of all manifests, for no core in particular. `on` narrows it to one.

    Builds take their files from `sources`, so the digest covers them.
    """

    sources: Sources = field(repr=False)
    manifests: Manifests = field(repr=False)
    plugins: Sequence[Plugin]
    _by_core: dict[str, "PlatformCatalog"] = field(repr=False)
    host: "Catalog | None" = field(default=None, repr=False, kw_only=True)
    """If this one has a user's sources: the server's own catalog, which lacks them."""

    if not TYPE_CHECKING:
        __getattr__ = released.catalog_attribute

    def on(self, core: str) -> "PlatformCatalog":
        return self._by_core[core]

    def for_spec(self, spec: RunSpec) -> "PlatformCatalog":
        """The one place where a spec's platform is resolved."""
        return self.on(spec.core)

    @property
    def platforms(self) -> list["PlatformCatalog"]:
        return list(self._by_core.values())

    @property
    def cores(self) -> Mapping[str, Core]:
        return self.manifests.cores

    @property
    def algorithms(self) -> Mapping[str, Algorithm]:
        return self.manifests.algorithms

    @property
    def digest(self) -> str:
        return self.sources.digest

    @property
    def user_sources(self) -> str | None:
        """The id of the user's sources that it has. They are its last plug-in."""
        return self.plugins[-1].digest if self.host else None

    @cached_property
    def every_extension(self) -> dict[str, Extension]:
        """Of any register width. Where an id has both, the 32-bit one."""
        widest_first = sorted(self.manifests.extensions.items(), reverse=True)
        return dict(sorted({k: e for _, each in widest_first for k, e in each.items()}.items()))

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The extensions that each shorthand, such as `zkn`, stands for."""
        members: dict[str, list[str]] = {}
        for extension in self.every_extension.values():
            for group in extension.groups:
                members.setdefault(group, []).append(extension.id)
        return members

    @cached_property
    def style_ids(self) -> list[str]:
        parts = (part for each in self.platforms for part in each.firmware.parts.values())
        return sorted({s for part in parts for v in part for s in v.styles}, key=style_order)

    @cached_property
    def operation_ids(self) -> list[str]:
        return list(dict.fromkeys(o for a in self.algorithms.values() for o in a.operations))

    def algorithm_name(self, algorithm: str) -> str:
        """A stored run may outlive its manifest, and then has only its id."""
        return self.algorithms[algorithm].name if algorithm in self.algorithms else algorithm

    def set_name(self, extensions: Collection[str]) -> str:
        """`Zkne+Zknh`, or `Software` for the empty set."""
        known = self.every_extension
        return "+".join(known[e].name if e in known else e for e in extensions) or "Software"

    def plugin_of(self, folder: str) -> Plugin | None:
        """The plug-in that a folder of `sources` came from."""
        home = "/".join(folder.split("/")[:3])
        return next((p for p in self.plugins if not p.problem and home in p.homes), None)

    def notices_about(self, plugin: Plugin) -> list[str]:
        """On each built-in that gives way to it."""
        return [
            each.notice for each in self.manifests.displaced if self.plugin_of(each.by) is plugin
        ]

    def as_typed(self, message: str) -> str:
        """The message, with each path into a plug-in as the plug-in's author knows it."""
        for plugin in self.plugins:
            message = plugin.as_typed(message)
        return message


@dataclass(frozen=True, eq=False)
class PlatformCatalog(Catalog):
    """The catalog, with the extensions, units and variants that one platform can run."""

    platform: Platform

    @cached_property
    def extensions(self) -> Mapping[str, Extension]:
        of_width = self.manifests.extensions[self.platform.xlen]
        return {name: each for name, each in of_width.items() if name not in self.refusals}

    @cached_property
    def refusals(self) -> dict[str, str]:
        """The extensions of its width that the core's port cannot take, each with the reason."""
        core, of_width = self.platform.core, self.manifests.extensions[self.platform.xlen]
        return {name: why for name, each in of_width.items() if (why := refusal(each, core))}

    @cached_property
    def hardware(self) -> UnitChooser:
        return UnitChooser(self.extensions, self.sources)

    @cached_property
    def firmware(self) -> VariantChooser:
        can_run, parts = self.platform.can_run, self.firmware_of_width.parts
        return VariantChooser({p: [*filter(can_run, vs)] for p, vs in parts.items()}, self.hardware)

    @cached_property
    def firmware_of_width(self) -> VariantChooser:
        """What a core of this width would run if it had every feature."""
        known, xlen = self.extensions.keys(), self.platform.xlen
        parts = {
            part: [v for v in variants if xlen in v.xlens and known >= {*v.requires}]
            for part, variants in self.manifests.parts.items()
        }
        return VariantChooser(parts, self.hardware)

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.extensions)

    @cached_property
    def refused_decoder(self) -> Decoder:
        """Of the extensions in `refusals`."""
        of_width = self.manifests.extensions[self.platform.xlen]
        return Decoder({name: of_width[name] for name in self.refusals})


@cache
def default_catalog() -> Catalog:
    """The project's own folders, without plug-ins."""
    return load_catalog(read_sources(resources.ROOT))


def load_catalog(
    files: Mapping[str, bytes], plugins: Sequence[Plugin] = (), host: Catalog | None = None
) -> Catalog:
    sources = Sources.of(files)

    def parse() -> Manifests:
        check_manifests(manifests := read_manifests(sources), sources)
        return manifests

    manifests = remembered(parse, sources.digest, sources.origins)
    by_core: dict[str, PlatformCatalog] = {}
    for name, core in manifests.cores.items():
        platform = Platform.of(core)
        by_core[name] = PlatformCatalog(sources, manifests, plugins, by_core, platform, host=host)
    return Catalog(sources, manifests, plugins, by_core, host=host)
