"""The places to start from: each template, and each built-in extension and variant."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from isebench.catalog.authoring import scaffolds
from isebench.catalog.authoring.forks import fork_extension, fork_variant
from isebench.catalog.catalog import Catalog, default_catalog
from isebench.schema.playground import Start
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.values.names import pick

_KINDS = ("template", "extension", "variant")

_Maker = Callable[[Catalog], dict[str, bytes]]
"""Gives the files, for a server with this catalog."""


def every_start() -> list[Start]:
    return [start for start, _ in _starts().values()]


def files_of(kind: str, name: str, catalog: Catalog) -> dict[str, bytes]:
    kind = pick(kind, _KINDS, "kind", "a kind of start")
    names = [key.partition("/")[2] for key in _starts() if key.startswith(f"{kind}/")]
    _, make = _starts()[f"{kind}/{pick(name, names, 'name', f'a built-in {kind}')}"]
    return make(catalog)


@cache
def _starts() -> dict[str, tuple[Start, _Maker]]:
    catalog = default_catalog()
    found = (*_templates(), *_extensions(catalog), *_variants(catalog))
    return {start.id: (start, make) for start, make in found}


def _templates() -> Iterator[tuple[Start, _Maker]]:
    def make(kind: str, catalog: Catalog) -> dict[str, bytes]:
        # The operator's plug-ins may have the usual name.
        taken = {*catalog.every_extension, *catalog.algorithms, *catalog.manifests.parts}
        taken |= {*catalog.style_ids}
        usual = "xmine" if kind in scaffolds.UNITS else "mine"
        names = (f"{usual}{number or ''}" for number in range(len(taken) + 1))
        return scaffolds.from_template(kind, next(n for n in names if n not in taken), catalog)[1]

    for kind, (name, summary) in scaffolds.KINDS.items():
        start = Start(id=f"template/{kind}", kind="template", name=name, summary=summary)
        yield start, partial(make, kind)


def _extensions(catalog: Catalog) -> Iterator[tuple[Start, _Maker]]:
    view = catalog.on(DEFAULT_CORE)
    for each in view.extensions.values():
        start = Start(
            id=f"extension/{each.id}", kind="extension", name=each.name, summary=each.summary
        )
        yield start, _ignoring_catalog(partial(fork_extension, each, view))


def _variants(catalog: Catalog) -> Iterator[tuple[Start, _Maker]]:
    for part, variants in catalog.manifests.parts.items():
        users = [
            algorithm.name
            for algorithm in catalog.algorithms.values()
            if any(part in algorithm.parts_for(operation) for operation in algorithm.operations)
        ]
        used_in = ", ".join(users[:3]) + (f" and {len(users) - 3} more" if users[3:] else "")
        seen: list[str] = []
        for variant in variants if users else ():
            hosts = (
                v for v in catalog.platforms if any(variant is x for x in v.firmware.parts[part])
            )
            if (host := next(hosts, None)) is None:
                continue
            core = host.platform.core
            seen.append(key := ".".join([part, variant.styles[0], *variant.requires]))
            code = catalog.set_name(variant.requires)
            if variant.name and variant.name.lower() != code.lower():
                code += f" ({variant.name})"
            start = Start(
                id=f"variant/{key}" + (f".{seen.count(key)}" if seen.count(key) > 1 else ""),
                kind="variant",
                name=f"{part}: {code}, {' and '.join(variant.styles)}",
                summary=f"In {used_in}"
                + ("." if core.id == DEFAULT_CORE else f", on {core.name}."),
                core=core.id,
            )
            yield start, _ignoring_catalog(partial(fork_variant, part, variant, catalog))


def _ignoring_catalog(make: Callable[[], dict[str, bytes]]) -> _Maker:
    return lambda _: make()
