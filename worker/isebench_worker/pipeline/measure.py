"""Turns the harness's report and the ELF file into named figures."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from isebench.catalog.catalog import PlatformCatalog
from isebench.catalog.manifests.core import Core
from isebench.schema.memory import COUNTERS, MemorySystem
from isebench.schema.result import Accesses, CallNode, Memory, Symbol
from isebench_worker.build.elf import Image
from isebench_worker.pipeline.simulate import Node, Report
from isebench_worker.runner.errors import RunError

T = TypeVar("T")


def call_tree(report: Report, image: Image, core: Core, catalog: PlatformCatalog) -> list[CallNode]:
    """The measured function first, and every node after its parent."""
    enabled = {
        name for unit in report.units for name in catalog.hardware.every_unit[unit].extensions
    }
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
    tree: Sequence[CallNode],
    core: Core,
    catalog: PlatformCatalog,
    enabled: Collection[str],
    memory: MemorySystem | None = None,
) -> dict[str, int]:
    """The core's events, the memory's, then how often each enabled instruction ran."""
    mnemonics = [name for unit in enabled for name in catalog.extensions[unit].instructions]
    names = (*core.counters, *(memory.counters if memory else ()), *mnemonics)
    return {name: tree[0].total_counters.get(name, 0) for name in names}


def unused_extensions(
    counters: Mapping[str, int], catalog: PlatformCatalog, enabled: Sequence[str]
) -> list[str]:
    instructions = {name: catalog.extensions[name].instructions for name in enabled}
    return [name for name, each in instructions.items() if not any(counters[m] for m in each)]


def shares(tree: Sequence[CallNode], patterns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """A function's cycles go to the innermost function on its path that a share names."""
    if not patterns:
        return {}
    cycles = dict.fromkeys((*patterns, "other"), 0)
    for node, share in zip(tree, classify(tree, patterns), strict=True):
        cycles[share or "other"] += node.self_cycles
    return cycles


def tallies(tree: Sequence[CallNode], patterns: Mapping[str, str]) -> dict[str, int]:
    """How often each pattern's functions were called. One that never was is left out."""
    counts: Counter[str] = Counter()
    for node in tree:
        name = source_name(node.function)
        counts.update({key: node.calls for key, p in patterns.items() if fnmatchcase(name, p)})
    return dict(counts)


def source_name(function: str) -> str:
    """GCC names a specialised copy of `f` such as `f.constprop.0`."""
    return function.partition(".")[0]


def matches(function: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(source_name(function), pattern) for pattern in patterns)


def classify(tree: Sequence[CallNode], patterns: Mapping[str, Sequence[str]]) -> list[str | None]:
    """For each node, the first key with a pattern for its function, or else its caller's key."""
    keys: list[str | None] = []
    for node in tree:
        own = (key for key, each in patterns.items() if matches(node.function, each))
        keys.append(next(own, None if node.parent is None else keys[node.parent]))
    return keys


def activity(
    report: Report, core: Core, catalog: PlatformCatalog, enabled: Collection[str]
) -> dict[str, int]:
    """The toggles on the core's buses, then those at each enabled unit."""
    counts = _named(bus_toggle_names(core), report.bus_toggles, "buses")
    for unit, toggles in _named(report.units, report.unit_toggles, "units", any).items():
        if set(catalog.hardware.every_unit[unit].extensions) <= set(enabled):
            counts.update(zip(unit_toggle_names(unit), toggles, strict=True))
    return counts


def accesses(report: Report, core: Core) -> Accesses | None:
    """None for a core whose own caches stand between it and the harness's memory."""
    return report.accesses if core.xlen == 32 else None


def bus_toggle_names(core: Core) -> list[str]:
    return [f"toggles.{bus}" for bus in core.buses]


def unit_toggle_names(unit: str) -> list[str]:
    """In the order of rtl/sim/activity.h."""
    signals = ("busy", "function", "rs1", "rs2", "result", "cycles")
    return [f"toggles.{unit}.{signal}" for signal in signals]


def footprint(report: Report, image: Image, memory: MemorySystem | None = None) -> Memory:
    """`image` is the operation linked alone."""
    sections = (".text", ".rodata", ".data", ".bss")
    code, constants, data, zeroed = (image.section_sizes.get(name, 0) for name in sections)
    copied = constants if memory and memory.tables == "ram" else 0
    return Memory(
        code_bytes=code,
        static_bytes=constants + data + zeroed,
        stack_bytes=report.stack_bytes,
        flash_bytes=code + constants + data,
        ram_bytes=copied + data + zeroed + report.stack_bytes,
    )


def symbol_sizes(image: Image) -> list[Symbol]:
    """Largest first. Of several names for one thing, only the first is listed."""
    distinct = {symbol.address: symbol for symbol in reversed(image.symbols) if symbol.size}
    return [
        Symbol(name=s.name, kind="code" if s.is_function else "static", bytes=s.size)
        for s in sorted(distinct.values(), key=lambda symbol: (-symbol.size, symbol.name))
    ]


def _count(
    node: Node, core: Core, catalog: PlatformCatalog, enabled: Collection[str]
) -> Counter[str]:
    counts = Counter(_named(list(core.counters), node.events, "counters"))
    counts.update(dict(zip(COUNTERS, node.flash, strict=False)))
    for word, count in sorted(node.extension_words.items()):
        if (found := catalog.decoder.decode(word, enabled)) is None:
            raise RunError(f"A unit executed {word:#010x}, which no manifest lists. It must trap.")
        extension, mnemonic = found
        # The port traps the others, but cannot tell a custom instruction's rs2 from an immediate.
        rs2 = (word & extension.instructions[mnemonic].bits("t")) >> 20
        if rs2 >= 16 and "32-registers" not in core.features:
            raise RunError(f"{mnemonic} ({word:#010x}) reads x{rs2}, which {core.name} lacks.")
        counts[mnemonic] += count
    return +counts


def _named(
    names: Sequence[str], slots: Sequence[T], what: str, is_used: Callable[[T], bool] = bool
) -> dict[str, T]:
    """The harness has a fixed number of slots. Those past the names must be unused."""
    if len(slots) < len(names) or any(map(is_used, slots[len(names) :])):
        raise RunError(f"The simulator counted other {what} than the manifests name.")
    return dict(zip(names, slots[: len(names)], strict=True))
