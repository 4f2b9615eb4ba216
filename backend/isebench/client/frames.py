"""Replies as pandas data frames."""

import io
from collections.abc import Sequence

from pydantic import BaseModel

from isebench.client.optional import importing
from isebench.figures.table import to_csv
from isebench.schema.advice import (
    Advice,
    AdviceRun,
    BudgetStep,
    Candidate,
    Contribution,
    ItemFigures,
)
from isebench.schema.run import Run
from isebench.schema.values.names import pick

with importing("A table or a plot"):
    import pandas as pd

SOFTWARE = "none"
"""In the column `extensions`. pandas would drop an empty value from groups and pivots."""
# These may look like numbers, as a payload of 64 bytes does.
_TEXTS = (
    "id",
    "baseline_id",
    "algorithm",
    "payload",
    "payload_with_options",
    "source_digest",
    "binary",
)
_ADVICE_ROWS: dict[str, type[BaseModel]] = {
    "candidates": Candidate,
    "front": Candidate,
    "items": ItemFigures,
    "contributions": Contribution,
    "budget_steps": BudgetStep,
    "runs": AdviceRun,
}


def of_runs(runs: Sequence[Run]) -> pd.DataFrame:
    """A figure that is missing is NaN."""
    frame = pd.read_csv(
        io.StringIO(to_csv(runs)),
        dtype=dict.fromkeys((*_TEXTS, "extensions"), str),
        keep_default_na=False,
        na_values=[""],
    )
    return frame.fillna({"extensions": SOFTWARE, "payload": "", "payload_with_options": ""})


def of_advice(advice: Advice, table: str) -> pd.DataFrame:
    table = pick(table, _ADVICE_ROWS, "table", "a table of advice")
    rows = [row.model_dump(mode="json") for row in getattr(advice, table)]
    frame = pd.DataFrame(rows, columns=list(_ADVICE_ROWS[table].model_fields))
    if "extensions" in frame:
        frame["extensions"] = ["+".join(each) or SOFTWARE for each in frame["extensions"]]
    if "platform" in frame:
        frame["platform"] = [advice.platforms[index].name for index in frame["platform"]]
    if _ADVICE_ROWS[table] is Candidate:
        frame["best"] = frame["name"] == (advice.best.name if advice.best else "")
    return frame
