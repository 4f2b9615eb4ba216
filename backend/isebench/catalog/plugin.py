"""A plug-in: a folder of the operator's, with an extension, algorithms, variants or studies."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from isebench.catalog.authoring.simple_unit import Generated, generate, generate_if_sound
from isebench.catalog.sources import PLUGIN_PREFIX, Origin, Sources
from isebench.schema.values.digest import digest_of

# Each manifest, and where the catalog looks for its like.
HOMES = {
    "extension.toml": "rtl/extensions",
    "algorithm.toml": "firmware/algorithms",
    "study.toml": "studies",
    "core.toml": "rtl/cores",
}


@dataclass(frozen=True)
class Plugin:
    folder: Path
    files: Mapping[str, bytes] = field(repr=False)
    """By their path within the folder."""
    problem: str | None = None
    """Why it is left out of the catalog."""
    borrowed: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict, repr=False)
    """The files of each folder beside it that its manifests lead into, by that folder's name."""

    @property
    def name(self) -> str:
        """The folder's, in characters that are safe in a build."""
        return re.sub(r"[^a-z0-9]+", "-", self.folder.name.lower()).strip("-") or "unnamed"

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.files, Origin.OPERATOR)

    @cached_property
    def digest(self) -> str:
        own = self.sources.digest
        return digest_of(own, self.borrowed) if self.borrowed else own

    @property
    def homes(self) -> list[str]:
        """Where its files lie among the catalog's."""
        wanted = (home for manifest, home in HOMES.items() if manifest in self.files)
        return [f"{home}/{PLUGIN_PREFIX}{self.name}" for home in wanted]

    def mounted(self, within: Sources | None = None) -> Sources:
        """A tree with this plug-in at each of its homes, beside what `within` has."""
        tree = Sources({}) if within is None else within
        for home in self.homes:
            generated = generate(self.files, f"{self.homes[0]}/extension.toml")
            tree = tree.mounting(home, Sources(self.sources | generated.files, self.sources.origin))
        for place, name in self.borrowed_places.items():
            # `../chacha/` leads to the built-in folder, even from beside a plug-in of that name.
            if not tree.files_in(place):
                tree = tree.mounting(place, Sources(self.borrowed[name], Origin.OPERATOR))
        return tree

    @cached_property
    def generated(self) -> Generated:
        """The files that it has beyond its own, if it is a simple unit."""
        return generate_if_sound(self.files)

    def in_manifest(self, message: str) -> str:
        """With each place in a generated file as the line of the manifest that it comes from."""
        for home in self.homes:
            message = self.generated.in_manifest(message, home)
        return message

    def as_typed(self, message: str) -> str:
        """With paths from the folder's name on, so that a server's own paths stay unknown."""
        message = self.in_manifest(message)
        for home in self.homes:
            message = re.sub(rf"{re.escape(home)}(?![\w-])", lambda _: self.folder.name, message)
        for place, name in self.borrowed_places.items():
            message = message.replace(f"{place}/", f"{name}/")
        return message

    @property
    def borrowed_places(self) -> dict[str, str]:
        """Where `../NAME/` leads from each of its homes, and that name."""
        parents = (home.rpartition("/")[0] for home in self.homes)
        return {f"{parent}/{name}": name for parent in parents for name in self.borrowed}
