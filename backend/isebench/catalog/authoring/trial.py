"""Chooses the runs that show a user's sources: theirs, the software baseline, and their rivals."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from isebench.catalog.catalog import Catalog, PlatformCatalog
from isebench.catalog.manifests.algorithm import Algorithm
from isebench.catalog.manifests.library import library_part
from isebench.catalog.requests.resolve import check_cycles, pick_core, resolve
from isebench.catalog.sources import Origin
from isebench.schema.errors import SpecError
from isebench.schema.playground import Role, Subject, TrialRequest
from isebench.schema.spec import RunRequest, RunSpec
from isebench.schema.styles import base_style, style_order
from isebench.schema.values.names import pick

_MOST_OF_YOURS, _MOST_RIVALS = 3, 6
_CHOICES = {"algorithm": "an algorithm", "operation": "an operation", "implementation": "a style"}

Set = tuple[str, ...]


class Row(NamedTuple):
    role: Role
    name: str
    spec: RunSpec


@dataclass(frozen=True)
class TrialPlan:
    core: str
    paths: Collection[str]
    """Of the user's files."""
    subjects: list[Subject]
    subject: Subject | None
    rows: list[Row]
    """The user's come first, so that they are measured first."""
    baseline: int | None
    notices: list[str]


def plan_trial(request: TrialRequest, catalog: Catalog, max_cycles: int) -> TrialPlan:
    """`catalog` has the user's sources."""
    core = pick_core(request.core, catalog)
    paths = catalog.plugins[-1].files.keys()
    found = _subjects(catalog.on(core.id), max_cycles)
    subjects = [subject for subject, _ in found]
    if not found:
        refused = catalog.on(core.id).refusals.items()
        refusals = [why for name, why in refused if _is_users(catalog.every_extension[name])]
        why = (
            f"No firmware on {core.name} uses these sources, so there is nothing to measure. "
            "A variant in algorithm.toml that `requires` your extension puts it to work."
        )
        return TrialPlan(core.id, paths, [], None, [], None, refusals or [why])
    subject = _chosen(request, subjects)
    planner = _Planner(request, subject, catalog, max_cycles)
    rows, baseline = planner.rows(found[subjects.index(subject)][1])
    return TrialPlan(core.id, paths, subjects, subject, rows, baseline, planner.notices)


def _chosen(request: TrialRequest, subjects: Sequence[Subject]) -> Subject:
    for field, noun in _CHOICES.items():
        if named := getattr(request, field):
            known = dict.fromkeys(getattr(each, field) for each in subjects)
            exact = pick(named, known, field, f"{noun} that these sources take part in")
            subjects = [each for each in subjects if getattr(each, field) == exact]
    return subjects[0]


@lru_cache(maxsize=16)
def _subjects(view: PlatformCatalog, max_cycles: int) -> list[tuple[Subject, list[Set]]]:
    """Each with the sets in which the sources take part. The simplest algorithm comes first."""
    own = {view.hardware.instruction_set(e.id) for e in view.extensions.values() if _is_users(e)}
    touched = {
        part
        for part, variants in view.firmware.parts.items()
        if any(_is_users(v) or own.intersection(v.requires) for v in variants)
    }
    ranked = sorted(
        view.algorithms.values(),
        key=lambda a: (not _is_users(a), a.status != "current", len(a.parts), not a.common),
    )
    found = []
    for algorithm in ranked:
        for operation in algorithm.operations.values():
            parts = {*algorithm.parts_for(operation.id), library_part(algorithm.id, operation.id)}
            is_touched = _is_users(algorithm) or touched & parts
            if not is_touched or operation.least_cycles > max_cycles:
                continue
            for style in view.firmware.styles(algorithm, operation.id):
                if sets := list(_own_sets(view, algorithm, operation.id, style)):
                    subject = Subject(
                        algorithm=algorithm.id,
                        algorithm_name=algorithm.name,
                        operation=operation.id,
                        implementation=style,
                        takes_payload=bool(operation.payload_sizes),
                    )
                    found.append((subject, sets))
    return found


def _own_sets(
    view: PlatformCatalog, algorithm: Algorithm, operation: str, style: str
) -> Iterator[Set]:
    sets: list[list[str]] = [[], *view.firmware.useful_sets(algorithm, style, operation)]
    for members in sets:
        variants = view.firmware.variants(algorithm, style, members, operation)
        if any(map(_is_users, (algorithm, *variants, *view.hardware.units(members)))):
            yield tuple(members)


def _is_users(thing: object) -> bool:
    return getattr(thing, "origin", None) == Origin.USER


