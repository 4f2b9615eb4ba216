"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from isebench.domain.catalog import Catalog
from isebench.domain.plugins import current_catalog
from isebench.settings import Settings
from isebench_worker.cli.console import messages
from isebench_worker.pipeline.bench import Bench

Optimization = Annotated[str | None, typer.Option(help="GCC's level, such as O2.")]
Timing = Annotated[
    bool | None,
    typer.Option("--constant-timing/--variable-timing", help="Data-independent timing, or not."),
]
Seed = Annotated[int | None, typer.Option(help="The source of the inputs that are not given.")]
Inputs = Annotated[
    list[str] | None, typer.Option("--input", metavar="NAME=HEX", help="Exact input bytes.")
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Print JSON as the API does, and nothing else.")
]
Extensions = Annotated[
    list[str] | None, typer.Option("--ise", help="Extensions to enable, such as zkne or zkne+zknh.")
]
TimingCheck = Annotated[
    bool | None,
    typer.Option("--timing-check", help="Also run with other secrets, and compare the runs."),
]
Plugins = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", exists=True, file_okay=False, help="Your own extensions and algorithms."
    ),
]


def catalog_with(plugins: Path | None) -> Catalog:
    """With the plug-ins of the flag, or else of ISEBENCH_PLUGINS. Broken ones are reported."""
    catalog = current_catalog(plugins or Settings().plugins)
    for plugin in catalog.plugins:
        if plugin.problem:
            messages.print(f"Plug-in left out: {plugin.problem}", style="yellow")
    return catalog


def bench_with(plugins: Path | None) -> Bench:
    return Bench.create(catalog=catalog_with(plugins))
