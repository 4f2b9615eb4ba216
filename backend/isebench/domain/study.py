"""Studies: a table from a paper, set beside our measurements of the same rows."""

import statistics
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from pydantic import BaseModel, Field, ValidationError

from isebench import resources
from isebench.domain.area import AreaData, is_fresh
from isebench.domain.catalog import Catalog
from isebench.domain.claims import Claim, ClaimReport, assess
from isebench.domain.comparison import Plan
from isebench.domain.errors import ManifestError, SpecError, explain
from isebench.domain.manifests import Manifest
from isebench.domain.payload import PayloadRequest
from isebench.domain.run import Run, Status
from isebench.domain.spec import RunRequest, RunSpec, resolve
from isebench.domain.typed_files import locate, read_toml, validate


class StudyRow(Manifest):
    algorithm: str
    operation: str | None = None
    payload: PayloadRequest | None = None
    extensions: list[str] = Field([])
    implementations: list[str] = Field([], description="In place of the study's.")
    published: dict[str, int] = Field(description="The paper's figures, by our counters' names.")
    note: str = ""


class Study(Manifest):
    id: str
    title: str
    citation: str
    table: str
    why: str = Field(description="Why our figures differ from the paper's.")
    implementations: list[str] = Field([])
    rows: list[StudyRow] = Field([])
    rows_of: str | None = Field(None, description="The study that `rows` are taken from.")
    claims: list[Claim] = Field([])

    def specs_of(self, row: StudyRow, catalog: Catalog) -> list[RunSpec]:
        request = row.model_dump(include={"algorithm", "operation", "payload", "extensions"})
        return [
            resolve(RunRequest(**request, implementation=style), catalog)
            for style in row.implementations or self.implementations
        ]

    def plan(self, catalog: Catalog) -> Plan:
        specs = {spec.digest(): spec for row in self.rows for spec in self.specs_of(row, catalog)}
        return Plan(title=self.title, matrix=None, specs=list(specs.values()), skipped=[])


class Measured(BaseModel):
    """Ours, for one row in one style."""

    implementation: str
    run_id: str | None
    status: Status | None = Field(description="Null if it has not been run.")
    error: str | None
    figures: dict[str, int]
    ratios: dict[str, float] = Field(description="Published over ours: above 1, ours is lower.")


class ReportRow(BaseModel):
    spec: RunSpec = Field(description="Of the row's first style.")
    published: dict[str, int]
    note: str
    ours: list[Measured]


class MeanRatio(BaseModel):
    implementation: str
    accelerated: bool
    rows: int
    cycles: float = Field(description="The geometric mean of published over ours.")


class StudyReport(BaseModel):
    study: Study
    comparison_id: str | None
    finished: bool
    rows: list[ReportRow]
    claims: list[ClaimReport]
    means: list[MeanRatio] = Field(description="Only for groups in which every run succeeded.")


def report(
    study: Study,
    runs: Sequence[Run],
    catalog: Catalog,
    area: AreaData,
    comparison_id: str | None = None,
) -> StudyReport:
    by_spec = {run.spec.digest(): run for run in runs}
    results = {digest: run.result for digest, run in by_spec.items()}
    rows, pairs = [], defaultdict(list)
    for row in study.rows:
        specs = study.specs_of(row, catalog)
        for spec in (spec for spec in specs if spec.extensions):
            pair = (results.get(spec.baseline().digest()), results.get(spec.digest()))
            pairs[spec.implementation].append(pair)
        ours = [_measured(row, spec, by_spec.get(spec.digest())) for spec in specs]
        rows.append(ReportRow(spec=specs[0], published=row.published, note=row.note, ours=ours))
    finished = all(run.status.finished for run in runs)
    return StudyReport(
        study=study,
        comparison_id=comparison_id,
        finished=finished,
        rows=rows,
        claims=[assess(c, pairs, area if is_fresh(area, catalog) else None) for c in study.claims],
        means=mean_ratios(rows),
    )


def mean_ratios(rows: Sequence[ReportRow]) -> list[MeanRatio]:
    groups: dict[tuple[str, bool], list[float]] = {}
    for row in rows:
        for ours in row.ours:
            key = (ours.implementation, bool(row.spec.extensions))
            groups.setdefault(key, []).append(ours.ratios.get("cycles", 0))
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


def _measured(row: StudyRow, spec: RunSpec, run: Run | None) -> Measured:
    counters = run.result.counters if run and run.result else {}
    figures = {name: counters[name] for name in row.published if name in counters}
    return Measured(
        implementation=spec.implementation,
        run_id=run.id if run else None,
        status=run.status if run else None,
        error=run.error if run else None,
        figures=figures,
        ratios={name: row.published[name] / ours for name, ours in figures.items() if ours},
    )


@cache
def default_studies() -> dict[str, Study]:
    studies = {}
    for path in sorted((resources.ROOT / "studies").glob("*.toml")):
        try:
            table = tomllib.loads(path.read_text("utf-8-sig"))
            studies[path.stem] = Study.model_validate(table | {"id": path.stem})
        except ValidationError as error:
            raise ManifestError(f"studies/{path.name}: {explain(error.errors())[0]}") from error
        except ValueError as error:
            raise ManifestError(f"studies/{path.name}: {error}") from error
    for name, study in studies.items():
        if study.rows_of:
            if study.rows_of not in studies:
                raise ManifestError(f"studies/{name}.toml: there is no study {study.rows_of}.")
            studies[name] = study.model_copy(update={"rows": studies[study.rows_of].rows})
    return studies


def studies_of(catalog: Catalog) -> dict[str, Study]:
    """The shipped ones, then those of the catalog's plug-ins."""
    studies = dict(default_studies())
    for path, data in catalog.files_in("studies").items():
        folder, _, name = path.removeprefix("studies/").partition("/")
        if name == "study.toml":
            studies[folder] = validate(Study, path, data, read_toml(path, data) | {"id": folder})
    return studies


def check_studies(catalog: Catalog) -> None:
    """Raise if a row of a plug-in's study cannot run."""
    for study in (s for s in studies_of(catalog).values() if s.id not in default_studies()):
        path = f"studies/{study.id}/study.toml"
        for index, row in enumerate(study.rows):
            try:
                study.specs_of(row, catalog)
            except SpecError as error:
                where = locate(path, catalog.files[path], "rows", index, error.field)
                raise ManifestError(f"{where}: {error}") from error
