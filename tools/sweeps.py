"""Chooses the runs of a test that cannot afford every combination."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache

from isebench.catalog.catalog import Catalog
from isebench.catalog.combinations import label
from isebench.catalog.manifests.algorithm import Variant
from isebench.schema.spec import DEFAULT_CORE, RunSpec
from tools.record_cycles import read_records

_BUILD = 1_000_000
"""A firmware's build takes about as long as so many cycles of Ibex."""
_SLOW_CORE = 40


@cache
def _cycles() -> dict[str, int]:
    return {row["run"]: int(row["cycles"]) for row in read_records()}


def recorded_cycles(spec: RunSpec) -> int | None:
    """On a core that has no records, those of the same run on the default core."""
    on_default = spec.model_copy(update={"core": DEFAULT_CORE})
    return _cycles().get(label(spec), _cycles().get(label(on_default)))


def variants_of(spec: RunSpec, catalog: Catalog) -> list[Variant]:
    return catalog.for_spec(spec).firmware.variants(
        catalog.algorithms[spec.algorithm], spec.implementation, spec.extensions, spec.operation
    )


def cheapest_cover(
    specs: Iterable[RunSpec],
    catalog: Catalog,
    also: Callable[[RunSpec], Iterable[Hashable]] = lambda spec: (),
) -> list[RunSpec]:
    """Recorded runs that have each variant, and each of the marks that `also` gives, at least once.

    It is greedy: the next run is the one that adds most for its time.
    """
    candidates = [
        (
            spec,
            _BUILD + cycles * (_SLOW_CORE if catalog.cores[spec.core].slow else 1),
            {*map(id, variants_of(spec, catalog)), *also(spec)},
        )
        for spec in specs
        if (cycles := recorded_cycles(spec)) is not None
    ]
    chosen = []
    while candidates:
        best, _, covered = min(candidates, key=lambda each: each[1] / len(each[2]))
        chosen.append(best)
        candidates = [(s, cost, left) for s, cost, marks in candidates if (left := marks - covered)]
    return sorted(chosen, key=label)
