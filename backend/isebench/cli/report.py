"""A result for people to read, beside its software baseline."""

from collections.abc import Callable, Mapping
from pathlib import PurePath

from rich import box
from rich.table import Column, Table

from isebench.catalog.catalog import Catalog
from isebench.cli.console import print_table, results
from isebench.cli.numbers import figure, times
from isebench.figures.pricing.notes import battery_note, days, uncertainty_notes
from isebench.figures.profile import Profile
from isebench.schema.result import Result, Silicon, TimingCheck
from isebench.schema.spec import RunSpec

_ROWS: dict[str, Callable[[Result], float | None]] = {
    "Cycles": lambda r: r.cycles,
    "Cycles, cold": lambda r: r.cold_cycles,
    "Instructions": lambda r: r.instructions,
    "Loads": lambda r: r.counters["loads"],
    "Stores": lambda r: r.counters["stores"],
    "Fetch accesses": lambda r: _accesses(r, "fetches"),
    "Data accesses": lambda r: _accesses(r, "loads", "stores"),
    "Flash reads, lines": lambda r: r.counters.get("flash_reads"),
    "Fetch stall cycles": lambda r: r.counters.get("fetch_stall_cycles"),
    "Load stall cycles": lambda r: r.counters.get("load_stall_cycles"),
    "Cache hits": lambda r: r.counters.get("cache_hits"),
    "Cache misses": lambda r: r.counters.get("cache_misses"),
    "Code, bytes": lambda r: r.memory.code_bytes,
    "Static data, bytes": lambda r: r.memory.static_bytes,
    "Stack, bytes": lambda r: r.memory.stack_bytes,
    "In flash, bytes": lambda r: r.memory.flash_bytes if r.memory_system else None,
    "In RAM, bytes": lambda r: r.memory.ram_bytes if r.memory_system else None,
    "Core energy, pJ": lambda r: r.energy.core_pj,
    "Fetch energy, pJ": lambda r: r.energy.fetch_pj,
    "Data energy, pJ": lambda r: r.energy.data_pj,
    "Leakage, pJ": lambda r: r.energy.leakage_pj,
    "Total energy, pJ": lambda r: r.energy.total_pj,
    "Its uncertainty, ± pJ": lambda r: r.energy.uncertainty_pj,
    "Added area, GE": lambda r: r.area.added_ge,
    "Added area, um2": lambda r: r.silicon.added_um2 if r.silicon else None,
    "SRAM, um2": lambda r: r.silicon.sram_um2 if r.silicon else None,
    "Flash, assumed um2": lambda r: (r.silicon.flash_um2 or None) if r.silicon else None,
    "Total silicon, um2": lambda r: r.silicon.total_um2 if r.silicon else None,
    "Time at the highest clock, ns": lambda r: (
        _ns(r.silicon.shortest_time_us) if r.silicon else None
    ),
}
# A run without one of these is told so, and any other row that it lacks is left out.
_ALWAYS_SHOWN = ("Core energy, pJ", "Total energy, pJ", "Added area, GE")
_PROFILED = {
    "Loads": "loads",
    "Stores": "stores",
    "Flash reads": "flash_reads",
    "Fetch stalls": "fetch_stall_cycles",
    "Load stalls": "load_stall_cycles",
    "Cache hits": "cache_hits",
    "Cache misses": "cache_misses",
}
MODELLED_MEMORY = (
    "The flash and its cache are a timing model around the core's RTL, and no particular chip's."
)
_LONGEST_OUTPUT = 64
_HOT_INSTRUCTIONS = 10


def _accesses(result: Result, *kinds: str) -> int | None:
    """Only where they are what is priced."""
    if result.accesses is None or not result.energy.process:
        return None
    return sum(getattr(result.accesses, kind) for kind in kinds)


