"""What a check of a plug-in is, and what it gives."""

from collections.abc import Callable, Sequence

Check = tuple[str, Callable[[], str]]
"""A name, and what gives the finding, or raises `RunError` with a file and line."""


class Passed(str):
    """What a check found, with something that its author should know all the same."""

    warnings: Sequence[str] = ()


def passed(text: str, *warnings: str) -> Passed:
    found = Passed(text)
    found.warnings = warnings
    return found
