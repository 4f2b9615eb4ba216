"""A user's unit with a third operand, a pair or state: the templates, the check and refusals."""

import re

import pytest

from isebench.catalog.authoring.scaffolds import from_template
from isebench.catalog.authoring.trial import plan_trial
from isebench.catalog.listing import list_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.catalog.user_sources import with_sources
from isebench.figures.advice.question import pose
from isebench.schema.advice.request import AdviceRequest
from isebench.schema.errors import ManifestError, SpecError
from isebench.schema.playground import TrialRequest
from isebench.schema.spec import RunRequest
from isebench_worker.plugins.check import unit_checks
from isebench_worker.plugins.steps import check_sources
from isebench_worker.runner.errors import RunError
from worker.tests.playground.test_simple_unit import ALGORITHM, HASH

SIMPLE = """\
id = "xmix"

[instructions.third]
encoding = "rrrrr ii ttttt sssss 000 ddddd 1111011"
result = "rs1 + (rs2 << imm) - rs3"

[instructions.old]
encoding = "0000000 ttttt sssss 001 ddddd 1111011"
reads_destination = true
result = "rd ^ rs1 & rs2"

[instructions.both]
encoding = "rrrrr 00 ttttt sssss 010 ddddd 1111011"
pair = true
result = "{rs1 ^ rs3, rs2 + rs3}"

[instructions.sum]
encoding = "000000i ttttt sssss 011 ddddd 1111011"
pair = true
reads_destination = true
result = "rd + {rs1, rs2} + 64'(imm)"
"""
MODEL = """\
def third(a, b, c, n): return (a + (b << n) - c) % 2**32
def old(a, b, rd, n): return rd ^ a & b
def both(a, b, c, n): return (a ^ c) << 32 | (b + c) % 2**32
def sum(a, b, rd, n): return (rd + (a << 32 | b) + n) % 2**64
"""
IN_ASSEMBLY = """\
#include "assembly.h"
#include "xmix.h"
function again
    third a2, a0, a1, a0, 3
    old a0, a2, a1
    both a2, a0, a1, a2
    sum a2, a1, a0, 1
    xor a0, a2, a3
    ret
end_function again
"""


def simple(manifest=SIMPLE, assembly=IN_ASSEMBLY):
    exec(MODEL, m := {})
    pair = m["sum"](m["third"](1, 2, 3, 1), 2**32 - 1, m["both"](4, 5, m["old"](6, 7, 8, 0), 0), 1)
    a0, a1 = pair >> 32, 9
    a2 = m["third"](a0, a1, a0, 3)
    a0 = m["old"](a2, a1, a0, 0)
    pair = m["sum"](a1, a0, m["both"](a0, a1, a2, 0), 1)
    x = pair >> 32 ^ pair % 2**32
    in_c = "again(sum(both(4, 5, old(8, 6, 7)), third(1, 2, 3, 1), -1, 1) >> 32, 9)"
    texts = {
        "extension.toml": manifest,
        "algorithm.toml": ALGORITHM,
        "model.py": MODEL,
        "oracle.py": "from isebench_worker.oracles import Oracle\nORACLE = Oracle('a constant', "
        f"{{'hash': lambda *_: {{'digest': {x.to_bytes(4, 'little')!r}}}}})",
        "plain.c": HASH % ("", f"{x}u"),
        "mix.c": HASH % ('#include "xmix.h"\nuint32_t again(uint32_t, uint32_t);', in_c),
        "again.S": assembly,
    }
    return {path: text.encode() for path, text in texts.items()}


def template(kind, catalog, *changes):
    """Each change is a file, a text of it, and another."""
    _, files = from_template(kind, "xmine", catalog)
    for path, old, new in changes:
        assert old.encode() in files[path]
        files[path] = files[path].replace(old.encode(), new.encode())
    return files


def findings(bench, files, core="ibex"):
    """Of the unit's checks, in the sandbox, up to the first fault."""
    theirs, found = bench.with_sources(files), {}
    for group in unit_checks(theirs.catalog.plugins[-1], theirs, [core]):
        for name, check in group:
            try:
                found[name] = check()
            except RunError as error:
                return {"fault": theirs.catalog.as_typed(str(error))}
    return found


def run(bench, files, **request):
    theirs = bench.with_sources(files)
    return theirs.run(resolve(RunRequest(without_area=True, **request), theirs.catalog))


@pytest.mark.parametrize(("kind", "mnemonic"), [("wide", "xmine.axr"), ("stateful", "xmine.xr")])
def test_a_template_passes_its_check_and_the_timing_check(bench, kind, mnemonic):
    files = template(kind, bench.catalog)
    found = findings(bench, files)
    assert found[f"{mnemonic}: model"].startswith("equal in")
    if kind == "stateful":
        assert found["xmine.put: model"].startswith("it has no destination")
        assert found["xmine on Ibex: sequences"].startswith("equal in 3 random sequences")
    result = run(bench, files, algorithm="chacha20", extensions="xmine", timing_check=True).result
    assert (result.counters[mnemonic], result.timing_check.differing) == (2 * 20 * 16, [])


UNIT, TOML = "ise_xmine.sv", "extension.toml"
KEEP = "if (is_add | is_put) kept_q <= sum;"


