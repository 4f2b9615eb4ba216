"""Gathers the commands, and words the errors that are the user's to fix."""

import io
import sys
from typing import Annotated

import typer
from pydantic import ValidationError

from isebench import __version__
from isebench.domain.errors import ManifestError, SetupError, SpecError, explain
from isebench_worker.cli import area, calibrate, catalog, compare, run, services, study, up
from isebench_worker.cli.console import fail
from isebench_worker.pipeline.errors import RunError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (up.up, run.run, compare.compare, study.study, catalog.catalog):
    app.command()(command)
for gates in (area.area, calibrate.calibrate):
    app.command(rich_help_panel="Area and energy from gates")(gates)
for part in (
    services.api,
    services.worker,
    services.synthesis_worker,
    services.worker_health,
    services.build,
):
    app.command(rich_help_panel="Parts of a deployment")(part)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"isebench {__version__}")
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Benchmark RISC-V cryptography instruction set extensions on real RTL."""


def main() -> None:
    # A title may hold any character, and JSON and CSV are UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="isebench")
    except SpecError as error:
        fail(str(error), status=2)
    except ValidationError as error:
        if error.title != "Settings":
            raise
        first = explain(error.errors())[0]
        fail(f"ISEBENCH_{first.field.upper()}: {first.message}", status=2)
    except RunError as error:
        sys.stderr.write(error.log)
        fail(str(error))
    except (SetupError, ManifestError, OSError) as error:
        fail(str(error))
