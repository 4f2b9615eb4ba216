"""The worker's subcommands, for the entry point. It imports none of them, nor what they need."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial

from isebench.cli.table import Command, Panel
from isebench.schema.errors import SetupError
from isebench_worker.runner.errors import RunError


@contextmanager
def _with_toolchain() -> Iterator[None]:
    """Shows a failed tool's log before the error, and keeps the cache within its limit."""
    from pydantic import ValidationError

    from isebench.settings import Settings
    from isebench_worker.runner.cache import trim_if_due

    try:
        yield
    except RunError as error:
        sys.stderr.write(error.log)
        raise SetupError(str(error)) from error
    finally:
        with suppress(ValidationError):
            settings = Settings()
            trim_if_due(settings.cache_dir, settings.max_cache_mb)


@contextmanager
def _briefly() -> Iterator[None]:
    """For a command whose time goes to starting up, and which ends with its process."""
    from pydantic import BaseModel

    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Or it searches every package for one.
    # A model's validator is then built when it is first used, and most never are. That is not
    # safe among threads, so it is no default.
    BaseModel.model_config["defer_build"] = True
    from isebench.memo import remembering
    from isebench.settings import Settings
    from isebench_worker.runner.memos import recall

    try:
        with _with_toolchain(), remembering(partial(recall, Settings().cache_dir)):
            yield
    finally:
        gc.freeze()  # Or Python would search all objects for cycles as it ends.


def _command(
    target: str,
    summary: str,
    panel: Panel = Panel.MAIN,
    around: Callable[[], AbstractContextManager[None]] = _with_toolchain,
) -> Command:
    name = target.partition(":")[2].replace("_", "-")
    return Command(name, f"{__package__}.{target}", summary, panel, around)


COMMANDS = (
    _command("up:up", "Start the dashboard, the API and the workers."),
    _command("run:run", "Measure one run, with no server.", around=_briefly),
    _command("compare:compare", "Measure every combination, each beside its baseline."),
    _command("advise:advise", "Find the best chip for a workload."),
    _command("study:study", "Set our figures beside a paper's."),
    _command("plugins:new", "Write a small plug-in, as a place to start.", Panel.OWN_CODE),
    _command("plugins:check", "Lint a plug-in, and test it on the core.", Panel.OWN_CODE),
    _command("profile:profile", "Measure a function of any bare-metal ELF file.", Panel.OWN_CODE),
    _command("area:area", "Synthesize the core with extension sets.", Panel.GATES),
    _command("calibrate:calibrate", "Fit the energy model to the gates.", Panel.GATES),
    _command("calibrate_unit:calibrate_unit", "Fit the energy of a plug-in's unit.", Panel.GATES),
    _command("doctor:doctor", "Say what is wrong with this installation.", Panel.UPKEEP),
    _command("services:worker", "Take runs from the queue.", Panel.DEPLOYMENT),
    _command("services:synthesis_worker", "Take requests for exact areas.", Panel.DEPLOYMENT),
    _command("services:worker_health", "Probe this host's workers.", Panel.DEPLOYMENT),
    _command("services:build", "Build the simulators ahead of use.", Panel.DEPLOYMENT),
)
