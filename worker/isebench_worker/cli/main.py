"""Gathers the commands, and words the errors that are the user's to fix."""

import importlib
import io
import sys
from contextlib import suppress
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from isebench import __version__
from isebench.domain.errors import ManifestError, SetupError, SpecError, explain
from isebench.settings import Settings
from isebench_worker.pipeline.cache import trim_if_due
from isebench_worker.pipeline.errors import RunError

# By the panel of the help: each command's module in this package, and its function.
_COMMANDS = {
    None: ["up.up", "run.run", "compare.compare", "study.study", "catalog.catalog"],
    "Your own code": ["plugins.new", "plugins.check", "profile.profile"],
    "Area and energy from gates": ["area.area", "calibrate.calibrate"],
    "Upkeep": ["doctor.doctor", "backup.backup", "backup.restore"],
    "Parts of a deployment": [
        "services.api",
        "services.worker",
        "services.synthesis_worker",
        "services.worker_health",
        "services.build",
    ],
}


def create_app(arguments: list[str]) -> typer.Typer:
    """Imports only the command that `arguments` name, if they name one."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    every = [(panel, path) for panel, paths in _COMMANDS.items() for path in paths]
    named = [each for each in every if [each[1].split(".")[1].replace("_", "-")] == arguments[:1]]
    for panel, path in named or every:
        module, function = path.split(".")
        try:
            command = getattr(importlib.import_module(f"{__package__}.{module}"), function)
        except ModuleNotFoundError:
            if named:
                raise
            continue  # The API's image lacks a worker's packages, and so its commands.
        app.command(rich_help_panel=panel)(command)
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command, so it is made only for those who ask for it."""
    if name != "app":
        raise AttributeError(name)
    return create_app([])


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"isebench {__version__}")
        raise typer.Exit


def _options(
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
        create_app(sys.argv[1:])(prog_name="isebench")
    except SpecError as error:
        _fail(str(error), status=2)
    except ValidationError as error:
        if error.title != "Settings":
            raise
        first = explain(error.errors())[0]
        _fail(f"ISEBENCH_{first.field.upper()}: {first.message}", status=2)
    except RunError as error:
        sys.stderr.write(error.log)
        _fail(str(error))
    except (SetupError, ManifestError, OSError) as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        _fail(f"This command needs the Python module {error.name}. Is this the API's image?")
    finally:
        with suppress(ValidationError):
            settings = Settings()
            trim_if_due(settings.cache_dir, settings.max_cache_mb)


def _fail(message: str, status: int = 1) -> NoReturn:
    typer.secho(f"Error: {message}", err=True, fg="red")
    sys.exit(status)
