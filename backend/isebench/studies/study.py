"""Studies: a table or figure of a paper, as the runs that measure the same here."""

from functools import cache
from typing import Literal

from pydantic import Field

from isebench import resources
from isebench.catalog.catalog import Catalog
from isebench.catalog.manifests.base import Manifest
from isebench.catalog.manifests.user_toml import locate, read_toml, validate
from isebench.catalog.requests.resolve import resolve
from isebench.schema.errors import ManifestError, SpecError
from isebench.schema.matrix import Plan
from isebench.schema.options import Seed
from isebench.schema.payload import PayloadRequest
from isebench.schema.spec import DEFAULT_CORE, ExtensionSet, RunRequest, RunSpec
from isebench.studies.claims import Claim
from isebench.studies.metrics import Metric


class StudyRow(Manifest):
    algorithm: str
    operation: str | None = None
    payload: PayloadRequest | None = None
    extensions: ExtensionSet = Field([])
    core: str | None = Field(None, description="In place of the study's.")
    implementations: list[str] = Field([], description="In place of the study's.")
    seeds: list[Seed] = Field(
        [0], min_length=1, description="Our figures are the mean of a run with each."
    )
    published: dict[str, int | float] = Field(
        {}, description="The paper's figures, by our names. Empty where it gives only a plot."
    )
    method: str = Field(
        "", description="What the paper did for this row, if the rows differ in it."
    )
    note: str = ""

    def samples(self, spec: RunSpec) -> list[RunSpec]:
        """One of the row's specs, with each of its seeds."""
        return [spec.model_copy(update={"seed": seed}) for seed in dict.fromkeys(self.seeds)]


class StudyChart(Manifest):
    """Bars of the figures in `y`, stacked if they are several; or with `x`, a scatter plot."""

    title: str
    y: list[str] = Field(min_length=1)
    x: str | None = None
    order: Literal["rows", "value"] = "rows"
    log: bool = False


class Study(Manifest):
    id: str
    title: str
    citation: str
    table: str
    why: str = Field(description="Why our figures differ from the paper's.")
    of_paper: bool = Field(True, description="False where it compares only figures of our own.")
    core: str = DEFAULT_CORE
    implementations: list[str] = Field([])
    rows: list[StudyRow] = Field([])
    rows_of: str | None = Field(None, description="The study that `rows` are taken from.")
    claims: list[Claim] = Field([])
    metrics: dict[str, Metric] = Field({}, description="Figures of its own.")
    shown: list[str] = Field([], description="Figures to show first, published or not.")
    charts: list[StudyChart] = Field([])

    @property
    def metric_ids(self) -> list[str]:
        """The first is the one that the study is mainly about."""
        published = (name for row in self.rows for name in row.published)
        charted = (name for chart in self.charts for name in (*chart.y, chart.x) if name)
        return list(dict.fromkeys([*self.shown, *published, *charted])) or ["cycles"]

    def specs_of(self, row: StudyRow, catalog: Catalog) -> list[RunSpec]:
        """One for each style, with the row's first seed."""
        request = row.model_dump(include={"algorithm", "operation", "payload", "extensions"})
        request["seed"] = row.seeds[0]
        return [
            resolve(
                RunRequest(**request, implementation=style, core=row.core or self.core), catalog
            )
            for style in row.implementations or self.implementations or ["compact"]
        ]

    def plan(self, catalog: Catalog) -> Plan:
        """The rows, and the baselines that its speed-ups and claims need."""
        specs = [spec for row in self.rows for spec in self.specs_of(row, catalog)]
        baselines = [baseline for claim in self.claims for baseline, _ in claim.pairs(specs)]
        specs = [s for r in self.rows for one in self.specs_of(r, catalog) for s in r.samples(one)]
        if "speedup" in self.metric_ids:
            baselines += [spec.baseline() for spec in specs]
        distinct = {spec.digest(): spec for spec in (*specs, *baselines)}
        return Plan(title=self.title, matrix=None, specs=list(distinct.values()), skipped=[])


def _read(name: str, path: str, data: bytes) -> Study:
    return validate(Study, path, data, read_toml(path, data) | {"id": name})


@cache
def default_studies() -> dict[str, Study]:
    paths = sorted((resources.ROOT / "studies").glob("*.toml"))
    studies = {p.stem: _read(p.stem, f"studies/{p.name}", p.read_bytes()) for p in paths}
    for name, study in studies.items():
        if study.rows_of:
            if study.rows_of not in studies:
                raise ManifestError(f"studies/{name}.toml: there is no study {study.rows_of}.")
            studies[name] = study.model_copy(update={"rows": studies[study.rows_of].rows})
    return studies


def studies_of(catalog: Catalog) -> dict[str, Study]:
    """The shipped ones, then those of the catalog's plug-ins."""
    studies = dict(default_studies())
    for path, data in catalog.sources.files_in("studies").items():
        folder, _, name = path.removeprefix("studies/").partition("/")
        if name == "study.toml":
            study = _read(folder, path, data)
            source = studies.get(study.rows_of or "")
            studies[folder] = study.model_copy(update={"rows": source.rows}) if source else study
    return studies


def check_studies(catalog: Catalog) -> None:
    """Raise if a row of a plug-in's study cannot run."""
    for study in (s for s in studies_of(catalog).values() if s.id not in default_studies()):
        path = f"studies/{study.id}/study.toml"
        if study.rows_of and study.rows_of not in default_studies():
            where = locate(path, catalog.sources[path], "rows_of")
            raise ManifestError(f"{where}: there is no study {study.rows_of}.")
        for index, row in enumerate(study.rows):
            try:
                study.specs_of(row, catalog)
            except SpecError as error:
                where = locate(path, catalog.sources[path], "rows", index, error.field)
                raise ManifestError(f"{where}: {error}") from error
