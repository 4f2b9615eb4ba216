"""Every piece of firmware that the manifests offer."""

from collections.abc import Iterable, Iterator

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.requests.resolve import resolve
from isebench.schema.payload import payload_text
from isebench.schema.spec import DEFAULT_CORE, RunRequest, RunSpec


def offered(
    catalog: Catalog, core: str = DEFAULT_CORE, algorithms: Iterable[Algorithm] | None = None
) -> Iterator[RunSpec]:
    """One spec for each operation, style and useful extension set, with the default payload."""
    catalog = catalog.on(core)
    for algorithm in catalog.algorithms.values() if algorithms is None else algorithms:
        for operation in algorithm.operations:
            for style in catalog.firmware.styles(algorithm, operation):
                bare = catalog.firmware.variants(algorithm, style, [], operation)
                software: list[list[str]] = [[]] if any(style in v.styles for v in bare) else []
                for extensions in (
                    *software,
                    *catalog.firmware.useful_sets(algorithm, style, operation),
                ):
                    request = RunRequest(
                        algorithm=algorithm.id,
                        operation=operation,
                        implementation=style,
                        extensions=extensions,
                        core=core,
                    )
                    yield resolve(request, catalog)


def label(spec: RunSpec) -> str:
    """`aes-128-ccm/encrypt/compact/zkne/zigbee`, then the core unless it is the default."""
    parts = (
        spec.algorithm,
        spec.operation,
        spec.implementation,
        "+".join(spec.extensions) or "none",
    )
    core = [] if spec.core == DEFAULT_CORE else [spec.core]
    return "/".join((*parts, payload_text(spec.payload) or "block", *core))


def covering(
    specs: Iterable[RunSpec], catalog: Catalog, each_algorithm: bool = True
) -> list[RunSpec]:
    """A few of the specs, in which each variant still meets each operation of each folder.

    Unless told otherwise, each algorithm also keeps each of its operations in each style.
    """
    seen: set[tuple[object, ...]] = set()
    chosen = []
    # The largest sets first, since they cover most.
    for spec in sorted(specs, key=lambda spec: -len(spec.extensions)):
        algorithm, where = catalog.algorithms[spec.algorithm], (spec.core, spec.operation)
        variants = catalog.for_spec(spec).firmware.variants(
            algorithm, spec.implementation, spec.extensions, spec.operation
        )
        covers: set[tuple[object, ...]] = {(*where, algorithm.folder, id(v)) for v in variants}
        if each_algorithm:
            covers.add((*where, algorithm.id, spec.implementation))
        if not covers <= seen:
            seen |= covers
            chosen.append(spec)
    return chosen
