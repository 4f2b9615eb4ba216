"""A core's RTL, taken from its package and edited as its manifest says."""

import importlib
from collections.abc import Iterable
from os.path import normpath
from pathlib import Path

from isebench.catalog.manifests.core import Core, StretchEdit
from isebench.memo import remembered
from isebench_worker.runner.errors import RunError


def package_root(core: Core) -> Path:
    name = core.model.package.replace("-", "_")
    return Path(remembered(lambda: importlib.import_module(name).data_location, name))


def package_files(
    core: Core, extra: Iterable[str] = (), port: bool = True, shortcuts: bool = False
) -> dict[str, bytes]:
    """The files taken from the core's package, under package/, with the extension port added."""
    root = package_root(core)
    names = [*core.model.package_sources, *extra]
    for folder in core.model.package_includes:
        found = (path.name for path in (root / folder).glob("*.sv*"))
        names += [f"{folder}/{name}" for name in found if name.endswith((".sv", ".svh"))]
    files = {name: (root / name).read_bytes() for name in map(normpath, names)}

    def find(anchor: str, file: str) -> int:
        if (count := files[file].count(anchor.encode())) != 1:
            raise RunError(
                f"Cannot edit the core: {anchor!r} occurs {count} times in {file}. "
                f"Is the pinned version of {core.model.package} installed?"
            )
        return files[file].index(anchor.encode())

    not_taken = {*(core.synthesis.package_sources if core.synthesis else ())} - files.keys()
    edits = [e for e in core.model.edits if (port or e.without_port) and e.file not in not_taken]
    for edit in (*edits, *(core.shortcuts.edits if shortcuts else ())):
        start = find(edit.anchor, edit.file)
        end = start + len(edit.anchor.encode())
        if isinstance(edit, StretchEdit) and edit.up_to:
            end = find(edit.up_to, edit.file)
        text = files[edit.file]
        files[edit.file] = text[:start] + edit.replacement.encode() + text[end:]
    return {f"package/{name}": data for name, data in files.items()}
