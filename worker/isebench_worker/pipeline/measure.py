"""Turns the harness's report and the ELF file into named figures."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase

from isebench.domain.catalog import Catalog
from isebench.domain.manifests import Core
from isebench.domain.result import CallNode, Memory, Symbol
from isebench_worker.pipeline.elf import Image
from isebench_worker.pipeline.errors import RunError
from isebench_worker.pipeline.simulate import Node, Report


def call_tree(report: Report, image: Image, core: Core, catalog: Catalog) -> list[CallNode]:
    """The measured function first, and every node after its parent."""
    enabled = {name for unit in report.units for name in catalog.every_unit[unit].extensions}
    own = [_count(node, core, catalog, enabled) for node in report.nodes]
    totals = [counts.copy() for counts in own]
    for index in reversed(range(1, len(totals))):
        totals[report.nodes[index].parent] += totals[index]
    return [
        CallNode(
            function=image.function_name(node.address),
            parent=None if node.parent < 0 else node.parent,
            calls=node.calls,
            self_cycles=counts["cycles"],
            total_cycles=total["cycles"],
            counters=counts,
            total_counters=total,
        )
        for node, counts, total in zip(report.nodes, own, totals, strict=True)
    ]


def all_counters(
    tree: Sequence[CallNode], core: Core, catalog: Catalog, enabled: Collection[str]
) -> dict[str, int]:
    """The core's events, then how often each instruction of the enabled extensions ran."""
    mnemonics = [name for unit in enabled for name in catalog.extensions[unit].instructions]
    return {name: tree[0].total_counters.get(name, 0) for name in (*core.counters, *mnemonics)}


def shares(tree: Sequence[CallNode], patterns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """A function's cycles go to the innermost function on its path that a share names."""
    if not patterns:
        return {}
    cycles = dict.fromkeys((*patterns, "other"), 0)
    for node, share in zip(tree, classify(tree, patterns), strict=True):
        cycles[share or "other"] += node.self_cycles
    return cycles


def classify(tree: Sequence[CallNode], patterns: Mapping[str, Sequence[str]]) -> list[str | None]:
    """For each node, the first key with a pattern for its function, or else its caller's key."""
    keys: list[str | None] = []
    for node in tree:
        # GCC names a specialised copy of `f` such as `f.constprop.0`.
        name = node.function.partition(".")[0]
        own = (key for key, each in patterns.items() if any(fnmatchcase(name, p) for p in each))
        keys.append(next(own, None if node.parent is None else keys[node.parent]))
    return keys


def activity(
    report: Report, core: Core, catalog: Catalog, enabled: Collection[str]
) -> dict[str, int]:
    """The toggles on the core's buses, then those at each enabled unit."""
    counts = dict(zip(bus_toggle_names(core), report.bus_toggles, strict=False))
    for unit, toggles in zip(report.units, report.unit_toggles, strict=False):
        if set(catalog.every_unit[unit].extensions) <= set(enabled):
            counts.update(zip(unit_toggle_names(unit), toggles, strict=True))
    return counts


def bus_toggle_names(core: Core) -> list[str]:
    return [f"toggles.{bus}" for bus in core.buses]


def unit_toggle_names(unit: str) -> list[str]:
    """In the order of rtl/sim/activity.h."""
    return [f"toggles.{unit}.{signal}" for signal in ("busy", "function", "rs1", "rs2", "result")]


def footprint(report: Report, image: Image) -> Memory:
    """`image` is the operation linked alone."""
    sizes = image.section_sizes
    return Memory(
        code_bytes=sizes.get(".text", 0),
        static_bytes=sum(sizes.get(name, 0) for name in (".rodata", ".data", ".bss")),
        stack_bytes=report.stack_bytes,
    )


def symbol_sizes(image: Image) -> list[Symbol]:
    """Largest first. Of several names for one thing, only the first is listed."""
    distinct = {symbol.address: symbol for symbol in reversed(image.symbols) if symbol.size}
    return [
        Symbol(name=s.name, kind="code" if s.is_function else "static", bytes=s.size)
        for s in sorted(distinct.values(), key=lambda symbol: (-symbol.size, symbol.name))
    ]


def _count(node: Node, core: Core, catalog: Catalog, enabled: Collection[str]) -> Counter[str]:
    counts = Counter(dict(zip(core.counters, node.events, strict=False)))
    for word, count in sorted(node.extension_words.items()):
        if (found := catalog.decode(word, enabled)) is None:
            raise RunError(f"A unit executed {word:#010x}, which no manifest lists. It must trap.")
        counts[found[1]] += count
    return +counts
