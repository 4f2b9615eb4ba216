"""Where a run's cycles went: by function and by instruction."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict, Field

from isebench.schema.result import CallNode, Result, Symbol

DISASSEMBLY = "disassembly.txt"
ADDRESS_COSTS = "cycles-by-address.json"
"""A list of [address, cycles, executions]."""
SOURCES = "sources.json"
SOURCE_LINES = "source-lines.json"
"""A `LineTable`. A run that was stored by the first release has none."""
INPUTS = "inputs.json"
WAVEFORM = "waveform.fst"

LineTable = Mapping[str, Sequence[tuple[str, int]]]
"""By address in hex, an instruction's file and line, and then each one that it was inlined into."""


class SourceLine(BaseModel):
    file: str = Field(description="As `sources.json` names it, unless it is a library's.")
    line: int


class Line(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    address: int
    encoding: str
    text: str
    cycles: int = Field(description="With any wait for the instruction to be fetched.")
    executions: int
    source: list[SourceLine] = Field(
        [],
        description="The line that it comes from, then each line that this was inlined into. "
        "Empty if the program has no line information.",
    )


class FunctionProfile(BaseModel):
    """One function, summed over every place that it is called from."""

    name: str
    calls: int
    self_cycles: int
    total_cycles: int
    counters: dict[str, int] = Field(description="Its own, without callees. Zeros are left out.")
    lines: list[Line]


class Profile(BaseModel):
    cycles: int
    call_tree: list[CallNode]
    functions: list[FunctionProfile] = Field(description="Most self cycles first.")
    symbols: list[Symbol]


def build_profile(result: Result, artifacts: Mapping[str, bytes]) -> Profile:
    costs = json.loads(artifacts[ADDRESS_COSTS])
    disassembly, table = artifacts[DISASSEMBLY].decode(), artifacts.get(SOURCE_LINES, b"{}")
    return profile_of(result.profile, result.symbols, disassembly, costs, json.loads(table))


def profile_of(
    tree: list[CallNode],
    symbols: list[Symbol],
    disassembly: str,
    costs: list[list[int]],
    table: LineTable | None = None,
) -> Profile:
    listing = listing_of(disassembly, costs, table)
    functions = []
    by_name: dict[str, list[CallNode]] = {}
    for node in tree:
        by_name.setdefault(node.function, []).append(node)
    for name, nodes in by_name.items():
        functions.append(
            FunctionProfile(
                name=name,
                calls=sum(node.calls for node in nodes),
                self_cycles=sum(node.self_cycles for node in nodes),
                total_cycles=sum(n.total_cycles for n in nodes if not _is_recursive(n, tree)),
                counters=sum((Counter(node.counters) for node in nodes), Counter()),
                lines=listing.get(name, []),
            )
        )
    functions.sort(key=lambda function: -function.self_cycles)
    return Profile(
        cycles=tree[0].total_cycles, call_tree=tree, functions=functions, symbols=symbols
    )


def _is_recursive(node: CallNode, tree: list[CallNode]) -> bool:
    """Its cycles are already in the total of an outer call of the same function."""
    ancestor = node
    while ancestor.parent is not None:
        ancestor = tree[ancestor.parent]
        if ancestor.function == node.function:
            return True
    return False


def listing_of(
    disassembly: str, costs: list[list[int]], table: LineTable | None = None
) -> dict[str, list[Line]]:
    by_address = {address: (cycles, executions) for address, cycles, executions in costs}
    listing: dict[str, list[Line]] = {}
    lines: list[Line] = []
    for row in disassembly.splitlines():
        if heading := re.fullmatch(r"[0-9a-f]+ <(.+)>:", row):
            lines = listing.setdefault(heading[1], [])
        elif found := re.fullmatch(r" *([0-9a-f]+):\t([0-9a-f]+) *\t(.*)", row):
            address = int(found[1], 16)
            cycles, executions = by_address.get(address, (0, 0))
            source = table.get(f"{address:x}", ()) if table else ()
            text = found[3].replace("\t", " ")
            lines.append(
                Line(
                    address=address,
                    encoding=found[2],
                    text=text,
                    cycles=cycles,
                    executions=executions,
                    source=[SourceLine(file=file, line=line) for file, line in source],
                )
            )
    return listing
