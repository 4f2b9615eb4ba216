"""Every piece of firmware that the manifests offer."""

from collections.abc import Iterator

from isebench.domain.catalog import Catalog
from isebench.domain.payload import payload_label
from isebench.domain.spec import RunRequest, RunSpec, resolve


def offered(catalog: Catalog) -> Iterator[RunSpec]:
    """One spec for each operation, style and useful extension set, with the default payload."""
    for algorithm in catalog.algorithms.values():
        for operation in algorithm.operations:
            for style in catalog.styles(algorithm):
                for extensions in ([], *catalog.useful_sets(algorithm, style)):
                    request = RunRequest(
                        algorithm=algorithm.id,
                        operation=operation,
                        implementation=style,
                        extensions=extensions,
                    )
                    yield resolve(request, catalog)


def label(spec: RunSpec) -> str:
    """`aes-128-ccm/encrypt/compact/zkne/zigbee`"""
    parts = (
        spec.algorithm,
        spec.operation,
        spec.implementation,
        "+".join(spec.extensions) or "none",
    )
    return "/".join((*parts, payload_label(spec.payload) or "block"))
