"""The studies hold the papers' figures, and work ours out rightly."""

import csv
from datetime import UTC, datetime

import pytest

from isebench import resources
from isebench.catalog.requests.sizes import resolve_sizes
from isebench.schema.run import unstored_run
from isebench.studies.report import fresh_areas, report
from isebench.studies.study import StudyRow, default_studies
from isebench_worker.oracles import load_oracle, ml_dsa
from isebench_worker.pipeline.inputs import make_inputs

STUDIES = default_studies()


@pytest.fixture(scope="module")
def published():
    path = resources.ROOT.parent / "shared/data/published.csv"
    if not path.exists():
        pytest.skip("../shared/data/published.csv is absent")
    with path.open() as file:
        return list(csv.DictReader(file))


@pytest.fixture
def measured(bench):
    def run(name):
        study, now = STUDIES[name], datetime.now(UTC)
        runs = [unstored_run(s, bench.run(s), now) for s in study.plan(bench.catalog).specs]
        assert [run.error for run in runs if run.error] == []
        return report(study, runs, bench.catalog, fresh_areas(bench.catalog, None))

    return run


def named(*prefixes):
    return [study for name, study in STUDIES.items() if name.startswith(prefixes)]


def figures_in(studies, renamed=None):
    return {
        (row.algorithm, row.operation, "+".join(row.extensions), (renamed or {}).get(m, m), value)
        for study in studies
        for row in study.rows
        for m, value in row.published.items()
    }


def figures_of(rows):
    keys = ("algorithm", "operation", "extensions", "metric")
    return {(*(r[key] for key in keys), float(r["value"])) for r in rows if r["algorithm"]}


@pytest.mark.parametrize("name", STUDIES)
def test_every_row_can_run_and_uses_its_extensions(catalog, name):
    specs = STUDIES[name].plan(catalog).specs
    assert specs or STUDIES[name].claims
    for spec in (spec for spec in specs if spec.extensions):
        algorithm, view = catalog.algorithms[spec.algorithm], catalog.for_spec(spec)
        assert view.firmware.used(
            algorithm, spec.implementation, spec.extensions, spec.operation
        ), spec


def test_the_thesiss_tables_are_whole_and_as_published(published):
    for study in named("thesis-hash", "thesis-aead", "sbcci"):
        source = "gewehr-2024" if study.id.startswith("thesis") else "gewehr-moraes-2023"
        rows = [
            r for r in published if (r["source"], f"Table {r['table']}") == (source, study.table)
        ]
        assert figures_in([study]) == figures_of(rows), study.id
        assert {str(r.payload or "block") for r in study.rows} == {r["payload"] for r in rows}


@pytest.mark.parametrize(
    ("source", "prefixes", "renamed"),
    [
        ("gewehr-2024-code", ["thesis-kyber"], {}),
        ("marshall-2020", [f"marshall-table-{n}" for n in "2346"], {"arithmetic": "instructions"}),
        ("nisanci-2022", ["nisanci-cycles", "nisanci-memory"], {"work": "cycles"}),
    ],
)
def test_the_other_papers_rows_are_all_there_and_as_published(published, source, prefixes, renamed):
    # A small unit runs the same code as its large one, so table 2 lists only the large.
    rows = [r for r in published if r["source"] == source]
    rows = [r for r in rows if r["metric"] != "code_bytes" or "small" not in r["extensions"]]
    assert figures_in(named(*prefixes), renamed) == figures_of(rows)


def test_the_claims_are_the_published_ones(published):
    rows = [row for row in published if row["source"] == "gewehr-2024"]
    areas = {r["extensions"]: int(r["value"]) for r in rows if r["metric"] == "core_area_ge"}
    for claim in STUDIES["thesis-area"].claims:
        base = areas[""] if claim.extensions else 0
        assert claim.published == areas["+".join(claim.extensions)] - base
    saved = {(r["table"][:3], r["metric"]): r["value"] for r in rows if "saved" in r["metric"]}
    for study in named("thesis-savings"):
        for claim in study.claims:
            assert claim.published == int(saved[study.table[-3:], f"{claim.of}_saved_percent"])
    for source, prefix in (("marshall-2020", "marshall"), ("qiu-gcm", "qiu")):
        rows = [r for r in published if r["source"] == source]
        theirs = {float(r["value"]) for r in rows if prefix == "qiu" or not r["algorithm"]}
        assert {claim.published for study in named(prefix) for claim in study.claims} == theirs


