"""Runs as the API's JSON. Most are put together from their stored text, without being parsed.

Parsing a result and writing it out again is most of the cost of a page. It is needed only for a
run that was stored in another form than today's, which may lack a field that has a default.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic_core import from_json, to_json

from isebench.figures.baselines import Pairing
from isebench.figures.energy import reprice
from isebench.schema.result import Result
from isebench.schema.run import Gain, Run
from isebench.schema.technology import Technology
from isebench.schema.values.digest import digest_of
from isebench.schema.values.given import abridged
from isebench.store.rows import BULK, RunRow, spec_fields

# The outputs and the bulk are stored last, so a shorter result is the text before them and an
# ending. A name in quotation marks with a bracket can stand nowhere else, for a mark within a
# string is escaped.
_LAST: dict[str, object] = {"outputs": {}, **BULK}
_BRIEF_ENDING, _SUMMARY_ENDING = json.dumps(BULK)[1:], json.dumps(_LAST)[1:]
_BULK_START = _BRIEF_ENDING[: _BRIEF_ENDING.index("[") + 1]
_OUTPUTS_START = _SUMMARY_ENDING[: _SUMMARY_ENDING.index("{") + 1]
_NOT_IN_A_SUMMARY: dict[str, dict[str, object]] = {
    "energy": {"core_model": None},
    "provenance": {
        **{"core_parameters": {}, "simulator_flags": [], "compiler_flags": []},
        **{"verified_against": "", "firmware_digest": ""},
    },
}
_UNPAIRED = Pairing(None, None)


@dataclass(frozen=True)
class View:
    """How a reply shows its runs."""

    brief: bool = False
    """Without the bulk of a result."""
    summary: bool = False
    """With only what a table or a chart needs, and a reference for each long input."""
    technology: Technology | None = None
    """Priced again."""


SUMMARY = View(summary=True)


@cache
def form() -> str:
    """Changes with any field of a result, however deep."""
    return digest_of(Result.model_json_schema(mode="serialization"), _SUMMARY_ENDING)[:16]


def stored(result: Result) -> dict[str, object]:
    """The columns that hold a result."""
    fields = result.model_dump(mode="json")
    last = {name: fields.pop(name) for name in _LAST}
    return {"result": fields | last, "form": form()}


def render(
    row: RunRow,
    view: View,
    pairing: Pairing | None = None,
    loaded: Mapping[str, str] | None = None,
    notices: Sequence[str] = (),
    gain: Gain | None = None,
) -> str:
    """`loaded` is from `rows.given_in`. A summary does not need it."""
    baseline_id, no_baseline = pairing or _UNPAIRED
    head = {
        "id": row.id,
        "status": row.status,
        "stage": row.stage,
        "error": row.error,
        "created_at": row.created_at,
        "finished_at": row.finished_at,
        "baseline_id": baseline_id,
        "no_baseline": no_baseline,
        "notices": notices,
        "artifacts": () if view.summary else sorted(row.artifacts),
        **({"gain": gain} if gain else {}),
    }
    spec = row.spec if row.listed else _spec(row, view, loaded)
    result = _result(row.result, row.form == form(), view) if row.result else "null"
    return f'{to_json(head).decode()[:-1]},"spec":{spec},"result":{result}}}'


def as_json(row: RunRow, brief: bool = False) -> str:
    """It means the same as `rows.to_run(row, brief)`."""
    return render(row, View(brief))


def as_run(row: RunRow, brief: bool) -> Run:
    """What `rows.to_run(row, brief)` gives, without parsing a bulk that it would leave out."""
    return Run.model_validate_json(as_json(row, brief))


def with_list(document: str, name: str, items: list[str]) -> str:
    """A JSON object that is not empty, with one more field: a list of other documents."""
    return f'{document.removesuffix("}")},"{name}":[{",".join(items)}]}}'


def _spec(row: RunRow, view: View, loaded: Mapping[str, str] | None) -> str:
    fields = spec_fields(row, None if view.summary else loaded)
    if view.summary:
        fields["inputs"] = abridged(fields["inputs"])
    return to_json(fields).decode()


def _result(text: str, is_in_form: bool, view: View) -> str:
    if is_in_form and view.summary:
        text = text[: text.index(_OUTPUTS_START)] + _SUMMARY_ENDING
    elif is_in_form and view.brief:
        text = text[: text.index(_BULK_START)] + _BRIEF_ENDING
    if view.technology or not is_in_form:
        result = Result.model_validate_json(text)
        changes = dict(_LAST if view.summary else BULK if view.brief else {})
        if view.technology:
            changes["energy"] = reprice(result, view.technology)
        text = result.model_copy(update=changes).model_dump_json()
    if not view.summary:
        return text
    fields: dict[str, Any] = from_json(text)
    for part, emptied in _NOT_IN_A_SUMMARY.items():
        fields[part] |= emptied
    return to_json(fields).decode()
