"""A study's published figures, with ours beside them."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from isebench.catalog.catalog import Catalog
from isebench.figures.area import area_data, is_fresh
from isebench.schema.result import Result
from isebench.schema.run import Run, Status
from isebench.schema.spec import RunSpec
from isebench.studies.claims import ClaimReport, assess
from isebench.studies.metrics import Areas, figures_of, hardware_figures, label_of
from isebench.studies.study import Study, StudyRow

_MORE_IS_BETTER = {"speedup"}


class Measured(BaseModel):
    """Ours, for one row in one style."""

    implementation: str
    run_id: str | None
    status: Status | None = Field(description="Null if it has not been run.")
    error: str | None
    figures: dict[str, int | float]
    ratios: dict[str, float] = Field(
        description="Published over ours, but the reverse for a speed-up: above 1, ours is better."
    )


class ReportRow(BaseModel):
    spec: RunSpec = Field(description="Of the row's first style.")
    published: dict[str, int | float]
    method: str = Field(
        "", description="What the paper did for this row, if the rows differ in it."
    )
    note: str
    ours: list[Measured]


class MeanRatio(BaseModel):
    implementation: str
    accelerated: bool
    rows: int
    cycles: float = Field(description="The geometric mean of the ratios of the first metric.")


class StudyReport(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    study: Study
    comparison_id: str | None
    measured_at: datetime | None = Field(
        None, description="When the last of the runs finished. Null while none has a result."
    )
    finished: bool
    run_counts: dict[Status, int] = Field(
        {}, description="The comparison's runs by status, with the baselines that no row shows."
    )
    metrics: dict[str, str] = Field(description="The label of each figure. The first is the main.")
    rows: list[ReportRow]
    claims: list[ClaimReport]
    means: list[MeanRatio] = Field(description="Only for groups in which every run succeeded.")


def fresh_areas(catalog: Catalog, calibration_dir: Path | None) -> Areas:
    loaded = {core: area_data(catalog, core, calibration_dir) for core in catalog.cores}
    return {core: data for core, data in loaded.items() if is_fresh(data, catalog)}


def report(
    study: Study,
    runs: Sequence[Run],
    catalog: Catalog,
    areas: Areas,
    comparison_id: str | None = None,
) -> StudyReport:
    by_spec = {run.spec.digest(): run for run in runs}
    results = {digest: run.result for digest, run in by_spec.items() if run.result}
    specs = [study.specs_of(row, catalog) for row in study.rows]
    every_spec = [spec for own in specs for spec in own]
    pairs = zip(study.rows, specs, strict=True)
    samples = [sample for row, own in pairs for spec in own for sample in row.samples(spec)]
    figures = _figures(study, samples, results, catalog, areas)
    rows = [
        ReportRow(
            spec=own[0],
            published=row.published,
            method=row.method,
            note=row.note,
            ours=[_measured(row, spec, by_spec, figures) for spec in own],
        )
        for row, own in zip(study.rows, specs, strict=True)
    ]
    main = study.metric_ids[0]
    # A mean of ratios says nothing of figures that are ratios themselves.
    is_ratio = main in _MORE_IS_BETTER or (main in study.metrics and study.metrics[main].normalised)
    means = [] if is_ratio else mean_ratios(rows, main)
    own_labels = {name: metric.label for name, metric in study.metrics.items()}
    return StudyReport(
        study=study,
        comparison_id=comparison_id,
        measured_at=max((r.finished_at for r in runs if r.result and r.finished_at), default=None),
        finished=all(run.status.finished for run in runs),
        run_counts=Counter(run.status for run in runs),
        metrics={name: own_labels.get(name) or label_of(name) for name in study.metric_ids},
        rows=rows,
        claims=[
            assess(c, every_spec, results, hardware_figures(c.core, c.extensions, catalog, areas))
            for c in study.claims
        ],
        means=[mean for mean in means if mean.implementation in study.implementations],
    )


def mean_ratios(rows: Sequence[ReportRow], metric: str = "cycles") -> list[MeanRatio]:
    groups: dict[tuple[str, bool], list[float]] = defaultdict(list)
    for row in (row for row in rows if row.published.get(metric)):
        for ours in row.ours:
            key = (ours.implementation, bool(row.spec.extensions))
            groups[key].append(ours.ratios.get(metric, 0))
    return [
        MeanRatio(
            implementation=style,
            accelerated=accelerated,
            rows=len(ratios),
            cycles=statistics.geometric_mean(ratios),
        )
        for (style, accelerated), ratios in sorted(groups.items())
        if all(ratios)
    ]


def _figures(
    study: Study,
    specs: Sequence[RunSpec],
    results: Mapping[str, Result],
    catalog: Catalog,
    areas: Areas,
) -> dict[str, dict[str, float]]:
    """By the spec's digest, those that the study shows."""
    found: dict[str, dict[str, float]] = {spec.digest(): {} for spec in specs}
    groups = defaultdict(list)
    for digest, spec in {spec.digest(): spec for spec in specs}.items():
        if result := results.get(digest):
            plain = figures_of(result, results.get(spec.baseline().digest()))
            plain |= hardware_figures(spec.core, spec.extensions, catalog, areas)
            own = plain | {name: metric.of(plain) for name, metric in study.metrics.items()}
            found[digest] = {n: v for n in study.metric_ids if (v := own.get(n)) is not None}
        groups[spec.operation, spec.implementation].append(found[digest])
    for name in (name for name, metric in study.metrics.items() if metric.normalised):
        for group in groups.values():
            values = [figures.pop(name, None) for figures in group]
            # The largest is not known until every run has finished.
            if len(known := [value for value in values if value]) == len(group):
                for figures, value in zip(group, known, strict=True):
                    figures[name] = value / max(known)
    return found


def _measured(
    row: StudyRow, spec: RunSpec, runs: Mapping[str, Run], found: Mapping[str, dict[str, float]]
) -> Measured:
    """Of several seeds it names the first run without a result, and until then has no figures."""
    digests = [sample.digest() for sample in row.samples(spec)]
    own = [runs.get(digest) for digest in digests]
    run = next((each for each in own if not (each and each.result)), own[0])
    figures = {
        name: statistics.mean(found[digest][name] for digest in digests)
        for name in found[digests[0]]
        if all(name in found[digest] for digest in digests)
    }
    return Measured(
        implementation=spec.implementation,
        run_id=run.id if run else None,
        status=run.status if run else None,
        error=run.error if run else None,
        figures=figures,
        ratios={
            name: (theirs / figures[name]) ** (-1 if name in _MORE_IS_BETTER else 1)
            for name, theirs in row.published.items()
            if theirs and figures.get(name)
        },
    )
