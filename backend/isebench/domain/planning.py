"""Works out the runs that a matrix comes to."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from isebench.domain.catalog import Catalog
from isebench.domain.comparison import MAX_RUNS, Matrix, Plan, SkippedCell
from isebench.domain.errors import SpecError
from isebench.domain.kinds import Operation
from isebench.domain.manifests import Algorithm
from isebench.domain.names import pick
from isebench.domain.payload import (
    Payload,
    PayloadSizes,
    over_the_limit,
    parse_payload,
    payload_name,
)
from isebench.domain.spec import (
    DEFAULT_CORE,
    DEFAULT_PAYLOAD,
    DEFAULT_STYLE,
    RunRequest,
    RunSpec,
    parse_extensions,
    parse_inputs,
    pick_algorithm,
    pick_optimization,
    resolve,
)

# Bounds the work of planning a matrix, most of whose cells may be left out.
_MAX_CELLS = 10 * MAX_RUNS

T = TypeVar("T")


def plan(request: Matrix, catalog: Catalog) -> Plan:
    """An unknown name is an error. A cell that makes no sense is left out, with the reason."""
    matrix = _with_exact_names(request, catalog)
    specs: dict[str, RunSpec] = {}
    skipped: dict[str, SkippedCell] = {}
    for algorithm, operation in _operations(matrix, catalog):
        for payload, style, core, seed, extensions in itertools.product(
            _distinct(_applicable(parse_payload(p), operation) for p in matrix.payloads) or [None],
            matrix.implementations,
            matrix.cores,
            matrix.seeds or [matrix.seed],
            _distinct([[], *matrix.extension_sets]),
        ):
            cell = RunRequest(
                algorithm=algorithm.id,
                operation=operation.id,
                payload=payload,
                implementation=style,
                core=core,
                extensions=extensions,
                optimization=matrix.optimization,
                data_independent_timing=matrix.data_independent_timing,
                seed=seed,
                timing_check=matrix.timing_check,
                inputs={k: v for k, v in matrix.inputs.items() if k in operation.takes},
            )
            try:
                spec = _resolve_cell(cell, catalog)
                specs[spec.digest()] = spec
            except SpecError as error:
                where = cell.model_dump(include=set(SkippedCell.model_fields))
                skipped[repr(where)] = SkippedCell(**where, reason=error.message)
    if not specs:
        raise SpecError("body", f"No cell can run. {next(iter(skipped.values())).reason}")
    if len(specs) > MAX_RUNS:
        raise _too_large(f"{len(specs):,} runs")
    title = matrix.title or _describe(matrix, catalog)
    return Plan(
        title=title, matrix=matrix, specs=list(specs.values()), skipped=list(skipped.values())
    )


def _with_exact_names(request: Matrix, catalog: Catalog) -> Matrix:
    everything = catalog.algorithms.values()
    styles, operations = catalog.style_ids, catalog.operation_ids
    cells = math.prod(len(axis) or 1 for _, axis in request if isinstance(axis, list))
    if cells > _MAX_CELLS:
        raise _too_large(f"{cells:,} cells")
    input_names = _distinct(n for a in everything for o in a.operations.values() for n in o.takes)
    inputs = parse_inputs(request.inputs, input_names, "an input")
    follows_inputs = "message" in inputs or "ciphertext" in inputs
    payloads = request.payloads or ([] if follows_inputs else [DEFAULT_PAYLOAD])
    exact: dict[str, Sequence[object]] = {
        "algorithms": [pick_algorithm(a, catalog, "algorithms").id for a in request.algorithms],
        "payloads": [_runnable_payload(payload) for payload in payloads],
        "extension_sets": [_possible_set(names, catalog) for names in request.extension_sets],
        "implementations": [
            pick(style, styles, "implementations", "a style")
            for style in request.implementations or [DEFAULT_STYLE]
        ],
        "operations": [
            pick(o, operations, "operations", "an operation") for o in request.operations
        ],
        "seeds": request.seeds,
        "cores": [
            pick(c, catalog.cores, "cores", "a core") for c in request.cores or [DEFAULT_CORE]
        ],
    }
    update: dict[str, object] = {name: _distinct(values) for name, values in exact.items()}
    update["inputs"] = inputs
    if request.optimization:
        update["optimization"] = pick_optimization(request.optimization)
    return request.model_copy(update=update)


def _possible_set(names: Sequence[str], catalog: Catalog) -> list[str]:
    """A set that no chip can have is an error, not a cell to leave out."""
    chosen = parse_extensions(names, catalog, "extension_sets")
    if reason := catalog.conflict([name for name in chosen if name in catalog.extensions]):
        raise SpecError("extension_sets", reason)
    return chosen


def _runnable_payload(requested: str | int | PayloadSizes) -> Payload:
    """A size that no algorithm takes is an error, not a cell to leave out."""
    payload = parse_payload(requested, "payloads")
    if isinstance(payload, PayloadSizes):
        if payload.message_bytes is None:
            raise SpecError("payloads", "A payload that is given by its sizes needs message_bytes.")
        if problem := over_the_limit(max(payload.message_bytes, payload.ad_bytes or 0)):
            raise SpecError("payloads", problem)
    return payload


def _too_large(amount: str) -> SpecError:
    return SpecError(
        "body", f"The matrix has {amount}, and the limit is {MAX_RUNS:,} runs. Split it."
    )


def _distinct(values: Iterable[T]) -> list[T]:
    return list({repr(value): value for value in values}.values())


def _operations(matrix: Matrix, catalog: Catalog) -> Iterator[tuple[Algorithm, Operation]]:
    for algorithm in (catalog.algorithms[name] for name in matrix.algorithms):
        offered = algorithm.operations
        for name in [name for name in matrix.operations if name in offered] or list(offered)[:1]:
            yield algorithm, offered[name]


def _applicable(payload: Payload, operation: Operation) -> Payload | None:
    """One payload serves all kinds: a hash passes over an AEAD's sizes, and a block over all."""
    if not operation.payload_sizes:
        return None
    if isinstance(payload, str):
        return payload
    return PayloadSizes(**payload.model_dump(include=set(operation.size_names)))


def _resolve_cell(cell: RunRequest, catalog: Catalog) -> RunSpec:
    spec = resolve(cell, catalog)
    algorithm = catalog.algorithms[spec.algorithm]
    used = catalog.on(spec.core).used(
        algorithm, spec.implementation, spec.extensions, spec.operation
    )
    if spec.extensions and not used:
        names = " or ".join(catalog.set_name([name]) for name in spec.extensions)
        reason = f"{algorithm.name} makes no use of {names}, so the run would equal the baseline."
        raise SpecError("extensions", reason)
    return spec


def _describe(matrix: Matrix, catalog: Catalog) -> str:
    def listing(names: list[str], plural: str) -> str:
        return f"{len(names)} {plural}" if len(names) > 3 else ", ".join(names)

    title = listing([catalog.algorithms[name].name for name in matrix.algorithms], "algorithms")
    if not matrix.payloads:
        title += " on given bytes"
    elif any(operation.payload_sizes for _, operation in _operations(matrix, catalog)):
        title += " on " + listing(
            [payload_name(parse_payload(p)) for p in matrix.payloads], "payloads"
        )
    if matrix.cores != [DEFAULT_CORE]:
        title += ", on " + " and ".join(catalog.cores[name].name for name in matrix.cores)
    sets = [catalog.set_name(s) for s in matrix.extension_sets if s]
    return title + (f", with and without {listing(sets, 'ISE sets')}" if sets else "")
