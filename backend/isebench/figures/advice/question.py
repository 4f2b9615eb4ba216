"""From a request to the runs that can answer it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from isebench.catalog.catalog import Catalog
from isebench.catalog.requests.extensions import read_set
from isebench.catalog.requests.resolve import (
    check_cycles,
    check_sources,
    notices_of,
    pick_algorithm,
    resolve,
)
from isebench.catalog.user_sources import attributed
from isebench.figures.advice.measured import RunKey
from isebench.figures.advice.menus import Menu, Program, menu_of
from isebench.figures.advice.platforms import SPEC_FIELDS, Offer, offers_of
from isebench.figures.advice.words import listed
from isebench.figures.technologies import choose_technology, load_technologies
from isebench.figures.unit_energy import Lookup
from isebench.schema.advice import AdviceRequest, WorkloadItem
from isebench.schema.errors import SpecError
from isebench.schema.matrix import MAX_RUNS, MAX_TITLE_LENGTH
from isebench.schema.payload import payload_name
from isebench.schema.spec import RunRequest, RunSpec
from isebench.schema.technology import Technology
from isebench.schema.values.names import pick


@dataclass(frozen=True, eq=False)
class Job:
    """One item of the workload on one platform."""

    count: float
    catalog: Catalog
    software: dict[str, RunSpec]
    """By style."""
    menu: Menu
    programs: list[Program]
    """Those that need only the extensions under consideration."""

    @cached_property
    def _digests(self) -> dict[str, str]:
        return {style: spec.digest() for style, spec in self.software.items()}

    @property
    def any_spec(self) -> RunSpec:
        return next(iter(self.software.values()))

    def key(self, style: str, extensions: tuple[str, ...]) -> RunKey:
        return self._digests[style], extensions

    def spec(self, style: str, extensions: Sequence[str]) -> RunSpec:
        spec = self.software[style].model_copy(update={"extensions": list(extensions)})
        return attributed(spec, self.catalog)


@dataclass(frozen=True, eq=False)
class Plan:
    """The workload on one platform."""

    offer: Offer
    jobs: list[Job]
    left_out: str | None = None
    """Why it has no jobs, if so."""


class BatteryUse(NamedTuple):
    workloads_per_day: float
    sleep_uw: float
    battery_mwh: float


@dataclass(frozen=True, eq=False)
class Question:
    request: AdviceRequest
    """With exact names and its platforms."""
    title: str
    catalog: Catalog
    technology: Technology
    plans: list[Plan]
    item_names: list[str]
    notices: list[str]

    @property
    def battery_use(self) -> BatteryUse:
        request, profile = self.request, self.technology
        per_day = 1 if request.workloads_per_day is None else request.workloads_per_day
        sleep_uw = profile.sleep_uw if request.sleep_uw is None else request.sleep_uw
        return BatteryUse(per_day, sleep_uw, request.battery_mwh or profile.battery_mwh)

    def programs(self) -> Iterator[tuple[Job, Program]]:
        jobs = (job for plan in self.plans for job in plan.jobs)
        return ((job, program) for job in jobs for program in job.programs)


def pose(
    request: AdviceRequest,
    catalog: Catalog,
    calibration_dir: Path | None = None,
    max_cycles: int | None = None,
    calibrated: Lookup = lambda _: (),
) -> Question:
    """Raises `SpecError` for what cannot be answered, before anything is run."""
    if not any(item.count for item in request.workload):
        raise SpecError("workload", "Every count is 0, so no chip is better than another.")
    check_sources(request.sources, catalog)
    technology = choose_technology(load_technologies(calibration_dir), request.technology, {})
    offers = offers_of(request, catalog, calibration_dir)
    offers = [offer.with_own_units(calibrated, calibration_dir) for offer in offers]
    offers = [offer.priced_in(technology, calibration_dir) for offer in offers]
    allowed = None if request.extensions is None else read_set(request.extensions, catalog)
    considered = set(allowed.extensions if allowed else catalog.every_extension)
    notices: list[str] = []
    plans: list[Plan] = []
    for offer in offers:
        try:
            if request.goal == "energy" and offer.energy is None:
                raise SpecError("goal", f"{offer.core_name} has no energy model.")
            jobs = [
                _job(request, index, offer, considered, max_cycles, notices)
                for index in range(len(request.workload))
            ]
            plans.append(Plan(offer, jobs))
        except SpecError as error:
            if not plans:
                raise
            plans.append(Plan(offer, [], error.message))
    specs = [job.any_spec for job in plans[0].jobs]
    exact = {
        "workload": list(map(_exact_item, request.workload, specs)),
        "platforms": [offer.request for offer in offers],
        "extensions": allowed and allowed.extensions,
        "technology": request.technology and technology.id,
    }
    refused = [each for plan in plans for each in _refused(plan) if each[0] in considered]
    notices += (why for _, why in refused)
    if allowed:
        used = {name for plan in plans for job in plan.jobs for name in job.menu.extensions}
        used |= {name for name, _ in refused}
        unused = (catalog.set_name([name]) for name in sorted(considered - used))
        notices += (f"No item has code for {name}, so no chip has it." for name in unused)
    names = [_item_name(spec, catalog) for spec in specs]
    notices = list(dict.fromkeys(notices))
    request, title = request.model_copy(update=exact), request.title or _title(specs, catalog)
    question = Question(request, title, catalog, technology, plans, names, notices)
    _check_size(question)
    return question


def _refused(plan: Plan) -> list[tuple[str, str]]:
    """The extensions that an item has code for and the core's port cannot take, and why."""
    catalog, specs = plan.offer.catalog, [job.any_spec for job in plan.jobs]
    parts = {
        p for spec in specs for p in catalog.algorithms[spec.algorithm].parts_for(spec.operation)
    }
    wanted = {name for p in parts for each in catalog.manifests.parts[p] for name in each.requires}
    return [(name, why) for name, why in catalog.refusals.items() if name in wanted]