def print_run(spec: RunSpec, result: Result, baseline: Result | None, catalog: Catalog) -> None:
    platform = spec.platform_name(catalog.cores[spec.core].name)
    settings = f"{spec.implementation}, -{spec.optimization}, {platform}"
    results.print(f"{spec.describe(catalog)} ({settings})", style="bold")

    headings = [catalog.set_name(spec.extensions)]
    if baseline:
        headings += [f"Baseline ({baseline.variant})", "Baseline / this"]
    table = _table("", *headings)
    for label, read in _ROWS.items():
        values = [read(each) for each in (result, baseline) if each]
        if values[0] is None and label not in _ALWAYS_SHOWN:
            continue
        cells = [figure(value) for value in values]
        if baseline:
            ours, theirs = values
            cells.append(times(theirs / ours if ours and theirs else None))
        table.add_row(label, *cells)
    print_table(table)

    notes = [
        f"{name}: {text[:_LONGEST_OUTPUT]}{'...' * (len(text) > _LONGEST_OUTPUT)}"
        for name, text in result.outputs.items()
    ]
    if result.tag_valid is False:
        notes.append("The tag is wrong, and the firmware rejected it.")
    if result.key_valid is False:
        notes.append("The key fails the standard's check, and the firmware rejected it.")
    if result.accepted is not None and result.tag_valid is None and result.key_valid is None:
        notes.append(f"The firmware {'accepted' if result.accepted else 'rejected'} its inputs.")
    notes += [f"{name.capitalize()}: {count:,}." for name, count in result.tallies.items()]
    if result.shares:
        parts = (f"{name} {cycles / result.cycles:.0%}" for name, cycles in result.shares.items())
        notes.append(f"Cycles went to: {', '.join(parts)}.")
    if (algorithm := catalog.algorithms[spec.algorithm]).caution:
        notes.append(f"{algorithm.name} is {algorithm.status}. {algorithm.caution}")
    if result.unused_extensions:
        notes.append(f"Enabled but never executed: {catalog.set_name(result.unused_extensions)}.")
    if result.area.estimated:
        notes.append("The added area is an estimate. `isebench area` synthesizes the exact one.")
    if result.silicon:
        notes.append(_of_silicon(result.silicon))
    energy = result.energy
    if energy.average_power_mw and energy.operations_per_charge:
        notes.append(
            f"At {energy.clock_mhz:g} MHz: {figure(energy.time_us, 2)} us, "
            f"{figure(energy.average_power_mw, 2)} mW, and "
            f"{energy.operations_per_charge:,.0f} operations from {energy.battery_mwh:g} mWh."
        )
    if energy.battery_days:
        notes.append(f"Battery life: {days(energy.battery_days)} on {battery_note(energy)}.")
    notes.append(f"Verified against {result.provenance.verified_against}.")
    if sources := result.provenance.user_sources:
        notes.append(f"Built in the sandbox from a user's sources, {sources}.")
    if result.cold_cycles:
        notes.append("All but the cold cycles are of a second call, with a warm cache.")
    if result.memory_system:
        notes += [MODELLED_MEMORY, flash_costs(result)]
    notes.append(f"Energy is modelled. Core: {result.energy.core_method}")
    notes += uncertainty_notes([energy], [result])
    results.print("\n".join(notes))
    if result.timing_check:
        print_timing_check(result.timing_check)


def _ns(microseconds: float | None) -> float | None:
    return microseconds and 1000 * microseconds


def _of_silicon(silicon: Silicon) -> str:
    start = f"In {silicon.process}, mapped for speed, "
    if silicon.max_clock_mhz is None:
        return f"{start}a unit has no figures: its area is scaled from its GE, and it has no clock."
    clock = f"{'about ' * silicon.estimated}{silicon.max_clock_mhz:.0f} MHz"
    lowered = f" A unit lowers it from the core's {silicon.core_clock_mhz:.0f} MHz."
    return f"{start}the chip's highest clock is {clock}.{lowered * bool(silicon.lowers_clock)}"


