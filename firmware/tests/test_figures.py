"""Cycle counts against their record and against the papers. They are exact, so nothing is timed."""

import csv

import pytest

from isebench.domain.catalog import default_catalog
from isebench.domain.combinations import label
from isebench.domain.study import default_studies
from tools.record_cycles import RECORD, gcc_version, recorded_specs

with RECORD.open() as file:
    RECORDED = {row["run"]: row for row in csv.DictReader(file)}
SPECS = list(recorded_specs(default_catalog()))
PUBLISHED = RECORD.parents[3] / "shared/data/published.csv"


@pytest.fixture
def same_compiler():
    recorded = next(iter(RECORDED.values()))["gcc"]
    if gcc_version() != recorded:
        pytest.skip(f"the figures are for GCC {recorded}, and this is {gcc_version()}")


def test_the_record_has_exactly_the_offered_combinations():
    assert list(RECORDED) == [label(spec) for spec in SPECS], "run tools/record_cycles.py"


@pytest.mark.usefixtures("same_compiler")
@pytest.mark.parametrize("algorithm", default_catalog().algorithms)
def test_no_count_is_more_than_one_percent_worse_than_its_record(measure, algorithm):
    for spec in (spec for spec in SPECS if spec.algorithm == algorithm):
        recorded = int(RECORDED[label(spec)]["cycles"])
        assert measure(**spec.model_dump()).cycles <= 1.01 * recorded, label(spec)


@pytest.mark.usefixtures("same_compiler")
@pytest.mark.parametrize(
    "name", [name for name in default_studies() if name.startswith(("thesis-hash", "thesis-aead"))]
)
def test_neither_style_is_slower_than_the_thesis(measure, catalog, name):
    study = default_studies()[name]
    for row in study.rows:
        compact, fast = (
            measure(**spec.model_dump()).cycles for spec in study.specs_of(row, catalog)
        )
        assert fast <= compact <= row.published["cycles"], row


@pytest.mark.skipif(not PUBLISHED.exists(), reason="../shared/data/published.csv is absent")
def test_the_studies_hold_the_published_figures_and_all_of_their_tables():
    with PUBLISHED.open() as file:
        published = list(csv.DictReader(file))
    for study in (each for each in default_studies().values() if not each.claims):
        source = "gewehr-2024" if study.id.startswith("thesis") else "gewehr-moraes-2023"
        keys = ("algorithm", "operation", "payload", "extensions", "metric", "value")
        theirs = {
            tuple(row[key] for key in keys)
            for row in published
            if (row["source"], f"Table {row['table']}") == (source, study.table)
        }
        ours = {
            (r.algorithm, r.operation, str(r.payload or "block"), "+".join(r.extensions), m, str(v))
            for r in study.rows
            for m, v in r.published.items()
        }
        assert ours == theirs, study.id


@pytest.mark.skipif(not PUBLISHED.exists(), reason="../shared/data/published.csv is absent")
def test_the_claims_are_the_published_ones():
    with PUBLISHED.open() as file:
        rows = [row for row in csv.DictReader(file) if row["source"] == "gewehr-2024"]
    areas = {r["extensions"]: int(r["value"]) for r in rows if r["metric"] == "core_area_ge"}
    saved = {(r["table"][:3], r["metric"]): r["value"] for r in rows if "saved" in r["metric"]}
    claims = [(study, claim) for study in default_studies().values() for claim in study.claims]
    assert claims
    for study, claim in claims:
        if claim.of.endswith("area"):
            base = areas[""] if claim.extensions else 0
            assert claim.published == areas["+".join(claim.extensions)] - base
        else:
            assert claim.published == int(saved[study.table[-3:], f"{claim.of}_saved_percent"])


def test_the_cycles_in_the_docs_are_the_recorded_ones(catalog):
    page = (RECORD.parents[2] / "docs/results.md").read_text()
    studies = [default_studies()[f"thesis-{kind}-zigbee"] for kind in ("hash", "aead")]
    for row in (row for study in studies for row in study.rows):
        start = f"| {catalog.algorithms[row.algorithm].name} | {catalog.set_name(row.extensions)} |"
        cells = next(line for line in page.splitlines() if line.startswith(start)).split(" | ")
        specs = studies[0].specs_of(row, catalog)
        both = [
            spec.model_copy(update={"payload": p}) for p in ("zigbee", "ipv6") for spec in specs
        ]
        assert cells[3:5] + cells[6:8] == [f"{int(RECORDED[label(s)]['cycles']):,}" for s in both]
