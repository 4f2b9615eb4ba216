"""Lists the subcommands without importing them. Another package adds its own by an entry point."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pkgutil import resolve_name

ENTRY_POINTS = "isebench.commands"
"""Each entry point of this group names a sequence of `Command`."""


class Panel(Enum):
    """The parts of `isebench --help`, in order."""

    MAIN = "Commands"
    OWN_CODE = "Your own code"
    GATES = "Area and energy from gates"
    UPKEEP = "Upkeep"
    DEPLOYMENT = "Parts of a deployment"


@dataclass(frozen=True)
class Command:
    name: str
    target: str
    """`module:function`. The function's parameters are the flags, and its docstring the help."""
    summary: str
    panel: Panel = Panel.MAIN
    around: Callable[[], AbstractContextManager[None]] = nullcontext
    """The command runs within this, which can word its errors and tidy up after it."""

    def load(self) -> Callable[..., None]:
        function: Callable[..., None] = resolve_name(self.target)
        return function


_OWN = (
    Command("catalog", "isebench.cli.catalog:catalog", "List what can be run."),
    Command("push", "isebench.cli.push:push", "Send a plug-in to a server.", Panel.OWN_CODE),
    Command("backup", "isebench.cli.backup:backup", "Write all results to a file.", Panel.UPKEEP),
    Command("restore", "isebench.cli.backup:restore", "Add a backup's results.", Panel.UPKEEP),
    Command("api", "isebench.cli.api:api", "Serve the API and the dashboard.", Panel.DEPLOYMENT),
)


@cache
def every_command() -> list[Command]:
    from importlib.metadata import entry_points  # Here, since it is slow to load.

    added: Sequence[Command] = [
        c for point in entry_points(group=ENTRY_POINTS) for c in point.load()
    ]
    return sorted([*added, *_OWN], key=lambda command: list(Panel).index(command.panel))
