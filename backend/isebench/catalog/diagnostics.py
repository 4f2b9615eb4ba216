"""Finds the places in a plug-in's files that a message or a tool's log points to."""

import re
from collections.abc import Collection
from os.path import normpath

from isebench.schema.check import Diagnostic

MOST = 50
_LONGEST_LINE = 2000
_MOST_LINES = 5000
# The GNU form, `file:line:column: severity: text`, which Verilator starts with `%Severity-CODE: `.
_PLACE = re.compile(
    r"(?:%(?P<level>Error|Warning)(?:-(?P<code>[A-Z0-9_]+))?: )?"
    r"(?<![^\s])(?P<file>[^\s:]{1,300}):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?:"
    r"(?:\(\S{1,200}\):)? (?:(?P<severity>(?i:fatal error|error|warning|note)): )?(?P<text>.*)"
)
_WHOLE_FILE = re.compile(r"(?P<file>[^\s:]{1,300}): (?P<text>.*)")


def diagnostics_of(error: str, files: Collection[str], log: str = "") -> list[Diagnostic]:
    """For a step or a run that failed with `error`: at least one error, and the errors first.

    Both texts are as `Catalog.as_typed` leaves them, and `files` are the plug-in's paths.
    """
    found = diagnostics_in(log, files) or diagnostics_in(error, files)
    if not any(each.severity == "error" for each in found):
        if diagnostics_in(error, files):
            # A check fails on a warning.
            return [each.model_copy(update={"severity": "error"}) for each in found]
        whole = _WHOLE_FILE.fullmatch(error)
        is_ours = whole and whole["file"] in files
        fields = {"file": whole["file"], "message": whole["text"]} if whole and is_ours else {}
        found.append(Diagnostic.model_validate({"message": error} | fields))
    return sorted(found, key=lambda each: each.severity != "error")


def diagnostics_in(log: str, files: Collection[str]) -> list[Diagnostic]:
    """A fault in a built-in file goes to the place in `files` that the note after it names."""
    found: dict[str, Diagnostic] = {}
    elsewhere: tuple[str, bool] | None = None
    for row in log.split("\n", _MOST_LINES)[:_MOST_LINES]:
        if not (place := _PLACE.search(row[:_LONGEST_LINE])) or row.startswith("$ "):
            continue
        severity = (place["severity"] or place["level"] or "error").lower()
        text = place["text"] + (f" [{place['code']}]" if place["code"] else "")
        path, is_warning = _within(place["file"], files), severity == "warning"
        if severity != "note":
            elsewhere = None if path else (text, is_warning)
        elif path and elsewhere:
            (text, is_warning), elsewhere = elsewhere, None
        else:
            continue
        if path and not text.startswith("..."):
            each = Diagnostic(
                severity="warning" if is_warning else "error",
                message=text,
                file=path,
                line=max(1, int(place["line"])),
                column=int(place["column"] or 0) or None,
            )
            found.setdefault(str(each), each)
    return sorted(found.values(), key=lambda each: each.severity != "error")[:MOST]


def _within(path: str, files: Collection[str]) -> str | None:
    return path if (path := normpath(path)) in files else None