class _Planner:
    def __init__(
        self, request: TrialRequest, subject: Subject, catalog: Catalog, max_cycles: int
    ) -> None:
        self.notices: list[str] = []
        self._subject, self._max_cycles = subject, max_cycles
        self._catalog, self._host = catalog, catalog.host or catalog
        self._settings = request.model_dump(exclude={*_CHOICES}, exclude_none=True)
        self._core = pick_core(request.core, catalog).id

    def rows(self, own_sets: Sequence[Set]) -> tuple[list[Row], int | None]:
        """With the index of the baseline."""
        algorithm, style = self._subject.algorithm, self._subject.implementation
        own = self._first(own_sets, _MOST_OF_YOURS, "your sets")
        rows = [self._row("yours", algorithm, style, members) for members in own]
        if _is_users(self._catalog.algorithms[algorithm]):
            return [*rows, *self._other_algorithms()], own.index(()) if () in own else None
        styles = self._built_in_styles(self._host.algorithms[algorithm])
        rows += [self._row("software", algorithm, each, ()) for each in styles]
        if styles:
            rivals = self._first(self._rival_sets(styles[0], own), _MOST_RIVALS, "the rivals")
            rows += [self._row("rival", algorithm, styles[0], members) for members in rivals]
        # A library is the software that its owner has, and so what every gain is over.
        if () in own and self._is_library():
            return rows, own.index(())
        return rows, len(own) if styles else None

    def _is_library(self) -> bool:
        subject = self._subject
        return any(
            (each.algorithm, each.style) == (subject.algorithm, subject.implementation)
            for each in self._catalog.manifests.libraries
        )

    def _built_in_styles(self, algorithm: Algorithm) -> list[str]:
        """The user's own style, or the one that it refines, or else `fast` and `compact`."""
        style = self._subject.implementation
        known = self._host.on(self._core).firmware.styles(algorithm, self._subject.operation)
        if like := [s for s in (style, style.rpartition("-")[0], base_style(style)) if s in known]:
            return like[:1]
        return sorted(known, key=style_order)[:2][::-1]

    def _rival_sets(self, style: str, own: Sequence[Set]) -> list[Set]:
        """Those that could take the place of one of the user's come first."""
        view, algorithm = self._host.on(self._core), self._host.algorithms[self._subject.algorithm]
        hardware = self._catalog.on(self._core).hardware

        def distance(rival: Sequence[str]) -> int:
            """How many extensions one has that the other has no counterpart of."""

            def lone(these: Sequence[str], those: Sequence[str]) -> int:
                return sum(
                    not any(a == b or hardware.conflict([a, b]) for b in those) for a in these
                )

            return min(lone(rival, members) + lone(members, rival) for members in own)

        sets = view.firmware.useful_sets(algorithm, style, self._subject.operation)
        return [tuple(members) for members in sorted(sets, key=distance)]

    def _other_algorithms(self) -> Iterator[Row]:
        """The common ones of the same kind, in software."""
        kind = self._catalog.algorithms[self._subject.algorithm].kind
        others = [a for a in self._host.algorithms.values() if a.kind == kind]
        for other in ([each for each in others if each.common] or others)[:_MOST_OF_YOURS]:
            if self._subject.operation in other.operations:
                try:
                    for style in self._built_in_styles(other)[:1]:
                        yield self._row("rival", other.id, style, ())
                except SpecError as error:
                    self.notices.append(f"{other.name} is left out. {error.message}")

    def _first(self, sets: Sequence[Set], most: int, what: str) -> list[Set]:
        if rest := [self._catalog.set_name(members) for members in sets[most:]]:
            names = ", ".join(rest[:8]) + (", and more" if len(rest) > 8 else "")
            self.notices.append(f"A comparison can take in the rest of {what}: {names}.")
        return list(sets[:most])

    def _row(self, role: Role, algorithm: str, style: str, members: Set) -> Row:
        catalog = self._catalog if role == "yours" else self._host
        operation = catalog.algorithms[algorithm].operations[self._subject.operation]
        request = RunRequest(
            **self._settings,
            algorithm=algorithm,
            operation=operation.id,
            implementation=style,
            extensions=list(members),
            timing_check=bool(operation.varied_secrets),
            # The check gives the area of the user's unit, so its first run need not wait for that.
            without_area=len(members) == 1 and _is_users(catalog.every_extension[members[0]]),
        )
        check_cycles(spec := resolve(request, catalog), catalog, self._max_cycles)
        name = catalog.set_name(spec.extensions)
        if algorithm != self._subject.algorithm:
            name = catalog.algorithm_name(algorithm)
        return Row(role, name, spec)
