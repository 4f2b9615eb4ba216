"""What makes synthesis start again, and what does not."""

import random

import pytest

from isebench.catalog.catalog import load_catalog
from isebench.figures import area, energy_model
from isebench.figures.calibration import activity_digest, counts_the_same, digests, is_current
from isebench.figures.rtl_tokens import token_digest
from isebench.figures.speed import shipped_speed, still_true
from isebench_worker.synthesis.parts import join
from isebench_worker.synthesis.yosys import core_design, parts_of, run_once, unit_design

UNIT = "rtl/extensions/zksh/ise_zksh.sv"


def relaid(text, seed=0):
    """With comments, other indentation and Windows line ends."""
    rng, lines = random.Random(seed), []
    for line in text.split(b"\n"):
        is_continued = line.endswith(b"\\") or (lines and lines[-1].endswith(b"\\"))
        extra = rng.choice([b"", b"\r", b" // a note", b"\n/* two\nlines */", b"\n\n"])
        lines.append(line if is_continued else b"\t" + line.strip() + extra)
    return b"\n".join(lines)


def edited(catalog, change, *paths):
    return load_catalog({**catalog.sources, **{p: change(catalog.sources[p]) for p in paths}})


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("a=b?c:~d;", "a = b ? c : ~ d ; // e", True),
        ("a/* b */c", "a c", True),
        ("32'hff", "32 'hff", True),
        ("`define A 1 \\\n + 2\nb", "`define  A 1 + 2 // c\n\nb", True),
        ("a c", "ac", False),
        ("a && b", "a & &b", False),
        ("a <<< b", "a << < b", False),
        ('"a // b"', '"a // c"', False),
        ('"a b"', '"a  b"', False),
        ("`define A(x) x", "`define A (x) x", False),
        ("`define A 1\nb", "`define A 1 b\n", False),
        ("// synthesis translate_off\na", "a", False),
        ("\\a//b c", "\\a//d c", False),
        ("`__LINE__", "\n`__LINE__", False),
    ],
)
def test_only_comments_and_layout_are_left_out_of_a_digest(one, other, same):
    assert (token_digest(one.encode()) == token_digest(other.encode())) == same


def test_comments_and_layout_in_every_file_leave_the_shipped_data_fresh(catalog):
    paths = [path for path in catalog.sources if path.endswith((".sv", ".svh"))]
    changed = edited(catalog, relaid, *paths)
    assert changed.sources[UNIT] != catalog.sources[UNIT]
    for core in catalog.cores:
        assert area.is_fresh(area.shipped_area(core), changed)
        assert still_true(shipped_speed(core), changed) == shipped_speed(core)
    assert energy_model.is_fresh(energy_model.shipped_model(), changed)


def test_the_digests_that_the_release_wrote_still_hold_for_the_same_bytes(catalog):
    core, changed = catalog.cores["ibex"], edited(catalog, relaid, UNIT)
    of_bytes = digests(catalog, core, ["zksh"], bytes)
    assert of_bytes != digests(catalog, core, ["zksh"])
    assert is_current(catalog, core, ["zksh"], *of_bytes)
    assert not is_current(changed, core, ["zksh"], *of_bytes)
    assert counts_the_same(catalog, core, activity_digest(catalog, core, bytes))


def test_a_part_is_keyed_on_what_it_elaborates_to(bench):
    def parts(catalog, *extensions):
        design = core_design(catalog, catalog.cores["ibex"], extensions)
        return {part.module: part.rtlil for part in parts_of(design, bench.settings.cache_dir)}

    usual, other = parts(bench.catalog, "zksh"), parts(bench.catalog, "zkne")
    commented = edited(bench.catalog, relaid, UNIT, "rtl/cores/ibex/ibex_chip_top.sv")
    assert parts(commented, "zksh") == usual
    assert len(usual) == 6
    assert [name for name in usual if usual[name] != other[name]] == ["ibex_chip_top"]


def test_a_comment_in_a_unit_starts_no_synthesis(bench):
    def entry(catalog):
        view = catalog.on("ibex")
        design = unit_design(view, view.hardware.every_unit["zksh"])
        return run_once(design, ["synth", "tee -o out/stat.txt stat"], bench.settings.cache_dir, {})

    def inverted(text):
        return text.replace(b" ^ ", b" ^ ~", 1)

    usual = entry(bench.catalog)
    assert entry(edited(bench.catalog, relaid, UNIT)) == usual
    assert entry(edited(bench.catalog, inverted, UNIT)) != usual


def test_parts_are_joined_through_their_ports_with_their_own_nets_apart():
    inner = ".model n\n.inputs a\n.outputs y z\n.gate INV A=a Y=t\n.conn t y\n.conn $true z\n"
    outer = ".inputs i\n.outputs o\n.subckt n a=i y=t\n.subckt n a=t y=o z=u\n"
    assert join({"top": outer, "n": inner}, "top").splitlines()[2:] == [
        *(".conn i 1/a", ".conn 1/y t", ".gate INV A=1/a Y=1/t", ".conn 1/t 1/y"),
        ".conn $true 1/z",
        *(".conn t 2/a", ".conn 2/y o", ".conn 2/z u", ".gate INV A=2/a Y=2/t", ".conn 2/t 2/y"),
        ".conn $true 2/z",
    ]
