"""Runs an operation with many secrets, and looks for what an observer could tell them apart by."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isebench.catalog.manifests.algorithm import Algorithm
from isebench.figures.profile import DISASSEMBLY, listing_of
from isebench.schema.result import CallNode, Difference, Finding, Repeats, TimingCheck
from isebench_worker.analyses import traces
from isebench_worker.analyses.traces import Parting, Stretch
from isebench_worker.analyses.trials import trial_groups
from isebench_worker.build.simulator import Simulator
from isebench_worker.pipeline import measure
from isebench_worker.pipeline.prepare import Prepared
from isebench_worker.pipeline.simulate import Report
from isebench_worker.runner.errors import RunError
from isebench_worker.runner.quarantine import output_folder

_MOST_RUNS, _FEWEST_RUNS = 32, 6
# Long operations get fewer runs, so that a check takes some ten seconds.
_CYCLE_BUDGET, _SLOW_CYCLE_BUDGET = 30_000_000, 500_000
# Of those that are traced. A trace has 16 bytes an instruction.
MAX_CYCLES = 20_000_000

Simulate = Callable[[Prepared, dict[str, object]], Report]
Compare = Callable[[Stretch, Stretch], Parting | None]

# By the harness's option for each pass, then by the field of the result. Both passes of a core with
# caches run the same instructions on the same addresses.
_COMPARISONS: dict[str, dict[str, Compare]] = {
    "trace": {
        "cycles": traces.compare_cycles,
        "instructions": traces.compare_instructions,
        "addresses": traces.compare_addresses,
    },
    "cold_trace": {"cold_cycles": traces.compare_cycles},
}


@dataclass(frozen=True)
class _Role:
    """What the manifest makes of a node of the call tree. rtl/sim/trace.h has the same rule."""

    path: tuple[str, ...]
    left_out: bool
    owner: int
    """The node of the innermost repeated function around it, or 0."""


@dataclass
class _Pass:
    """Compares each stretch of one pass with the first like it in its group of runs."""

    comparisons: Mapping[str, Compare]
    partings: dict[str, Parting] = field(default_factory=dict)
    cycle_ranges: list[tuple[int, int]] = field(default_factory=list)
    _first: dict[tuple[tuple[str, ...], bool], Stretch] = field(default_factory=dict)
    _cycles: dict[tuple[str, ...], list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, stretch: Stretch, path: tuple[str, ...]) -> None:
        # A function's first call warms the caches for its others.
        first = self._first.setdefault((path, stretch.ordinal == 0), stretch)
        self._cycles[path].append(stretch.cycles)
        for name, compare in self.comparisons.items():
            found, known = compare(first, stretch), self.partings.get(name)
            if found and (not known or found.retired_before < known.retired_before):
                self.partings[name] = found

    def end_group(self) -> None:
        each = self._cycles.values()
        self.cycle_ranges.append((sum(map(min, each)), sum(map(max, each))))
        self._first.clear()
        self._cycles.clear()

    @property
    def widest_range(self) -> tuple[int, int]:
        return max(self.cycle_ranges, key=lambda ends: ends[1] - ends[0])


def check_timing(
    model: Simulator, run: Prepared, cycles: int, simulate: Simulate, measured: Report | None = None
) -> TimingCheck:
    """`cycles` and `measured` are of `run` itself. Every further run is verified as it was."""
    algorithm, operation, image = run.algorithm, run.operation, run.firmware.image
    if not operation.varied_secrets:
        raise RunError(f"{operation.id} has no secret input, so there is no timing to check.")
    measured = measured or simulate(run, {})
    _check_length(model, run, measured)
    budget = _SLOW_CYCLE_BUDGET if model.core.slow else _CYCLE_BUDGET
    count = max(_FEWEST_RUNS, min(_MOST_RUNS, budget // cycles))
    passes = {"trace": _Pass(_COMPARISONS["trace"])}
    if measured.cold_cycles is not None:
        passes["cold_trace"] = _Pass(_COMPARISONS["cold_trace"])
    declared = {"public": algorithm.public_functions, "repeated": algorithm.repeated_functions}
    functions = [symbol for symbol in image.symbols if symbol.is_function]
    options: dict[str, object] = {
        option: [f.address for f in functions if measure.matches(f.name, patterns)]
        for option, patterns in declared.items()
    }

    public: set[str] = set()
    calls: list[Counter[str]] = []
    for group in trial_groups(run, count):
        for trial in group:
            with output_folder() as folder:
                report = simulate(trial, options | {name: Path(folder, name) for name in passes})
                for after in filter(None, (report.cold_job, report.job)):
                    trial.verify(after)
                tree = measure.call_tree(report, image, model.core, model.catalog)
                roles = _roles(tree, algorithm)
                owners = [role.owner for role in roles]
                for name, each in passes.items():
                    for stretch in traces.read_stretches(Path(folder, name), owners):
                        each.add(stretch, roles[stretch.node].path)
            public.update(_outermost_left_out(tree, roles))
            calls.append(_calls_of_repeated(tree, roles))
        for each in passes.values():
            each.end_group()

    fewest, most = passes["trace"].widest_range
    cold = passes["cold_trace"].widest_range if "cold_trace" in passes else (None, None)
    repeats = [
        Repeats(
            function=name,
            fewest_calls=min(own[name] for own in calls),
            most_calls=max(own[name] for own in calls),
        )
        for name in sorted(set().union(*calls))
    ]
    not_empty = [name for name in operation.varied_secrets if run.sizes[operation.size_of(name)]]
    return TimingCheck(
        runs=len(calls),
        secrets=not_empty or operation.varied_secrets,
        **{
            name: _finding(each.partings.get(name), run)
            for each in passes.values()
            for name in each.comparisons
        },
        fewest_cycles=fewest,
        most_cycles=most,
        fewest_cold_cycles=cold[0],
        most_cold_cycles=cold[1],
        public_functions=sorted(public),
        repeated_functions=repeats,
        may_vary=algorithm.may_vary if public or repeats else "",
    )


def _check_length(model: Simulator, run: Prepared, measured: Report) -> None:
    tree = measure.call_tree(measured, run.firmware.image, model.core, model.catalog)
    roles = _roles(tree, run.algorithm)
    traced = sum(
        node.self_cycles for node, role in zip(tree, roles, strict=True) if not role.left_out
    )
    if traced > MAX_CYCLES:
        ways = ["a shorter payload"] if run.operation.payload_sizes else []
        ways += ["a seed that takes fewer attempts"] if any(role.owner for role in roles) else []
        raise RunError(
            f"A timing check compares up to {MAX_CYCLES:,} cycles of a run, and this has "
            f"{traced:,}. Try {', or '.join([*ways, 'a quicker style or ISE set'])}."
        )


def _roles(tree: Sequence[CallNode], algorithm: Algorithm) -> list[_Role]:
    roles: list[_Role] = []
    for index, node in enumerate(tree):
        above = _Role((), False, 0) if node.parent is None else roles[node.parent]
        repeated = measure.matches(node.function, algorithm.repeated_functions)
        public = measure.matches(node.function, algorithm.public_functions)
        left_out = public or (above.left_out and not repeated)
        owner = index if repeated else above.owner
        roles.append(_Role((*above.path, node.function), left_out, owner))
    return roles


def _outermost_left_out(tree: Sequence[CallNode], roles: Sequence[_Role]) -> Iterable[str]:
    for node, role in zip(tree, roles, strict=True):
        if role.left_out and (node.parent is None or not roles[node.parent].left_out):
            yield measure.source_name(node.function)


def _calls_of_repeated(tree: Sequence[CallNode], roles: Sequence[_Role]) -> Counter[str]:
    calls: Counter[str] = Counter()
    for index in {role.owner for role in roles} - {0}:
        calls[measure.source_name(tree[index].function)] += tree[index].calls
    return calls


def _finding(parting: Parting | None, run: Prepared) -> Finding:
    if parting is None:
        return Finding(equal=True, first_difference=None)
    listing = listing_of(run.firmware.files[DISASSEMBLY].decode(), []).values()
    texts = (line.text for lines in listing for line in lines if line.address == parting.address)
    difference = Difference(
        **vars(parting),
        location=run.firmware.image.locate(parting.address),
        instruction=next(texts, ""),
    )
    return Finding(equal=False, first_difference=difference)
