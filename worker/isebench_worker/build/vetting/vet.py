"""Has a unit's RTL preprocessed and read, in the sandbox, before anything is built from it."""

import re
import sys
from collections.abc import Collection, Sequence
from itertools import pairwise
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from isebench.schema.check import Diagnostic
from isebench_worker.runner.errors import RunError, SourceError
from isebench_worker.runner.process import fail_unless_ok, run_process
from isebench_worker.runner.sandbox.grants import python_path

RULES = Path(__file__).with_name("rules.py")
_RTL = (".sv", ".svh", ".v", ".vh")
_MARK = re.compile(r'`line (\d{1,9}) "(.*)" [012]')


class _Refusal(BaseModel):
    row: int
    """Of the preprocessed text, from 1."""
    message: str


def vet(
    verilate: Sequence[str], sources: Sequence[str], files: Collection[str], work: Path
) -> None:
    """Raises `SourceError`. `verilate` is the command that reads `sources` in `work`."""
    for path in sources:
        # Verilator would take a .cpp file as C++, and a .vlt file as orders to itself.
        if not path.lower().endswith(_RTL):
            message = f"A unit's source is a {' or '.join(_RTL)} file."
            raise SourceError([Diagnostic(file=path, line=1, message=message)])
    done = run_process(command := [*verilate, "-E"], "Verilator", cwd=work, may_fork=True)
    fail_unless_ok(command, done.status, done.errors, "The RTL cannot be read")
    text = done.output.decode(errors="replace").replace("\r", " ").replace("\0", "\x7f")

    reader = [sys.executable, "-I", "-S", "-B", "-X", "utf8", str(RULES), *python_path()]
    done = run_process(reader, "The reader of RTL", cwd=work, stdin=text.encode())
    try:
        refusals = TypeAdapter(list[_Refusal]).validate_json(done.output)
    except ValidationError:
        raise RunError("The RTL cannot be read.", done.errors.decode(errors="replace")) from None
    places = _places(text)
    found = [(places[min(max(each.row, 1), len(places)) - 1], each.message) for each in refusals]
    for before, (path, _) in pairwise(places):
        if path.startswith(("/", "../")) and before[0] in files:
            found.insert(0, (before, "A unit can include only files of its own folder."))
    if found:
        raise SourceError(
            [Diagnostic(file=path, line=line, message=text) for (path, line), text in found]
        )


def _places(text: str) -> list[tuple[str, int]]:
    """The file and line that each row of Verilator's output came from."""
    places, path, line = [], "", 1
    for row in text.split("\n"):
        places.append((path, line))
        path, line = (mark[2], int(mark[1])) if (mark := _MARK.fullmatch(row)) else (path, line + 1)
    return places