def flash_costs(result: Result) -> str:
    flash, cache = result.energy.flash_fj_per_bit, result.energy.cache_fj_per_bit
    return f"Flash is priced at an assumed {flash:g} fJ a bit read, and a cache at {cache:g}."


def print_figures(figures: Mapping[str, float | None]) -> None:
    table = _table("", "")
    for label, value in figures.items():
        table.add_row(label, figure(value))
    print_table(table)


def print_timing_check(check: TimingCheck) -> None:
    results.print(
        f"\nTiming check: {check.runs} runs, varying {', '.join(check.secrets)}", style="bold"
    )
    warm, cold = ("Cycles, warm caches", "Cycles, cold caches")
    findings = [
        (
            warm if check.cold_cycles else "Cycles",
            check.cycles,
            check.fewest_cycles,
            check.most_cycles,
        ),
        (cold, check.cold_cycles, check.fewest_cold_cycles, check.most_cold_cycles),
        ("Instructions", check.instructions, None, None),
        ("Data addresses", check.addresses, None, None),
    ]
    for label, finding, fewest, most in findings:
        if finding is None:
            continue
        spread = f", from {fewest:,} to {most:,}" if fewest != most else ""
        results.print(f"  {label}: {'equal' if finding.equal else f'DIFFER{spread}'}")
        if first := finding.first_difference:
            results.print(f"    First at {first.location}: {first.instruction}\n    {first.detail}")
    if check.public_functions:
        results.print(f"Left out as public: {', '.join(check.public_functions)}.")
    for each in check.repeated_functions:
        ends = (f"{calls:,}" for calls in sorted({each.fewest_calls, each.most_calls}))
        results.print(f"Compared call by call: {each.function}, {' to '.join(ends)} in a run.")
    if check.may_vary:
        results.print(check.may_vary)
    results.print("This is evidence, not proof: other secrets may differ, and power is not tested.")


def print_profile(profile: Profile) -> None:
    totals = profile.call_tree[0].total_counters
    shown = {k: name for k, name in _PROFILED.items() if name in totals or k in ("Loads", "Stores")}
    tree = _table("Call tree", "Calls", "Self cycles", "Total cycles", "Share", *shown)

    def add(index: int, depth: int) -> None:
        node = profile.call_tree[index]
        share = f"{node.total_cycles / profile.cycles:.1%}"
        counts = (f"{count:,}" for count in (node.calls, node.self_cycles, node.total_cycles))
        accesses = (f"{node.counters.get(name, 0):,}" for name in shown.values())
        tree.add_row("  " * depth + node.function, *counts, share, *accesses)
        for child, candidate in enumerate(profile.call_tree):
            if candidate.parent == index:
                add(child, depth + 1)

    add(0, 0)
    hot = _table("Dearest instructions", "Address", "Executions", "Cycles")
    has_source = any(line.source for each in profile.functions for line in each.lines)
    if has_source:
        hot.add_column("Source, and where it was inlined")
    lines = [(function.name, line) for function in profile.functions for line in function.lines]
    for name, line in sorted(lines, key=lambda pair: -pair[1].cycles)[:_HOT_INSTRUCTIONS]:
        counts = (f"{line.executions:,}", f"{line.cycles:,}")
        source = "\n".join(f"{PurePath(each.file).name}:{each.line}" for each in line.source)
        hot.add_row(f"{name}: {line.text}", f"{line.address:#x}", *counts, *[source] * has_source)
    symbols = _table("Symbol", "Kind", "Bytes")
    for symbol in profile.symbols:
        symbols.add_row(symbol.name, symbol.kind, f"{symbol.bytes:,}")
    for table in (tree, hot, symbols):
        print_table(table)


def _table(first: str, *figures: str) -> Table:
    return Table(first, *(Column(name, justify="right") for name in figures), box=box.SIMPLE_HEAD)
