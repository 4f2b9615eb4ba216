"""The ways in which a run ends without a result."""


class RunError(Exception):
    """The run cannot give a verified result. The message says why, and `log` has the detail."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log


class ToolError(RunError):
    """A program that ISEbench needs is missing or too old."""


class MachineError(OSError):
    """The machine failed, not the run, so another attempt may succeed. So may any `OSError`."""


class Cancelled(Exception):
    """The result is no longer wanted."""
