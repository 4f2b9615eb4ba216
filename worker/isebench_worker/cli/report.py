"""A result for people to read, beside its software baseline."""

from collections.abc import Callable

from rich import box
from rich.console import Console
from rich.table import Table

from isebench.domain.catalog import Catalog
from isebench.domain.payload import payload_name
from isebench.domain.result import Result
from isebench.domain.spec import RunSpec

_ROWS: dict[str, Callable[[Result], float | None]] = {
    "Cycles": lambda r: r.cycles,
    "Instructions": lambda r: r.instructions,
    "Loads": lambda r: r.counters["loads"],
    "Stores": lambda r: r.counters["stores"],
    "Code, bytes": lambda r: r.memory.code_bytes,
    "Static data, bytes": lambda r: r.memory.static_bytes,
    "Stack, bytes": lambda r: r.memory.stack_bytes,
    "Core energy, pJ": lambda r: r.energy.core_pj,
    "Fetch energy, pJ": lambda r: r.energy.fetch_pj,
    "Data energy, pJ": lambda r: r.energy.data_pj,
    "Total energy, pJ": lambda r: r.energy.total_pj,
}
_LONGEST_OUTPUT = 64

out = Console(markup=False, emoji=False, highlight=False)


def print_run(spec: RunSpec, result: Result, baseline: Result | None, catalog: Catalog) -> None:
    subject = [catalog.algorithms[spec.algorithm].name, spec.operation]
    if spec.payload:
        subject.append(payload_name(spec.payload))
    subject += [f"{spec.implementation} -{spec.optimization}", catalog.cores[spec.core].name]
    out.print(", ".join(subject), style="bold")

    table = Table("", box=box.SIMPLE_HEAD)
    headings = [catalog.set_name(spec.extensions)]
    if baseline:
        headings += [f"Baseline ({baseline.variant})", "Baseline / this"]
    for heading in headings:
        table.add_column(heading, justify="right")
    for label, read in _ROWS.items():
        values = [read(each) for each in (result, baseline) if each]
        cells = ["-" if value is None else f"{value:,.0f}" for value in values]
        if baseline:
            ours, theirs = values
            cells.append(f"{theirs / ours:.2f}x" if ours and theirs else "-")
        table.add_row(label, *cells)
    out.print(table)

    notes = [
        f"{name}: {text[:_LONGEST_OUTPUT]}{'...' * (len(text) > _LONGEST_OUTPUT)}"
        for name, text in result.outputs.items()
    ]
    if result.tag_valid is False:
        notes.append("The tag is wrong, and the firmware rejected it.")
    if result.unused_extensions:
        notes.append(f"Enabled but never executed: {catalog.set_name(result.unused_extensions)}.")
    notes.append(f"Verified against {result.provenance.verified_against}.")
    notes.append(f"Energy is modelled. Core: {result.energy.core_method}")
    out.print("\n".join(notes), soft_wrap=True)
