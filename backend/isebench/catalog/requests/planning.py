"""Works out the runs that a matrix comes to."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.operations import Operation
from isebench.catalog.requests.cells import CellPlanner
from isebench.catalog.requests.extensions import NamedSet, parse_extensions, read_set
from isebench.catalog.requests.inputs import aliases_of, parse_inputs
from isebench.catalog.requests.resolve import (
    check_sources,
    pick_algorithm,
    pick_compiler,
    pick_core,
    pick_optimization,
)
from isebench.catalog.requests.sizes import over_the_limit
from isebench.schema.compilers import COMPILERS, DEFAULT_COMPILER
from isebench.schema.errors import SpecError
from isebench.schema.matrix import MAX_RUNS, Matrix, Plan
from isebench.schema.memory import IDEAL, memory_name, parse_memory
from isebench.schema.payload import (
    LENGTHS,
    Payload,
    PayloadSizes,
    named_with,
    parse_payload,
    payload_label,
    payload_name,
    split_named,
)
from isebench.schema.spec import DEFAULT_CORE, DEFAULT_PAYLOAD, DEFAULT_STYLE
from isebench.schema.values.names import pick

# Bounds the work of planning a matrix, most of whose cells may be left out.
_MAX_CELLS = 10 * MAX_RUNS
# A row is a run in software with all its sets, and takes many times longer to refuse than a set.
_MAX_REFUSED_ROWS = 5 * MAX_RUNS

T = TypeVar("T")


def plan(request: Matrix, catalog: Catalog, max_cycles: int | None = None) -> Plan:
    """An unknown name is an error. A cell that makes no sense is left out, with the reason."""
    check_sources(request.sources, catalog)
    cells = math.prod(len(axis) or 1 for _, axis in request if isinstance(axis, list))
    if cells > _MAX_CELLS:
        raise _too_large(f"{cells:,} cells")
    written = dict.fromkeys(map(tuple, request.extension_sets))
    sets = [read_set(names, catalog, "extension_sets") for names in written]
    matrix = _with_exact_names(request, sets, catalog)
    seeds, planner = matrix.seeds or [matrix.seed], CellPlanner(matrix, catalog, max_cycles)
    platforms = (
        matrix.cores,
        matrix.memory_systems or [IDEAL],
        matrix.compilers or [DEFAULT_COMPILER],
    )
    for algorithm, operation in _operations(matrix, catalog):
        taken = _sizes_taken(operation)
        payloads = _distinct(_applicable(parse_payload(p), taken) for p in matrix.payloads)
        for where in itertools.product(payloads or [None], matrix.implementations, *platforms):
            planner.add(algorithm, operation, *where)
            if planner.count * len(seeds) > MAX_RUNS:
                raise _too_large(f"at least {planner.count * len(seeds):,} runs")
            if len(planner.skipped) > _MAX_CELLS or planner.refusals > _MAX_REFUSED_ROWS:
                first = next(iter(planner.skipped.values())).reason
                raise SpecError(
                    "body",
                    f"At least {len(planner.skipped):,} cells of the matrix cannot run, which is "
                    f"too many to list. The first: {first}",
                )
    skipped = list(planner.skipped.values())
    if not planner.count:
        raise SpecError("body", f"No cell can run. {skipped[0].reason}")
    specs = planner.specs(seeds)
    if request.sources and not any(spec.sources for spec in specs):
        planner.notices["The sources have no part in any of these runs."] = None
    return Plan(
        title=matrix.title or _describe(matrix, catalog),
        matrix=matrix,
        specs=specs,
        skipped=skipped,
        notices=_distinct([*_matrix_notices(request, sets, matrix, catalog), *planner.notices]),
    )


def _with_exact_names(request: Matrix, sets: Sequence[NamedSet], catalog: Catalog) -> Matrix:
    styles, operations = catalog.style_ids, catalog.operation_ids
    cores = _distinct(pick_core(c, catalog, "cores").id for c in request.cores or [DEFAULT_CORE])
    exact: dict[str, Sequence[object]] = {
        "algorithms": [pick_algorithm(a, catalog, "algorithms").id for a in request.algorithms],
        "extension_sets": [_possible_set(named, cores, catalog) for named in sets],
        "implementations": [
            pick(style, styles, "implementations", "a style")
            for style in request.implementations or [DEFAULT_STYLE]
        ],
        "operations": [
            pick(o, operations, "operations", "an operation") for o in request.operations
        ],
        "seeds": request.seeds,
        "cores": cores,
        "memory_systems": [parse_memory(m, "memory_systems") for m in request.memory_systems],
        "compilers": [pick_compiler(name, "compilers") for name in request.compilers],
    }
    matrix = request.model_copy(update={name: _distinct(values) for name, values in exact.items()})

    chosen = [operation for _, operation in _operations(matrix, catalog)]
    names = _distinct(name for operation in chosen for name in operation.takes)
    noun = "an input of any of these operations"
    inputs = parse_inputs(request.inputs, names, noun, aliases_of(chosen))
    sized = {o.size_of(name) for o in chosen for name in inputs if name in o.takes}
    payloads = request.payloads or ([] if "message_bytes" in sized else [DEFAULT_PAYLOAD])
    longest = max(operation.max_message_bytes for operation in chosen)
    matrix.payloads = _distinct(_runnable_payload(payload, longest) for payload in payloads)
    matrix.inputs = inputs
    if request.optimization:
        matrix.optimization = pick_optimization(request.optimization)
    return matrix


def _matrix_notices(
    request: Matrix, sets: Sequence[NamedSet], matrix: Matrix, catalog: Catalog
) -> list[str]:
    """What the matrix gives that some of its cells, or all, make no use of."""
    found = [
        notice
        for named in sets
        for core in map(catalog.on, matrix.cores)
        if not named.misfit(core.platform.core, catalog)
        for notice in named.notices(core, matrix.data_independent_timing)
    ]
    chosen = list(_operations(matrix, catalog))
    for algorithm, operation in chosen:
        subject = f"{algorithm.name} {operation.id}"
        if lacking := [name for name in matrix.inputs if name not in operation.takes]:
            found.append(f"{subject} takes no {' or '.join(lacking)}, and runs without that.")
        if matrix.timing_check and not operation.varied_secrets:
            found.append(f"{subject} has no secret input, so its timing is not checked.")
        if matrix.operations and operation.id not in matrix.operations:
            found.append(f"{algorithm.name} has none of these operations, and runs {operation.id}.")
    applied = {name for _, operation in chosen for name in _sizes_taken(operation)}
    for payload in map(parse_payload, matrix.payloads if request.payloads else []):
        if not _has_use(payload, applied):
            found.append(f"None of these operations has a use for {payload_name(payload)}.")
        elif unused := [n for n, size in _stated(payload).items() if size and n not in applied]:
            found.append(f"None of these operations has a use for {' or '.join(unused)}.")
    if matrix.seeds and matrix.seed not in (0, *matrix.seeds):
        found.append(f"The seed {matrix.seed} is not run, because `seeds` takes its place.")
    return found


def _possible_set(named: NamedSet, cores: Sequence[str], catalog: Catalog) -> list[str]:
    """A set that no chip can have, or of a width that no core has, is an error.

    Where only some of the cores have its width, the set keeps that, and their cells are left out.
    """
    for view in map(catalog.on, cores):
        if reason := view.hardware.conflict(view.extensions.keys() & named.extensions):
            raise SpecError("extension_sets", reason)
    widths = {isa.xlen for isa in named.isa_strings}
    fits = [widths <= {catalog.cores[core].xlen} for core in cores]
    if not any(fits):
        raise SpecError("extension_sets", str(named.misfit(catalog.cores[cores[0]], catalog)))
    return named.extensions if all(fits) else [f"rv{widths.pop()}", *named.extensions]


def _runnable_payload(requested: str | int | PayloadSizes, longest: int) -> Payload:
    """A size that none of the operations takes is an error, not a cell to leave out."""
    payload = parse_payload(requested, "payloads")
    if isinstance(payload, PayloadSizes):
        if _stated(payload).keys() <= {"ad_bytes"}:
            raise SpecError("payloads", "A payload that is given by its sizes needs message_bytes.")
        problem = over_the_limit(payload.message_bytes or 0, longest)
        if problem := problem or over_the_limit(payload.ad_bytes or 0):
            raise SpecError("payloads", problem)
    return payload


def _too_large(amount: str) -> SpecError:
    return SpecError(
        "body", f"The matrix has {amount}, and the limit is {MAX_RUNS:,} runs. Split it."
    )


def _distinct(values: Iterable[T]) -> list[T]:
    return list({tuple(v) if isinstance(v, list) else v: v for v in values}.values())


def _operations(matrix: Matrix, catalog: Catalog) -> Iterator[tuple[Algorithm, Operation]]:
    for algorithm in (catalog.algorithms[name] for name in matrix.algorithms):
        offered = algorithm.operations
        for name in [name for name in matrix.operations if name in offered] or list(offered)[:1]:
            yield algorithm, offered[name]


def _sizes_taken(operation: Operation) -> set[str]:
    """Those that a payload can set. The message of a block cipher has a fixed size."""
    options = {f"{name}_bytes" for name in LENGTHS}.intersection(operation.size_names)
    return {*operation.payload_sizes, *options}


def _stated(payload: Payload) -> dict[str, int]:
    """The sizes that a payload gives. Of a named one, only its options."""
    if isinstance(payload, str):
        return split_named(payload)[1]
    return {name: size for name, size in vars(payload).items() if size is not None}


def _has_use(payload: Payload, taken: set[str]) -> bool:
    is_message = isinstance(payload, str) and "message_bytes" in taken
    return is_message or not taken.isdisjoint(_stated(payload))


def _applicable(payload: Payload, taken: set[str]) -> Payload | None:
    """One payload serves all kinds: a hash passes over an AEAD's sizes, and a block over all."""
    stated = _stated(payload)
    sizes = {name: size for name, size in stated.items() if name in taken}
    if isinstance(payload, str):
        if "message_bytes" in taken:
            return named_with(payload_label(payload), sizes)
    elif sizes == stated:
        return payload
    return PayloadSizes(**sizes) if sizes else None


