"""`isebench area`: what a set of extensions adds to the core, by synthesis."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel
from rich import box
from rich.table import Table

from isebench.domain.area import AreaData, area_file
from isebench.domain.catalog import Catalog, default_catalog
from isebench.domain.names import pick
from isebench.domain.spec import DEFAULT_CORE, parse_extensions
from isebench.settings import Settings
from isebench_worker.cli.console import messages, print_table, results, step
from isebench_worker.synthesis.area import Sizer, usual_sets
from isebench_worker.synthesis.library import load_library

Liberty = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Your own cell library. By default, OSU's for 180 nm."),
]
CoreId = Annotated[str, typer.Option(help="The host core.")]


def area(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SET]...",
            help="Such as zkne+zknh. By default, each unit and each set that an algorithm uses.",
        ),
    ] = None,
    liberty: Liberty = None,
    core: CoreId = DEFAULT_CORE,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")] = False,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            file_okay=False,
            help="Write the default sets and any named ones to a file here. In a checkout, "
            "`--output calibration` regenerates the shipped figures.",
        ),
    ] = None,
) -> None:
    """Synthesize the core with extension sets, for their area and longest path."""
    catalog, cache_dir = default_catalog(), Settings().cache_dir
    host = catalog.cores[pick(core, catalog.cores, "--core", "a core")]
    wanted = [parse_extensions([text], catalog, "SET") for text in sets or []]
    if output:
        output.mkdir(parents=True, exist_ok=True)
    sizer = Sizer(catalog, host, load_library(cache_dir, liberty), cache_dir, not output)
    data = size_sets(sizer, [*(usual_sets(catalog) if output or not sets else [[]]), *wanted])
    if output:
        write_data(area_file(output, host.id), data)
    if as_json:
        print(data.model_dump_json(indent=2))
    else:
        print_area(data, catalog)


def size_sets(sizer: Sizer, sets: Sequence[Sequence[str]]) -> AreaData:
    with step("Finding how much mapping alone moves the figures"):
        _ = sizer.noise
    figures = []
    for extensions in dict.fromkeys(map(tuple, sets)):
        with step(f"Synthesizing {chip_name(sizer.catalog, extensions)}"):
            figures.append(sizer.figure(extensions))
    with step("Synthesizing each unit alone"):
        return sizer.data(figures)


def chip_name(catalog: Catalog, extensions: Sequence[str]) -> str:
    return f"the core with {catalog.set_name(extensions)}" if extensions else "the base core"


def write_data(path: Path, data: BaseModel) -> None:
    """By a rename, since a running worker may be reading the file."""
    staged = path.with_suffix(".new")
    staged.write_text(data.model_dump_json(indent=1) + "\n")
    staged.replace(path)
    messages.print(f"Wrote {path}")


def print_area(data: AreaData, catalog: Catalog) -> None:
    table = Table("Set", box=box.SIMPLE_HEAD)
    for heading in ("Total, GE", "Added, GE", "Added", "Path, ns", "Alone, GE", "Marshall, GE"):
        table.add_column(heading, justify="right")
    table.add_column("")
    for figure in data.sets:
        alone = data.units[figure.extensions[0]] if len(figure.extensions) == 1 else None
        table.add_row(
            catalog.set_name(figure.extensions) if figure.extensions else "Base core",
            f"{figure.core_ge + figure.added_ge:,.0f}",
            f"{figure.added_ge:,.0f}",
            f"{figure.added_percent:.1f}%",
            f"{figure.longest_path_ns:.2f}",
            *((f"{alone.ge:,.0f}", f"{alone.marshall_ge:,.0f}") if alone else ("-", "-")),
            "lengthens the critical path" if figure.lengthens_critical_path else "",
        )
    print_table(table)
    results.print(f"Mapping alone moves them by {data.noise_ge:.0f} GE and {data.noise_ns:.2f} ns.")
    results.print(f"Library: {data.library}. Register file: {data.register_file}.")
    results.print(f"Flow: {data.flow}.")
    results.print(data.method)
