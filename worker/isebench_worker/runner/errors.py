"""The ways in which a run ends without a result."""

from collections.abc import Sequence

from isebench.schema.check import Diagnostic


class RunError(Exception):
    """The run cannot give a verified result. The message says why, and `log` has the detail."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log


class ProgramFailed(RunError):
    """A tool ended with an error. `cause` is the one of its printed `lines` that says most."""

    def __init__(self, failure: str, cause: str, lines: list[str], log: str) -> None:
        super().__init__(f"{failure}: {cause}", log)
        self.cause, self.lines = cause, lines


class SourceError(RunError):
    """Faults at known places. Their files are paths in the catalog's sources."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(str(diagnostics[0]), "\n".join(map(str, diagnostics)))
        self.diagnostics = diagnostics


class ToolError(RunError):
    """A program that ISEbench needs is missing or too old."""


class MachineError(OSError):
    """The machine failed, not the run, so another attempt may succeed. So may any `OSError`."""


class Cancelled(Exception):
    """The result is no longer wanted."""
