"""The server's documents, with their links, tables and plots."""

from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import BaseModel, PrivateAttr, ValidationInfo, model_validator

from isebench.schema import advice, matrix, run

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

AdviceTable = Literal["candidates", "front", "items", "contributions", "budget_steps", "runs"]


class Linked(BaseModel):
    """Something that a server keeps under an id, and shows on a page."""

    ROUTE: ClassVar[str]
    PAGE: ClassVar[str]

    id: str
    _server: str = PrivateAttr("")

    @model_validator(mode="after")
    def _remember_server(self, info: ValidationInfo) -> Self:
        self._server = getattr(info.context, "url", self._server)
        return self

    @property
    def url(self) -> str:
        """The link to its page."""
        return f"{self._server}{self.PAGE}/{self.id}"


class Run(run.Run, Linked):
    ROUTE = "/runs"
    PAGE = "/runs"

    @property
    def finished(self) -> bool:
        return self.status.finished

    def to_pandas(self) -> "DataFrame":
        """One row, with the columns of the CSV export."""
        from isebench.client import frames

        return frames.of_runs([self])

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The cycles of each function, without its callees."""
        from isebench.client import plots

        return plots.functions(self, ax)


class Comparison(matrix.Comparison, Linked):
    ROUTE = "/comparisons"
    PAGE = "/c"

    runs: list[Run]  # type: ignore[assignment]

    def to_pandas(self) -> "DataFrame":
        """A row for each run, with the columns of the CSV export."""
        from isebench.client import frames

        return frames.of_runs(self.runs)

    def plot(self, metric: str = "cycles", ax: "Axes | None" = None, **bars: Any) -> "Axes":
        """A bar for each case and ISE set. `metric` is a numeric column of `to_pandas()`."""
        from isebench.client import plots

        return plots.comparison(self, metric, ax, **bars)


class Advice(advice.Advice, Linked):
    ROUTE = "/advice"
    PAGE = "/a"

    @property
    def finished(self) -> bool:
        return self.status.finished

    def to_pandas(self, table: AdviceTable = "candidates") -> "DataFrame":
        """A row for each member of that list. `candidates` has a column `best` too."""
        from isebench.client import frames

        return frames.of_advice(self, table)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each candidate's gain against its added area, with the Pareto front and the budget."""
        from isebench.client import plots

        return plots.front(self, ax)