def _describe(matrix: Matrix, catalog: Catalog) -> str:
    def listing(names: list[str], plural: str) -> str:
        return f"{len(names)} {plural}" if len(names) > 3 else ", ".join(names)

    title = listing([catalog.algorithms[name].name for name in matrix.algorithms], "algorithms")
    operations = [operation for _, operation in _operations(matrix, catalog)]
    taken = {name for operation in operations for name in _sizes_taken(operation)}
    used = [payload_name(p) for p in map(parse_payload, matrix.payloads) if _has_use(p, taken)]
    if matrix.inputs:
        takers = [not matrix.inputs.keys().isdisjoint(o.takes) for o in operations]
        title += " on given bytes" if all(takers) else ", some on given bytes"
        title += f" ({listing(used, 'payloads')})" if used else ""
    elif used:
        title += " on " + listing(used, "payloads")
    if matrix.cores != [DEFAULT_CORE]:
        title += ", on " + " and ".join(catalog.cores[name].name for name in matrix.cores)
    if (memories := matrix.memory_systems) not in ([], [IDEAL]):
        several = f"{len(memories)} memory systems"
        title += f", from {memory_name(memories[0]) if len(memories) == 1 else several}"
    if matrix.compilers not in ([], [DEFAULT_COMPILER]):
        title += ", built by " + " and ".join(COMPILERS[name].name for name in matrix.compilers)
    sets = [
        catalog.set_name(ids)
        for s in matrix.extension_sets
        if (ids := parse_extensions(s, catalog))
    ]
    return title + (f", with and without {listing(sets, 'ISE sets')}" if sets else "")
