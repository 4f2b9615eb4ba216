"""One line of the report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def row(self) -> str:
        target, met = "", ""
        if self.at_most is not None:
            target, met = f"under {self.at_most:g}", "yes" if self.value < self.at_most else "NO"
        elif self.at_least is not None:
            target, met = (
                f"at least {self.at_least:g}",
                "yes" if self.value >= self.at_least else "NO",
            )
        return f"| {self.name} | {self.value:.3g} {self.unit} | {target} | {met} |"
