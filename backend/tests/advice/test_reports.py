"""The exports, and the command that writes them."""

import json
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from isebench.figures.advice.report import render
from tools import servers
from tools.depth import TEST_ALL

TEXT = r"<script>alert(1)</script> | *a* _b_ `c` [d](e) 100% $5 #1 & ~ ^ {x} \input -- é ł 日本"
ITEM = {"algorithm": "sha-256", "count": 3, "label": TEXT, "note": f"- {TEXT}"}


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.addresses = [], [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += (value for name, value in attributes if name in ("href", "src"))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(scope="module")
def answer(ask):
    return ask(ITEM, title=TEXT, description=f"1. {TEXT}", extensions="zknh", budget_ge=1500)


def said_by(answer):
    return {answer.title, answer.sentence, answer.request.description, *answer.assumptions}


def test_html_is_one_file_with_charts_in_which_text_stays_text(answer):
    page = Page(render(answer, "html"))
    assert (page.tags.count("svg"), page.addresses) == (2, [])
    assert not {"script", "link", "img"} & set(page.tags)
    assert said_by(answer) <= set(page.texts)
    assert {f"{run.cycles:,}" for run in answer.runs} <= set(page.texts)


def test_markdown_renders_to_the_same_words(answer):
    page = Page(MarkdownIt("commonmark").enable("table").render(render(answer, "markdown")))
    assert said_by(answer) | {f"{TEXT}: - {TEXT}"} <= set(page.texts)
    assert not {"script", "a", "em", "code", "ol"} & set(page.tags)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex_compiles_with_any_text(answer, tmp_path):
    letters = "".join(map(chr, [*range(0xA1, 0x180), *range(0x2010, 0x2040), 0x20AC, 0x2122]))
    varied = answer.model_copy(update={"assumptions": [" ".join(letters), "[a] *b"]})
    (tmp_path / "a.tex").write_text(render(varied, "latex", "http://127.0.0.1:1/a%20b_c"), "utf-8")
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]


def test_a_report_without_a_chip_says_so(ask):
    for limit in ({"max_flash_bytes": 1}, {"budget_ge": -1}):
        answer = ask(ITEM, extensions="zknh", **limit)
        for format in ("html", "markdown", "latex", "json"):
            assert "Nothing fits" in render(answer, format)


def figures(document):
    """Without the ids, which differ from one asking to the next."""
    chips = [chip | {"runs": len(chip["runs"])} for chip in document["candidates"]]
    return chips, *(document[name] for name in ("sentence", "assumptions", "remarks", "status"))


def test_the_command_gives_the_same_answer_and_writes_reports(cli, ask, tmp_path):
    (file := tmp_path / "day.csv").write_text("Algorithm;Count\nSHA-256;3\n")
    flags = ("--ise", "zknh", "--budget", "1,500", "--report", tmp_path / "a.md")
    done = cli("advise", file, *flags, "--json")
    assert done.returncode == 0, done.stderr
    expected = ask({"algorithm": "sha-256", "count": 3}, extensions="zknh", budget_ge=1500)
    assert figures(json.loads(done.stdout)) == figures(expected.model_dump(mode="json"))
    assert expected.sentence in (tmp_path / "a.md").read_text()


def test_the_command_names_the_line_of_a_fault(cli):
    done = cli("advise", "-", stdin="algorithm,style\nsm3,fast\nsm3,quick\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert "standard input, line 3: 'quick' is not a style" in done.stderr


@pytest.mark.skipif(not TEST_ALL, reason="it starts a whole server")
def test_a_server_gives_what_this_machine_does(cli, tmp_path):
    (file := tmp_path / "day.csv").write_text("algorithm,count\nsha-256,3\nsm3,1\n")
    asked = ("advise", file, "--ise", "zknh+zksh", "--memory", "flash", "--memory", "cached-flash")
    with servers.stack(tmp_path / "data") as stack:
        there = cli(*asked, "--budget", "2000", "--json", "--server", stack.url)
        shown = cli(*asked, "--budget", "2000", "--server", stack.url)
        file.with_name("bad.csv").write_text("algorithm\nsm5\n")
        refused = cli("advise", file.with_name("bad.csv"), "--server", stack.url)
    answer = json.loads(there.stdout)
    assert f"{stack.url}/a/{answer['id']}" in there.stderr
    assert answer["sentence"] in shown.stdout
    assert (refused.returncode, "bad.csv, line 2: 'sm5'" in refused.stderr) == (2, True)
    assert figures(answer) == figures(json.loads(cli(*asked, "--budget", "2000", "--json").stdout))
