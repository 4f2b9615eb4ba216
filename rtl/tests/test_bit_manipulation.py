"""Zbb beside Zbkb: the unit that they share, and the names of the instructions that both have."""

import re

import pytest

from isebench.catalog.catalog import default_catalog
from isebench_worker.runner.errors import RunError

IBEX = default_catalog().on("ibex")
COMMON = "rori a5, a3, 7\nandn a5, a3, a4\nrev8 a5, a3\n.insn r 0x33, 4, 4, a5, a3, x0\nret"


@pytest.mark.parametrize(
    ("extensions", "unit", "last"),
    [(["zbb"], "zbb", "zext.h"), (["zbkb"], "zbkb", "pack"), (["zbb", "zbkb"], "zbb+zbkb", "pack")],
)
def test_a_common_instruction_is_counted_once_under_its_listed_name(
    execute, extensions, unit, last
):
    assert [each.id for each in IBEX.hardware.units(extensions)] == [unit]
    run = execute(COMMON, extensions=extensions)
    own = {name for each in extensions for name in IBEX.extensions[each].instructions}
    counted = {name: run.counters[name] for name in own if run.counters[name]}
    assert counted == dict.fromkeys(["rori", "andn", "rev8", last], 1)
    listing = run.firmware.files["disassembly.txt"].decode().partition("<subject>:")[2]
    assert re.findall(r"\t(\S+)\ta5,a3", listing)[:4] == ["rori", "andn", "rev8", last]


def test_zbb_has_no_pack_but_that_with_zero(execute):
    with pytest.raises(RunError, match="pack of Zbkb, which is not enabled"):
        execute(".insn r 0x33, 4, 4, a5, a3, a4\nret", extensions=["zbb"])


def test_a_trap_names_both_extensions_that_have_the_instruction(execute):
    with pytest.raises(RunError, match="rori of Zbb or rori of Zbkb, which is not enabled"):
        execute(COMMON, assemble_for=["zbb"])