def with_exact_items(request: AdviceRequest, catalog: Catalog) -> AdviceRequest:
    """Checks the items alone, on the first platform, and spells their names as the catalog does."""
    offers, items = offers_of(request, catalog, None), []
    for index, item in enumerate(request.workload):
        with _in_item(index):
            spec = resolve(_in_each_style(item, offers[0], False)[0], catalog)
        items.append(_exact_item(item, spec))
    exact: dict[str, object] = {"workload": items}
    if request.platforms or any(getattr(i, name) for i in request.workload for name in SPEC_FIELDS):
        exact["platforms"] = [offer.request for offer in offers]
    return request.model_copy(update=exact)


@contextmanager
def _in_item(index: int) -> Iterator[None]:
    try:
        yield
    except SpecError as error:
        raise SpecError(f"workload.{index}.{error.field}", error.message) from None


def _exact_item(item: WorkloadItem, spec: RunSpec) -> WorkloadItem:
    """With the names of its spec. A style or a level that the item leaves open stays open."""
    exact = {name: getattr(spec, name) for name in ("algorithm", "operation", "payload", "inputs")}
    exact |= {n: getattr(spec, n) for n in ("implementation", "optimization") if getattr(item, n)}
    given = item.model_dump(
        exclude_unset=True, exclude={*SPEC_FIELDS, "sources", "inputs", "payload"}
    )
    return WorkloadItem(**given | {name: value for name, value in exact.items() if value})


def _job(
    request: AdviceRequest,
    index: int,
    offer: Offer,
    considered: set[str],
    max_cycles: int | None,
    notices: list[str],
) -> Job:
    item, catalog = request.workload[index], offer.catalog
    with _in_item(index):
        asked = _in_each_style(item, offer, request.constant_time)
        software = [resolve(each, catalog) for each in asked]
        if max_cycles:
            check_cycles(software[0], catalog, max_cycles)
    notices += notices_of(asked[0], software[0], catalog)
    menu = menu_of(catalog, software)
    programs = [each for each in menu.programs if considered.issuperset(each.extensions)]
    return Job(item.count, catalog, {s.implementation: s for s in software}, menu, programs)


def _in_each_style(item: WorkloadItem, offer: Offer, constant_time: bool) -> list[RunRequest]:
    algorithm = pick_algorithm(item.algorithm, offer.catalog)
    operations, noun = algorithm.operations, f"an operation of {algorithm.name}"
    operation = pick(item.operation or next(iter(operations)), operations, "operation", noun)
    offered = offer.catalog.firmware.styles(algorithm, operation)
    fields: dict[str, Any] = {**item.run_options(), **offer.spec_fields, "sources": None}
    fields["timing_check"] |= constant_time and bool(operations[operation].varied_secrets)
    fields |= {"algorithm": algorithm.id, "operation": operation}
    request = RunRequest(**fields, payload=item.payload, inputs=item.inputs)
    styles = [item.implementation] if item.implementation else offered
    # Without any style, resolving the request says that the core has no code.
    return [request.model_copy(update={"implementation": s}) for s in styles] or [request]


def _check_size(question: Question) -> None:
    count = len({job.key(*program) for job, program in question.programs()})
    if count > MAX_RUNS:
        raise SpecError(
            "workload",
            f"It needs {count:,} runs, and the limit is {MAX_RUNS:,}. Fix the style of some "
            "items, offer fewer platforms, or name the extensions to consider.",
        )


def _item_name(spec: RunSpec, catalog: Catalog) -> str:
    name = f"{catalog.algorithm_name(spec.algorithm)} {spec.operation}"
    return f"{name} on {payload_name(spec.payload)}" if spec.payload else name


def _title(specs: Sequence[RunSpec], catalog: Catalog) -> str:
    names = list(dict.fromkeys(catalog.algorithm_name(spec.algorithm) for spec in specs))
    if len(names) > 3:
        names[2:] = [f"{len(names) - 2} more"]
    return f"A chip for {listed(names)}"[:MAX_TITLE_LENGTH]