def test_each_unit_but_xsboxaddr_is_no_larger_than_its_published_area(catalog):
    areas = fresh_areas(catalog, None)
    reports = [report(s, [], catalog, areas) for s in named("marshall", "nisanci", "thesis-kyber")]
    claims = [claim for each in reports for claim in each.claims if claim.unit == "GE"]
    assert len(claims) == 23
    assert [c.name for c in claims if c.ours["synthesis"] > c.published] == ["XSboxAddr"]


def test_the_latency_area_ranking_is_of_area_times_cycles(measured):
    rows = [r for r in measured("marshall-table-5").rows if r.spec.operation == "encrypt"]
    figures = {"+".join(row.spec.extensions): row.ours[0].figures for row in rows}
    products = {name: own["cycles"] * own["unit_area_ge"] for name, own in figures.items()}
    for name, own in figures.items():
        assert own["cycles_by_area"] == pytest.approx(products[name] / max(products.values()))
    assert min(products, key=products.get) == "zknd+zkne"


def test_a_speed_up_is_over_the_baseline_that_its_claim_names(measured):
    finished = measured("qiu-figure-6")
    cycles = {
        (ours.implementation, "+".join(row.spec.extensions)): ours.figures["cycles"]
        for row in finished.rows
        for ours in row.ours
        if row.spec.operation == "multiply"
    }
    for claim, style in zip(finished.claims, ("fast-bitserial", "fast"), strict=False):
        assert claim.ours["fast"] == pytest.approx(cycles[style, ""] / cycles["fast", "xgf128"])


@pytest.mark.usefixtures("same_compiler")
def test_no_row_takes_more_instructions_than_nisancis_cycles(measured):
    assert all(row.ours[0].ratios["work"] >= 1 for row in measured("nisanci-cycles").rows)


def test_a_row_with_several_seeds_has_their_mean_once_all_have_run(bench, catalog):
    row = StudyRow(algorithm="ml-kem-512", operation="keygen", extensions="zbkb", seeds=[3, 4])
    study = STUDIES["pqm4-cycles"].model_copy(update={"rows": [row]})
    now, specs = datetime.now(UTC), study.plan(catalog).specs
    assert [spec.seed for spec in specs] == [3, 4]
    runs = [unstored_run(spec, bench.run(spec), now) for spec in specs]
    first, second = (run.result.cycles for run in runs)
    assert first != second

    whole, part = (report(study, own, catalog, {}).rows[0].ours[0] for own in (runs, runs[:1]))
    assert (whole.figures["cycles"], whole.status) == ((first + second) / 2, runs[0].status)
    assert (part.figures, part.status) == ({}, None)


def test_the_seeds_of_a_mean_signature_take_the_expected_number_of_attempts(catalog):
    study, expected = STUDIES["pqm4-cycles"], {44: 4.25, 65: 5.1}
    rows = [row for row in study.rows if row.operation == "sign"]
    others = [row for row in STUDIES["horcrux"].rows if row.operation == "sign"]
    assert [(r.seeds, r.payload) for r in others] == [(r.seeds, r.payload) for r in rows]
    for row, (size, mean) in zip(rows, expected.items(), strict=True):
        algorithm, attempts = catalog.algorithms[row.algorithm], []
        sign, oracle = algorithm.operations["sign"], load_oracle(algorithm.oracle)
        for spec in row.samples(*study.specs_of(row, catalog)):
            sizes = resolve_sizes(algorithm, sign, spec.payload, {})
            attempts.append(ml_dsa.sign(size, make_inputs(spec, sign, sizes, oracle))[1])
        assert sum(attempts) / 10 == pytest.approx(mean, rel=0.02)
