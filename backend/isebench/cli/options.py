"""Options that several commands share."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from isebench.catalog.catalog import Catalog
from isebench.cli.console import messages
from isebench.loader import current_catalog
from isebench.schema.options import Flag, RunOptions
from isebench.settings import Settings

_OPTION_TYPES: dict[str, Any] = {
    name: Annotated[field.annotation | None, typer.Option(flag.spelling, help=field.description)]  # type: ignore[operator]
    for name, field in RunOptions.model_fields.items()
    for flag in field.metadata
    if isinstance(flag, Flag)
}
Optimization, Timing = _OPTION_TYPES["optimization"], _OPTION_TYPES["data_independent_timing"]
Seed, TimingCheck = _OPTION_TYPES["seed"], _OPTION_TYPES["timing_check"]
Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input",
        metavar="NAME=HEX",
        help="Exact bytes: hex, or @FILE with hex or a dump, or @raw:FILE.",
    ),
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Print JSON as the API does, and nothing else.")
]
Extensions = Annotated[
    list[str] | None, typer.Option("--ise", help="Extensions to enable, such as zkne or zkne+zknh.")
]
MEMORY_HELP = (
    "ideal (the default), flash or cached-flash. Options may follow, as in "
    "flash/wait_states=5/line_bytes=32/prefetch/cache_bytes=1KiB/tables=ram."
)
Memory = Annotated[str | None, typer.Option("--memory", help=MEMORY_HELP)]
Plugins = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", exists=True, file_okay=False, help="Your own extensions and algorithms."
    ),
]


def with_run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command a flag for each of `RunOptions`. It gets them in its `**options`."""
    return with_flags(command, _OPTION_TYPES)


def with_flags(command: Callable[..., None], flags: dict[str, Any]) -> Callable[..., None]:
    signature = inspect.signature(command)
    own = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in flags.items()
    ]
    vars(command)["__signature__"] = signature.replace(parameters=[*own, *added])
    command.__annotations__ |= flags
    return command


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        messages.print(f"Note: {notice}", style="yellow")


def catalog_with(plugins: Path | None) -> Catalog:
    """With the plug-ins of the flag, or else of ISEBENCH_PLUGINS. Broken ones are reported."""
    catalog = current_catalog(plugins or Settings().plugins)
    for plugin in catalog.plugins:
        if plugin.problem:
            messages.print(f"Plug-in left out: {plugin.problem}", style="yellow")
        print_notices(catalog.notices_about(plugin))
    return catalog
