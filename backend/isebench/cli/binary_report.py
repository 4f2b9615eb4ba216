"""The report on a user's own ELF file, for people to read."""

from isebench.catalog.catalog import Catalog
from isebench.cli.console import results
from isebench.cli.report import MODELLED_MEMORY, print_figures, print_profile
from isebench.figures.binary import UNVERIFIED, BinaryReport
from isebench.figures.pricing.notes import uncertainty_notes
from isebench.schema.spec import RunSpec


def print_binary(report: BinaryReport, spec: RunSpec, file_name: str, catalog: Catalog) -> None:
    core = catalog.cores.get(spec.core)
    platform = spec.platform_name(core.name if core else spec.core)
    units = f" with {catalog.set_name(spec.extensions)}" if spec.extensions else ""
    results.print(
        printable(f"{spec.function} of {file_name} on {platform}{units}, UNVERIFIED"), style="bold"
    )
    figures = {
        "Cycles": report.cycles,
        **({"Cycles, cold cache": report.cold_cycles} if report.cold_cycles else {}),
        "Instructions": report.instructions,
        "Loads": report.counters["loads"],
        "Stores": report.counters["stores"],
        "Code that ran, bytes": report.executed_code_bytes,
        "Static data of the whole file, bytes": report.static_bytes,
        "Stack, bytes": report.stack_bytes,
        "Total energy, pJ": report.energy.total_pj,
    }
    print_figures(figures)
    print_profile(report.profile)
    print_console(report.console)

    notes = [UNVERIFIED, *report.notes]
    if report.unused_extensions:
        notes.append(f"Enabled but never executed: {catalog.set_name(report.unused_extensions)}.")
    if core is None or core.timing_modes:
        notes.append(
            "Data-independent timing was on from reset, as it is by default in `run`."
            if report.data_independent_timing
            else "Data-independent timing was off at reset. `run` has it on by default: "
            "add --constant-timing to compare with that."
        )
    if report.cold_cycles:
        notes.append("All but the cold cycles are of a second run, with a warm cache.")
    if spec.memory:
        notes.append(MODELLED_MEMORY)
    notes.append(f"Energy is modelled. Core: {report.energy.core_method}")
    notes += uncertainty_notes([report.energy])
    results.print(printable("\n".join(notes)))


def print_console(text: str) -> None:
    if text:
        results.print(f"Console:\n{printable(text).rstrip()}\n")


def printable(text: str) -> str:
    """A program's bytes must not steer the terminal."""
    plain = text.replace("\r\n", "\n")
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in plain)
