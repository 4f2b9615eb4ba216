"""A built-in extension or variant as a plug-in of one's own, which works beside the original."""

import re
from collections.abc import Collection, Iterator
from os.path import normpath, relpath
from pathlib import PurePosixPath

from isebench.catalog.authoring.toml_text import assignments, instruction_line
from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.algorithm import Variant
from isebench.catalog.manifests.extension import Extension
from isebench.schema.styles import base_style

_INCLUDE = re.compile(rb'^[ \t]*[#.][ \t]*include[ \t]*"([^"]+)"', re.MULTILINE)
_DECLARATION = re.compile(rb"^(?:module|package) +(\w+)", re.MULTILINE)
_ALGORITHMS = "firmware/algorithms"
_FIRMWARE = (".c", ".h", ".S", ".inc")


def fork_extension(extension: Extension, view: PlatformCatalog) -> dict[str, bytes]:
    """A ratified one gets another unit for the same instructions, which the assembler knows.

    Any other is copied whole, with its model, its header and the firmware that uses it.
    """
    owner = view.extensions[view.hardware.instruction_set(extension.id)]
    new_id, files = f"my-{extension.id}", _renamed_rtl(extension, view)
    fields: dict[str, object] = {
        "id": new_id,
        "name": f"My {extension.name}",
        "summary": extension.summary,
        "standard": extension.standard,
        "ratified": extension.ratified,
        "alternative_to": owner.id if extension.ratified else None,
        "conflicts": _conflicts(extension, owner, view),
        "module": f"my_{extension.module}",
        "sources": [path for path in files if not path.endswith(".svh")],
        "parameters": extension.parameters,
        "port": extension.port or "plain",
        "stateful": extension.stateful,
        "state_bits": extension.state_bits or None,
        "cleared_by": extension.cleared_by,
    }
    lines = [f"# A copy of {extension.name}, to change as you like."]
    if extension.ratified:
        lines = [
            f"# Another unit for {extension.name}'s instructions, with its firmware and model."
        ]
    else:
        beside = view.sources.files_in(owner.folder)
        for path, data in beside.items():
            if (name := path.removeprefix(f"{owner.folder}/")) == "model.py" or _is_header(name):
                files[name] = data
        files |= _firmware_of(owner.id, new_id, view)
    lines += [*assignments(fields), "", "[instructions]"]
    lines += [instruction_line(name, each) for name, each in extension.instructions.items()]
    return {"extension.toml": _file(lines), **files}


def fork_variant(part: str, variant: Variant, catalog: Catalog) -> dict[str, bytes]:
    """In styles of its own, so that a comparison can have it beside the original."""
    within = f"{variant.folder}/"
    copied = {p for p in _files_of(variant, catalog) if p.startswith(within)}
    beaten = (v.rank for v in catalog.manifests.parts[part] if {*v.requires} <= {*variant.requires})
    styles = [f"{style}-mine" for style in variant.styles]
    changes: dict[str, object] = {"styles": styles, "rank": max(beaten) or None}
    bases = dict.fromkeys(map(base_style, variant.styles))
    lines = [
        f"# A copy of a variant of {part}, in a style of its own.",
        f"# The algorithm's other parts are the built-in ones, of the style {' or '.join(bases)}.",
        "# ../ leads to the built-in algorithms.",
        *_variant_lines(part, variant, copied, variant.folder, changes),
    ]
    files = {path.removeprefix(within): catalog.sources[path] for path in sorted(copied)}
    return {"algorithm.toml": _file(lines), **files}


def _is_header(name: str) -> bool:
    return "/" not in name and name.endswith((".h", ".inc"))


def _renamed_rtl(extension: Extension, view: PlatformCatalog) -> dict[str, bytes]:
    """With `my_` before each module and package, so that it can share a chip with built-in ones."""
    unit = view.hardware.every_unit[extension.id]
    found = view.hardware.unit_files(unit)
    names = {name for data in found.values() for name in _DECLARATION.findall(data)}
    pattern = re.compile(rb"\b(?=(?:%s)\b(?!\.sv))" % b"|".join(sorted(names)))
    # Packages must come before their users.
    paths = dict.fromkeys([*unit.sources, *found])
    return {
        f"{'my_' * (path in unit.sources)}{PurePosixPath(path).name}": pattern.sub(
            b"my_", found[path]
        )
        for path in paths
    }