def test_a_plugin_that_declares_no_state_passes_with_it_in_its_module(bench):
    """As one of the first release has it."""
    files = template(
        "stateful",
        bench.catalog,
        (TOML, "state_bits = 32", ""),
        (TOML, 'cleared_by = ["xmine.put"]', ""),
    )
    assert findings(bench, files)["xmine on Ibex: sequences"].startswith("equal")


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        # Only a wait of eight cycles shows this one, and no single instruction does.
        ("stateful",
         (UNIT, f"always_ff @(posedge clk_i) {KEEP}",
          "logic [2:0] idle_q; always_ff @(posedge clk_i) begin idle_q <= en_i ? 0 : idle_q + 1;"
          f"if (idle_q == 7) kept_q <= 0; {KEEP} end"),
         r"ise_xmine.sv:31: For xmine.xr with rs1 = .* model.py:18 gives .* after cleared_by, and"),
        ("stateful", ("model.py", 'state["kept"] = rs1\n', "pass\n"),
         r"For xmine.xr with .* follows .*xmine.put"),
        ("stateful", (TOML, "00000 1111011", "00001 1111011"),
         r"extension.toml:17: .*00000 for an instruction without a destination"),
        ("wide", ("model.py", "rs3: int, ", ""), r"model.py:7: .*takes 3 positional arguments"),
        ("wide", (TOML, "rrrrr ii", "00000 ii"), r"has the port rs3_i, but .* a third source"),
    ],
    ids=["forgets", "model", "destination", "arguments", "port"],
)  # fmt: skip
def test_a_fault_is_found_and_placed(bench, kind, change, fault):
    assert re.search(fault, findings(bench, template(kind, bench.catalog, change))["fault"])


def test_a_simple_unit_has_every_form_in_c_and_assembly(bench):
    found = findings(bench, simple())
    assert found["sum: latency"] == "3 cycles, of which the port takes 2"
    outcome = run(bench, simple(), algorithm="mix", extensions="xmix")
    assert outcome.result, outcome.error
    assert "\tthird\ta2,a0,a1,a0,3\n" in outcome.artifacts["disassembly.txt"].decode()

    odd = simple(assembly=IN_ASSEMBLY.replace("both a2", "both a3"))
    error = run(bench, odd, algorithm="mix", extensions="xmix").error
    assert "both of xmix, which needs an even register for its pair, not x13" in error


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('reads_destination = true\nresult = "rd ^', 'result = "rd ^', ":7: .*needs reads_dest"),
        (
            'result = "rs1 + (',
            'reads_destination = true\nresult = "rs1 + (',
            ":3: .*either a third",
        ),
        ("pair = true\nresult", "pair = true\ncycles = 1\nresult", ":15: .*the port 1 more"),
        ("rrrrr ii", "ii rrrrr", ":4: .*r must be bits 31 to 27"),
    ],
)
def test_a_fault_of_a_simple_unit_is_at_its_line(catalog, old, new, fault):
    with pytest.raises(ManifestError, match=f"^extension.toml{fault}"):
        with_sources(catalog, simple(SIMPLE.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("state_bits = 32", "", "cleared_by needs state_bits"),
        ("state_bits = 32", "state_bits = 32\nstateful = false", "state_bits needs registers"),
        ('["xmine.put"]', '["xmine.get"]', "cleared_by names xmine.get"),
        ('00000 1111011", cycles = 1', '00000 1111011", cycles = 2, pair = true', "pair needs a"),
        ("cycles = 1", "cycles = 1, pair = true", "cycles is at least 2"),
    ],
)
def test_a_manifest_that_contradicts_itself_is_refused(catalog, old, new, fault):
    with pytest.raises(ManifestError, match=fault):
        with_sources(catalog, template("stateful", catalog, (TOML, old, new)))


def test_a_core_whose_port_cannot_take_a_unit_says_why_everywhere(bench):
    why = "cannot run on PicoRV32, because {} has a third source. Its coprocessor interface, PCPI"
    catalog, built_in = bench.catalog, why.format("sha3.xor3")
    with pytest.raises(SpecError, match=f"{built_in}.* It runs on .*Ibex"):
        resolve(RunRequest(algorithm="sha3-256", extensions="xsha3", core="picorv32"), catalog)
    listed = {each.id: each for each in list_catalog(catalog, [], bench.settings).extensions}
    assert built_in in listed["xsha3"].refusals["picorv32"]
    assert ("picorv32" in listed["xsha3"].cores, listed["xkeccak"].refusals) == (False, {})
    for algorithm, count in (("sha3-256", 1), ("sha-256", 0)):
        asked = AdviceRequest(workload=[{"algorithm": algorithm}], platforms=[{"core": "picorv32"}])
        assert sum(built_in in each for each in pose(asked, catalog).notices) == count

    theirs, own = bench.with_sources(template("wide", catalog)), why.format("xmine.axr")
    (failed,) = (step for step in check_sources(theirs, "picorv32") if not step.ok)
    assert (own in failed.text, failed.diagnostics[0].line) == (True, 15)
    assert own in plan_trial(TrialRequest(core="picorv32"), theirs.catalog, 10**8).notices[0]


def test_what_each_core_refuses(catalog):
    def refusing(files, name):
        return {
            p.platform.core.id for p in with_sources(catalog, files).platforms if name in p.refusals
        }

    assert refusing(simple(), "xmix") == {"picorv32", "cv32e40x"}
    assert refusing(template("stateful", catalog), "xmine") == set()
    wider = template("stateful", catalog, (TOML, "ratified", "xlen = 64\nratified"))
    assert refusing(wider, "xmine") == {"cva6"}
