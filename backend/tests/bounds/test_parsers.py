"""Each parser's work grows no faster than its input, however long and repetitive that is."""

import random
import re
import sys
import types
from contextlib import suppress
from functools import partial

import pytest
from fastapi import HTTPException, Request

from isebench.api.access import Access
from isebench.catalog.authoring.folder import from_texts
from isebench.catalog.catalog import default_catalog
from isebench.catalog.manifests.base import with_exact_keys
from isebench.catalog.manifests.user_toml import locate, read_toml
from isebench.catalog.requests.extensions import read_set
from isebench.catalog.requests.hex import parse_hex
from isebench.catalog.requests.isa import parse_isa
from isebench.catalog.requests.planning import plan
from isebench.catalog.requests.resolve import pick_algorithm
from isebench.figures.advice.workloads.files import parse_workload
from isebench.schema.errors import ManifestError, SpecError
from isebench.schema.matrix import Matrix
from isebench.schema.payload import parse_payload
from isebench.schema.values.numbers import read_number
from isebench.settings import Settings
from tools.depth import TEST_ALL
from tools.work import TooMuchWork, metered

# A parser that goes over the rest of its text from each place takes 1,000 steps a character at the
# first length. The second is the longest that a name may have.
LENGTHS = (2000, 990)
STEPS_A_CHARACTER = 60
MIXES = 300 if TEST_ALL else 12


def check_headers(text):
    access = Access(Settings(token="a" * 16))
    headers = [(name, text.encode()) for name in (b"host", b"cookie", b"authorization", b"origin")]
    request = Request({"type": "http", "method": "POST", "headers": headers})
    access.admits(request)
    access.check_origin(request)
    access.check_host(request)


def read_manifest(text):
    read_toml("a.toml", text.encode())
    locate("a.toml", text.encode(), "a", "b")


# Each parser, with how a text may start and what it may repeat.
PARSERS = {
    "payload": (parse_payload, ["1", "zigbee/"], [" ", "+", "1", ",000", "/", "tag=1", "k"]),
    "hex": (partial(parse_hex, field=""), [""], [" ", "0x", "ab", "\n", ":", "\\x61", '"', "b'"]),
    "array": (
        partial(parse_hex, field=""),
        ["{", "a[] = {"],
        [" ", "/*", "//\n", "0x1,", "[", "}"],
    ),
    "dump": (
        partial(parse_hex, field=""),
        ["0000  61 ", "0000: 61\n"],
        [" ", "61  ", "a", "-", "*\n", "0001\n", "|"],
    ),
    "extensions": (
        lambda text: read_set([text], default_catalog()),
        ["", "rv32"],
        [" ", "+", "_", "zknh+", "i", "1p", "_zkne1p0", "+rv32i"],
    ),
    "isa": (lambda text: parse_isa(text, ["zkne"], ""), ["rv32"], ["i", "_", "1", "p", "z", "_z1"]),
    "name": (
        lambda text: pick_algorithm(text, default_catalog()),
        [""],
        ["-", "sha", "\u0301", " "],
    ),
    "title": (lambda text: Matrix(algorithms=["a"], title=text[:200]), [""], [" ", "a", "\n"]),
    "headers": (check_headers, ['a="', ""], [":", "1", ":1", "\\", ";", "=", "[", "."]),
    "manifest": (
        read_manifest,
        ["a = ", "a", "a = '"],
        ['"', " ", "=", "[", ".a", "{a=", "1", "\\"],
    ),
    "path": (
        lambda text: from_texts({"algorithm.toml": "", f"{text}.c": ""}),
        ["", "a/"],
        ["a", "/", ".", "\\", "./", " ", "_"],
    ),
    "number": (read_number, ["", "-"], ["1", ",000", " 000", ".", ",", "e"]),
    "workload": (
        lambda text: parse_workload("", text.encode()).request(),
        ["", "algorithm,count\n", "algorithm\nsm3,", "[[workload]]\ncount='"],
        [" ", ",", ";", "\n", '"', "(", "a\n", "1", "[", "#\n"],
    ),
    "key": (lambda text: with_exact_keys({text: 1}, ["a"]), ["a"], [" ", "-", "a"]),
}


def texts(starts, pieces):
    rng = random.Random(0)
    units = [*pieces, *("".join(rng.choices(pieces, k=rng.randint(2, 4))) for _ in range(MIXES))]
    for unit in units:
        for length in LENGTHS:
            yield rng.choice(starts) + unit * (length // len(unit) - 4) + rng.choice(["x", "!", ""])


@pytest.mark.parametrize("name", PARSERS)
def test_work_is_linear_in_the_input(name, catalog):
    parse, starts, pieces = PARSERS[name]

    def attempt(text):
        with suppress(SpecError, ManifestError, HTTPException):
            parse(text)

    attempt("warms the caches")
    with metered("isebench.") as count:
        for text in texts(starts, pieces):
            budget = STEPS_A_CHARACTER * len(text)
            assert 0 < count(partial(attempt, text), 2 * budget) <= budget, text[:40]


@pytest.mark.parametrize(
    "source",
    [r"re.fullmatch(r'1\s*(b)?\s*\+', text)", "[c for i in range(len(text)) for c in text[i:]]"],
    ids=["pattern", "loop"],
)
def test_the_meter_notices_quadratic_work(source, monkeypatch):
    module = types.ModuleType("quadratic")
    module.re, module.text = re, "1" + " " * LENGTHS[1]
    monkeypatch.setitem(sys.modules, "quadratic", module)
    with metered("quadratic") as count, pytest.raises(TooMuchWork):
        count(lambda: eval(source, vars(module)), STEPS_A_CHARACTER * LENGTHS[1])


@pytest.mark.parametrize("axis", ["seeds", "payloads"])
def test_a_matrix_is_refused_for_no_more_work_than_the_largest_that_runs(catalog, axis):
    def attempt(count, styles):
        matrix = Matrix(
            algorithms=["sha-256"], implementations=styles, **{axis: list(range(count))}
        )
        return plan(matrix.model_copy(update={"cores": ["ibex", "cva6"]}), catalog)

    with metered("isebench.catalog.requests.cells") as count:
        accepted = count(lambda: attempt(1000, ["fast"]), 10**7)
        with pytest.raises(SpecError, match="the limit is 2,000 runs"):
            count(lambda: attempt(5000, ["compact", "fast"]), accepted)