def _conflicts(extension: Extension, owner: Extension, view: PlatformCatalog) -> dict[str, str]:
    """The original's, and each extension that has one of its encodings."""
    found = dict(owner.conflicts)
    for other in view.extensions.values():
        overlaps = any(
            not (ours.match ^ theirs.match) & ours.mask & theirs.mask
            for ours in extension.instructions.values()
            for theirs in other.instructions.values()
        )
        name = view.hardware.instruction_set(other.id)
        if overlaps and not (extension.ratified and name == owner.id):
            found.setdefault(name, "They have encodings in common.")
    return found


def _firmware_of(old_id: str, new_id: str, view: PlatformCatalog) -> dict[str, bytes]:
    """Every variant that requires the extension, with copies of the files that only those use."""
    parts = view.manifests.parts
    ours = [(p, v) for p, variants in parts.items() for v in variants if old_id in v.requires]
    ours = [(part, variant) for part, variant in ours if view.platform.xlen in variant.xlens]
    others = (v for variants in parts.values() for v in variants if old_id not in v.requires)
    shared = {path for variant in others for path in _named_by(variant, view)}
    copied = {path for _, variant in ours for path in _named_by(variant, view)} - shared
    lines = ["# The firmware that uses it. ../ leads to the built-in algorithms."]
    for part, variant in ours:
        requires = [new_id if name == old_id else name for name in variant.requires]
        lines += ["", *_variant_lines(part, variant, copied, _ALGORITHMS, {"requires": requires})]
    files = {relpath(path, _ALGORITHMS): view.sources[path] for path in sorted(copied)}
    return {"algorithm.toml": _file(lines), **files} if ours else {}


def _variant_lines(
    part: str, variant: Variant, copied: Collection[str], root: str, changes: dict[str, object]
) -> list[str]:
    """The files in `copied` lie in the plug-in as they do below `root`."""

    def built_in(path: str) -> str:
        return relpath(path, f"{_ALGORITHMS}/plugin")

    sources, homes = variant.paths(variant.sources), {path.rpartition("/")[0] for path in copied}
    # A copy finds what was not copied in the folder that it came from.
    origins = [path.rpartition("/")[0] for path in sources if path in copied]
    includes = [
        place
        for folder in (*variant.paths(variant.includes), *origins, variant.folder)
        for place in (*([relpath(folder, root)] if folder in homes else []), built_in(folder))
    ]
    fields = variant.model_dump(exclude={"folder", "origin"}, exclude_defaults=True)
    fields |= {
        "by_operation": bool(variant.by_operation),
        "sources": [relpath(p, root) if p in copied else built_in(p) for p in sources],
        "includes": list(dict.fromkeys(includes)),
    }
    lines = assignments(fields | changes)
    return [f"[[parts.{part}]]", *lines, *([] if sources else ["sources = []"])]


def _named_by(variant: Variant, catalog: Catalog) -> Iterator[str]:
    """Its sources, and the files right in its include folders."""
    yield from variant.paths(variant.sources)
    for folder in variant.paths(variant.includes):
        paths = catalog.sources.files_in(folder)
        yield from (p for p in paths if p.rpartition("/")[0] == folder and p.endswith(_FIRMWARE))


def _files_of(variant: Variant, catalog: Catalog) -> set[str]:
    """Its sources and headers, and the files of its own folder that those include."""
    sources = variant.paths(variant.sources)
    waiting = [p for p in _named_by(variant, catalog) if p in sources or p.endswith((".h", ".inc"))]
    found = set(waiting)
    while waiting:
        path = waiting.pop()
        for name in _INCLUDE.findall(catalog.sources[path]):
            places = (path.rpartition("/")[0], *variant.paths(variant.includes), variant.folder)
            candidates = (normpath(f"{place}/{name.decode()}") for place in places)
            header = next((each for each in candidates if each in catalog.sources), None)
            if header and header not in found:
                found.add(header)
                waiting.append(header)
    return found


def _file(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
