"""Cycle counts against the papers. They are exact, so nothing is timed."""

import csv

import pytest

from isebench import resources
from isebench.domain.study import default_studies

PUBLISHED = resources.ROOT.parent / "shared/data/published.csv"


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


@pytest.mark.usefixtures("same_compiler")
def test_the_cycles_in_the_docs_are_the_measured_ones(catalog, measure):
    page = (resources.ROOT / "docs/results.md").read_text()
    studies = [default_studies()[f"thesis-{kind}-zigbee"] for kind in ("hash", "aead")]
    for row in (row for study in studies for row in study.rows):
        start = f"| {catalog.algorithms[row.algorithm].name} | {catalog.set_name(row.extensions)} |"
        cells = next(line for line in page.splitlines() if line.startswith(start)).split(" | ")
        specs = studies[0].specs_of(row, catalog)
        both = [
            spec.model_copy(update={"payload": p}) for p in ("zigbee", "ipv6") for spec in specs
        ]
        assert cells[3:5] + cells[6:8] == [f"{measure(**s.model_dump()).cycles:,}" for s in both]
