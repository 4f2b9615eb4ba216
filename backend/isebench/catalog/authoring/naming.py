"""What a page shows of a plug-in's files before any of them is checked."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from isebench.catalog.authoring.simple_unit import generate_if_sound
from isebench.catalog.manifests.bounds import MAX_MANIFEST_BYTES
from isebench.catalog.manifests.user_toml import read_toml
from isebench.schema.errors import ManifestError
from isebench.schema.playground import Folder

_PLACES: tuple[tuple[str, tuple[str | int, ...]], ...] = (
    ("extension.toml", ("id",)),
    ("algorithm.toml", ("algorithms", 0, "id")),
    ("algorithm.toml", ("libraries", 0, "style")),
    ("algorithm.toml", ("parts",)),
)


def described(files: Mapping[str, bytes]) -> Folder:
    generated = generate_if_sound(files).files
    return Folder(name=name_of(files), files=_texts(files), generated=_texts(generated))


def name_of(files: Mapping[str, bytes]) -> str:
    """The id of its extension, algorithm or library, or else that of the part that it varies."""
    for manifest, steps in _PLACES:
        with suppress(ManifestError, LookupError, TypeError, StopIteration):
            if len(files[manifest]) > MAX_MANIFEST_BYTES:
                continue
            found: Any = read_toml(manifest, files[manifest])
            for step in steps:
                found = found[step]
            text = f"my-{next(iter(found))}" if isinstance(found, dict) else str(found)
            if name := "-".join(re.findall("[a-z0-9]+", text.lower()))[:48]:
                return name
    return "plugin"


def _texts(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: data.decode() for path, data in files.items()}
