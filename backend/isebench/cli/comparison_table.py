"""A comparison for people to read."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from isebench.cli.console import print_table, results
from isebench.cli.numbers import figure, times
from isebench.cli.report import MODELLED_MEMORY, flash_costs
from isebench.figures.baselines import SOFTWARE, Choice, baselines_of
from isebench.figures.gains import gains_of
from isebench.figures.medians import Row, median_cycles, over_seeds
from isebench.figures.pricing.notes import battery_note, uncertainty_notes
from isebench.schema.compilers import DEFAULT_COMPILER
from isebench.schema.matrix import Comparison
from isebench.schema.memory import IDEAL, memory_text
from isebench.schema.payload import payload_text
from isebench.schema.run import Gain, Run
from isebench.schema.spec import DEFAULT_CORE
from isebench.schema.technology import DEFAULT_TECHNOLOGY

_TEXTS = ("Algorithm", "Operation", "Payload", "Style", "Core", "Memory", "Compiler", "ISE set")
_DEFAULTS = {"Core": DEFAULT_CORE, "Memory": IDEAL, "Compiler": DEFAULT_COMPILER}
_VERDICTS = ("Input rejected", "Secrets show in")


def print_comparison(comparison: Comparison, against: Choice = SOFTWARE) -> None:
    """Runs that differ only in their seed share a row."""
    rows = over_seeds(comparison.runs, baselines_of(comparison.runs, against))
    gains = gains_of(comparison.runs, against, median_cycles(rows))
    cells = [_cells(row, gains.get(row.median.id) if row.median else None) for row in rows]
    headings = dict.fromkeys(h for row in cells for h in row if any(r.get(h) for r in cells))
    for heading, default in _DEFAULTS.items():
        if all(row[heading] == default for row in cells):
            del headings[heading]
    table = Table(box=box.SIMPLE_HEAD)
    for heading in headings:
        table.add_column(heading, justify="left" if heading in _TEXTS + _VERDICTS else "right")
    for row in cells:
        table.add_row(*(row.get(heading, "") for heading in headings))

    alike = ", on the same platform and compiler" if headings.keys() & _DEFAULTS.keys() else ""
    results.print(comparison.title, style="bold")
    print_table(table)
    results.print(f"Speed-up is over {against}{alike}. Memory, B is code, data and stack.")
    if gains:
        results.print(
            "From software is the baseline's cycles over those of the row's style with the "
            "baseline's set. From extension is the rest. Their product is the speed-up."
        )
    if any(row.median and row.speedup is None for row in rows):
        results.print("A row without one has no result of that baseline from the same tools.")
    measured = [run.result for run in comparison.runs if run.result]
    if theirs := [each.provenance for each in measured if each.provenance.user_sources]:
        ids = ", ".join(dict.fromkeys(str(each.user_sources) for each in theirs))
        results.print(f"A user's sources are in {len(theirs)} of these runs: {ids}.")
        if own := sum(each.user_oracle for each in theirs):
            results.print(f"Only the user's own oracle verified {own} of them.")
    if "Range" in headings:
        results.print("A row is the run with the median of the seeds' cycles, the lower of two.")
    elif any(result.tallies for result in measured):
        results.print("Some cycles vary with the inputs. --seeds gives their median and range.")
    if any(result.cold_cycles for result in measured):
        results.print("With a cache, Cycles is of a second, warm call, and Cold of the first.")
    if from_flash := [result for result in measured if result.memory_system]:
        results.print(MODELLED_MEMORY)
    for method in sorted({result.energy.core_method for result in measured}):
        results.print(f"Energy is modelled. Core: {method}")
    for note in uncertainty_notes([result.energy for result in measured], measured):
        results.print(note)
    if "Battery, days" in headings:
        results.print(f"The battery's life is on {battery_note(measured[0].energy)}.")
    for read, write in sorted(
        {(r.energy.read_fj_per_bit, r.energy.write_fj_per_bit) for r in measured}
    ):
        results.print(f"RAM is priced at {read:g} fJ a bit read and {write:g} fJ a bit written.")
    for costs in sorted({flash_costs(result) for result in from_flash}):
        results.print(costs)


def never_executed(runs: Sequence[Run]) -> list[str]:
    """A warning for each algorithm and set with an extension that was enabled for nothing."""
    warnings = (
        f"Enabled but never executed in {run.spec.algorithm} ({run.spec.implementation}, "
        f"{run.spec.compiler}) with {'+'.join(run.spec.extensions)}: "
        f"{', '.join(run.result.unused_extensions)}."
        for run in runs
        if run.result and run.result.unused_extensions
    )
    return list(dict.fromkeys(warnings))


def _cells(row: Row, gain: Gain | None) -> dict[str, str]:
    spec = row.runs[0].spec
    payload, extensions = payload_text(spec.payload), "+".join(spec.extensions) or "none"
    platform = (spec.core, memory_text(spec.memory_system), spec.compiler)
    texts = (spec.algorithm, spec.operation, payload, spec.implementation, *platform, extensions)
    cells = dict(zip(_TEXTS, texts, strict=True))
    if not (row.median and (result := row.median.result)):
        return cells | {"Cycles": next(str(run.status) for run in row.runs if not run.result)}
    measured, several = [run.result for run in row.runs if run.result], len(row.runs) > 1
    energy = result.energy
    cells["Cycles"] = figure(result.cycles)
    cells["Cold"] = figure(result.cold_cycles) if result.cold_cycles else ""
    cells["Range"] = f"{row.cycles[0]:,} to {row.cycles[-1]:,}" if several else ""
    for name, count in result.tallies.items():
        counts = [each.tallies[name] for each in measured]
        spread = f" ({min(counts):,} to {max(counts):,})" if several else ""
        cells[name.replace("_", " ").capitalize()] = f"{count:,}{spread}"
    cells["Speed-up"] = times(row.speedup)
    cells["From software"] = times(gain.software) if gain else ""
    cells["From extension"] = times(gain.extension) if gain else ""
    cells["Memory, B"] = figure(result.memory.total_bytes)
    cells["Energy, nJ"] = figure(energy.total_pj and energy.total_pj / 1000, 1)
    cells["±"] = figure(energy.uncertainty_pj / 1000, 1) if energy.uncertainty_pj else ""
    if energy.process:
        cells["Clock, MHz"] = f"{energy.clock_mhz:g}"
        cells["Time, us"] = figure(energy.time_us, 2)
        cells["Power, mW"] = figure(energy.average_power_mw, 2)
    elif energy.clock_mhz != DEFAULT_TECHNOLOGY.clock_mhz:
        cells[f"Time at {energy.clock_mhz:g} MHz, us"] = figure(energy.time_us, 2)
        cells["Power, mW"] = figure(energy.average_power_mw, 2)
    if energy.battery_mwh != DEFAULT_TECHNOLOGY.battery_mwh:
        cells[f"Operations from {energy.battery_mwh:,g} mWh"] = figure(energy.operations_per_charge)
    usual = DEFAULT_TECHNOLOGY.sleep_uw, DEFAULT_TECHNOLOGY.operations_per_second
    use = energy.sleep_uw, energy.operations_per_second
    if energy.battery_days and (energy.process or use != usual):
        cells["Battery, days"] = figure(energy.battery_days, 1)
    cells["Input rejected"] = "yes" * any(each.accepted is False for each in measured)
    if checks := [each.timing_check for each in measured if each.timing_check]:
        leaks = dict.fromkeys(name for check in checks for name in check.differing)
        cells["Secrets show in"] = ", ".join(leaks) or "nothing"
    return cells
