"""Workloads as people really save them, and the scenarios."""

import json

import pytest

from isebench.figures.advice.question import pose
from isebench.figures.advice.workloads.files import read_workload
from isebench.figures.advice.workloads.scenarios import scenario_file, scenarios
from isebench.schema.errors import SpecError

ITEMS = [
    {"algorithm": "aes-128-ccm", "operation": "encrypt", "payload": "zigbee", "count": 5000},
    {"algorithm": "sha-256", "operation": "hash", "payload": {"message_bytes": 86}, "count": 0.5},
]
CSV = "algorithm,payload,count\naes-128-ccm,zigbee,5000\nsha-256,86,0.5\n"
TOML = """
[[workload]]
algorithm = "aes-128-ccm"
count = 5_000
[[workload]]
algorithm = "sha-256"
payload = 86
count = 0.5
"""
ALIKE = {
    "plain.csv": CSV,
    "windows.CSV": "\ufeff" + CSV.replace("\n", "\r\n"),
    "german.csv": "Algorithm;Payload;Count\nAES-128-CCM;Zigbee;5000\nSHA-256;86;0,5\n;;\n",
    "excel.csv": 'sep=,\n,,\nAlgorithm,Payload,Count (a day),\nAES128_CCM,,"5,000",\n'
    "SHA256,86,0.5,\nTotal,,5000.5\n",
    "pandas.csv": ",algorithm,payload,count\n0,aes-128-ccm,,5000.0\n1,sha-256,86.0,0.5\n",
    "r.csv": '"","algorithm","payload","count"\n"1","aes-128-ccm",NA,5e3\n"2","sha-256","86",0.5',
    "typed.csv": " count , algorithm , size\n5 000, aes-128-ccm\n\n# rarely\n.5, sha-256, 86 B\n",
    "pasted": CSV.replace(",", "\t"),
    "plain.toml": TOML,
    "typed.txt": TOML.replace("workload", "Items").replace("5_000", '"5,000"'),
    "object.json": json.dumps({"workload": ITEMS}),
    "list": json.dumps(ITEMS),
    "specs.json": json.dumps([item | {"extensions": [], "waveform": None} for item in ITEMS]),
    "answer.json": json.dumps({"id": "a", "best": None, "request": {"workload": ITEMS}}),
}


@pytest.fixture
def read(catalog):
    def fields(name, text):
        data = text if isinstance(text, bytes) else text.encode()
        return read_workload(name, data, catalog).model_dump(exclude_unset=True)

    return fields


@pytest.mark.parametrize("name", ALIKE)
def test_each_way_to_save_a_workload_reads_alike(read, name):
    assert read(name, ALIKE[name]) == {"workload": ITEMS}


def test_rows_above_the_header_are_the_title_and_settings(read):
    above = 'Sensor, rev. 2\nBudget (GE),"2,000"\nGoal,Energy\nPlatforms,Ibex\n\n'
    text = above + CSV
    fields = read("a.csv", text)
    assert (fields["title"], fields["budget_ge"], fields["goal"]) == (
        "Sensor, rev. 2",
        2000,
        "energy",
    )
    assert ([p["core"] for p in fields["platforms"]], fields["workload"]) == (["ibex"], ITEMS)


def test_a_label_that_looks_like_a_comment_or_a_total_is_an_item(read):
    items = read("a.csv", "label,algorithm\n#1,sm3\nTotal,sm3\n# aside\nTotal,")["workload"]
    assert [item["label"] for item in items] == ["#1", "Total"]


def test_the_platform_of_copied_specs_becomes_the_workloads(read):
    fields = read("a.json", json.dumps([item | {"memory_system": "Flash"} for item in ITEMS]))
    assert (fields["platforms"][0]["memory_system"], fields["workload"]) == ("flash", ITEMS)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", CSV.replace("5000", "5.000"), "line 2: '5.000' may mean 5000 or 5."),
        ("a.csv", "algorithm;count\nsm3;1,500", "line 2: '1,500' may mean 1500 or 1.5."),
        ("a.csv", CSV.replace("5000", "5,000"), "line 2: '000' is in a column without a heading"),
        ("a.csv", CSV.replace("5000", "many"), "line 2: 'many' is not a number"),
        ("a.csv", CSV.replace("0.5", ""), "line 3: The count is missing"),
        ("a.csv", CSV.replace("0.5", "-1"), "line 3: Input should be greater than or equal to 0"),
        ("a.csv", CSV.replace("count", "cuont"), "line 1: 'cuont' is not a column.*mean count"),
        ("a.csv", CSV.replace("payload", "calls"), "line 1: Two columns give the count"),
        ("a.csv", "algorithm,extensions\nsm3,zksh", "the advice chooses them"),
        ("a.csv", 'algorithm,note\nsm3,"a\nb"\nsm5,', "line 4: 'sm5' is not an algorithm"),
        ("a.csv", 'algorithm,note\nsm3,"a\nsm4,b\n', "line 2: This is not CSV"),
        ("a.csv", "sha-256,5\n", "no header with a column `algorithm`"),
        ("a.csv", "algorithm\n", "no row below it"),
        ("a.csv", "algorithm\n" + "sm3\n" * 65, "over 64 items"),
        ("a.csv", "algorithm,note\nsm3,Größe".encode("cp1252"), "choose the format CSV UTF-8"),
        ("a.xlsx", b"PK\x03\x04", "is a workbook"),
        ("a.toml", TOML.replace("86", '"huge"'), "line 5: 'huge' is not a payload"),
        ("a.toml", "budgte = 5\n" + TOML, "Did you mean budget_ge"),
        ("a.json", '[{"algorithm": "sm3", "count": true}]', "item 1: Input should be a valid"),
        ("a.json", '[{"algorithm": "sm3", "count": NaN}]', "item 1: Input should be"),
        ("a.json", '[{"algorithm": "sm3", "style": "a", "implementation": "b"}]', "given twice"),
        ("a.json", '[{"algorithm": "sm3", "count": null}]', "item 1: Input should be a valid"),
        ("a.json", "5", "must hold a list of items"),
        ("a.json", " ", "is empty"),
    ],
)
def test_a_fault_names_its_place_and_cause(read, name, text, message):
    with pytest.raises(SpecError, match=message):
        read(name, text)


@pytest.mark.parametrize("name", scenarios())
def test_a_scenario_can_be_asked_and_accounts_for_each_count(catalog, name):
    request = read_workload("", scenario_file(name).encode(), catalog)
    assert pose(request, catalog, max_cycles=10**8).notices == []
    assert request.description
    assert request.references
    assert all(item.label and item.note for item in request.workload)
