"""Writes a small plug-in that works, as a place to start."""

from pathlib import Path

from isebench.catalog.authoring import scaffolds
from isebench.catalog.catalog import Catalog
from isebench.schema.errors import SpecError
from isebench_worker.runner.cache import write_tree

TEMPLATES = scaffolds.TEMPLATES
KINDS = tuple(scaffolds.KINDS)


def scaffold(kind: str, name: str, parent: Path, catalog: Catalog) -> tuple[str, Path]:
    """The id, and the new folder in `parent`. `kind` is one of `KINDS`."""
    identifier, files = scaffolds.from_template(kind, name, catalog)
    if (folder := parent / identifier).exists():
        raise SpecError("name", f"{folder} exists already, and is left as it is.")
    write_tree(folder, files)
    return identifier, folder
