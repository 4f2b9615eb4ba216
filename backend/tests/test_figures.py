"""The rules that the table, the CSV and the dashboard share."""

import csv
import io

import pytest

from isebench.cli.numbers import figure, times
from isebench.figures.baselines import Choice, choose
from isebench.figures.table import COLUMNS, file_name, to_csv
from isebench.schema.errors import SpecError
from isebench.schema.spec import RunSpec
from isebench.schema.values.numbers import read_number
from tools import fixtures


def test_the_dashboards_fixtures_are_current():
    assert fixtures.FILE.read_text() == fixtures.render(), "Run `python -m tools.fixtures`."


def test_a_baseline_is_named_as_a_link_or_a_person_would():
    specs = [
        RunSpec.model_construct(extensions=extensions, implementation="fast")
        for extensions in ([], ["zbkb", "zkne"], ["xaesv1-small"])
    ]
    for text in ("zbkb_zkne", "Zkne+Zbkb", "zbkb zkne"):
        assert choose(specs, text, "Fast") == Choice(("zbkb", "zkne"), "fast")
    assert choose(specs, "XAesV1-small", None) == Choice(("xaesv1-small",))
    assert choose(specs, "none", "") == choose(specs, "Software", None) == Choice()
    with pytest.raises(SpecError, match=r"'zkne'. Choose from: none, zbkb\+zkne, xaesv1-small"):
        choose(specs, "zkne", None)
    with pytest.raises(SpecError, match="'compact' is not a style of this comparison"):
        choose(specs, None, "compact")


def test_new_csv_columns_go_last():
    (head,) = csv.reader(io.StringIO(to_csv([])))
    added = ["accepted", "median_cycles", "fewest_cycles", "most_cycles", "median_speedup"]
    earlier = [*COLUMNS, *added, "payload_with_options"]
    assert head[: len(earlier) + 1] == [*earlier, "memory_system"]


def test_numbers_as_typed_and_as_printed():
    typed = ("2,400", "2 400", "0,125", "2,4", "1.234,5", "nan", "1,00,0")
    assert [read_number(text) for text in typed] == [2400, 2400, 0.125, 2.4, 1234.5, None, None]
    assert [figure(0.000414, 2), figure(1234.56, 1), times(0.004)] == [
        "0.000414",
        "1,234.6",
        "0.004x",
    ]


def test_a_file_is_named_after_its_title():
    assert [file_name(t, "csv") for t in ('Größe "≤" 2/3', "..")] == [
        "größe-2-3.csv",
        "isebench.csv",
    ]
