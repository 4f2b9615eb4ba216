"""Replies as Matplotlib plots. Each returns its axes, for the caller to restyle or save."""

import warnings
from collections import Counter
from typing import Any

from isebench.client import frames
from isebench.client.errors import Notice
from isebench.client.optional import importing
from isebench.figures.baselines import baselines_of
from isebench.figures.medians import over_seeds
from isebench.schema.advice import Advice, Candidate
from isebench.schema.matrix import Comparison
from isebench.schema.payload import payload_text
from isebench.schema.run import Run
from isebench.schema.spec import RunSpec
from isebench.schema.values.names import pick

with importing("A plot"):
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.ticker import StrMethodFormatter

_MOST_FUNCTIONS = 15
_MOST_LABELS = 10
_WITH_COMMAS = "{x:,.10g}"


def functions(run: Run, ax: Axes | None) -> Axes:
    if run.result is None:
        raise ValueError(f"The run has no result to plot: its status is {run.status}.")
    cycles: Counter[str] = Counter()
    for node in run.result.profile:
        cycles[node.function] += node.self_cycles
    shown = dict(cycles.most_common(_MOST_FUNCTIONS))
    if others := len(cycles) - len(shown):
        shown[f"{others} others"] = cycles.total() - sum(shown.values())
    ax = ax or _axes(len(shown))
    ax.barh([_literal(name) for name in shown], list(shown.values()))
    spec = run.spec
    using = f"with {'+'.join(spec.extensions)}" if spec.extensions else "in software"
    title = f"{spec.algorithm} {spec.operation}, {spec.implementation}, {using}"
    return _dressed(ax, title, "cycles, without callees")


def comparison(compared: Comparison, metric: str, ax: Axes | None, **bars: Any) -> Axes:
    """Of several seeds, a bar is the run with the median cycles, as on the dashboard."""
    rows = over_seeds(compared.runs, baselines_of(compared.runs))
    measured = [(row.median, row.speedup) for row in rows if row.median]
    if not measured:
        raise ValueError("No run of the comparison has a result to plot.")
    frame = frames.of_runs([run for run, _ in measured])
    frame = frame.assign(case=_case_names([run.spec for run, _ in measured]))
    frame["speedup"] = [float("nan") if ratio is None else ratio for _, ratio in measured]
    metric = pick(metric, list(frame.select_dtypes("number").columns), "metric", "a numeric column")
    if missing := len(rows) - frame[metric].count():
        message = f"{missing} of {len(rows)} rows have no {metric}, and are left out of the plot."
        warnings.warn(message, Notice, stacklevel=3)
    table = frame.pivot_table(metric, "case", "extensions", sort=False, dropna=False)
    ax = ax or _axes(table.size + len(table))
    table.plot.barh(ax=ax, **{"width": 0.8, **bars})
    ax.legend(title="ISE set", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return _dressed(ax, compared.title, f"{metric}, modelled" if metric.endswith("_pj") else metric)


def front(advice: Advice, ax: Axes | None) -> Axes:
    by_energy = advice.request.goal == "energy"

    def gain(chip: Candidate) -> float:
        return (chip.energy_gain or float("nan")) if by_energy else chip.speedup

    def points(chips: list[Candidate]) -> tuple[list[float], list[float]]:
        return [chip.added_ge for chip in chips], [gain(chip) for chip in chips]

    if not advice.candidates:
        raise ValueError(f"The advice has no candidate to plot. {advice.sentence}".strip())
    ax = ax or pyplot.subplots(figsize=(8, 5), layout="constrained")[1]
    if others := [chip for chip in advice.candidates if not chip.on_front]:
        ax.scatter(*points(others), color="0.7", label="Other chips")
    ax.step(*points(advice.front), "o-", where="post", label="Pareto front")
    for chip in advice.front if len(advice.front) <= _MOST_LABELS else []:
        place = (chip.added_ge, gain(chip))
        ax.annotate(_literal(chip.name), place, (5, -11), textcoords="offset points", fontsize=8)
    if advice.best:
        label = f"Best: {_literal(advice.best.name)}"
        ax.scatter(*points([advice.best]), s=220, marker="*", color="C1", zorder=3, label=label)
    if advice.request.budget_ge is not None:
        ax.axvline(advice.request.budget_ge, color="0.4", linestyle=":", label="Budget")
    summed = ", for some chips the sum of their units" * any(c.estimated for c in advice.candidates)
    ax.set(title=_literal(advice.title), xlabel=f"Added gate equivalents{summed}")
    ax.set(ylabel="Energy gain, modelled" if by_energy else "Speed-up")
    ax.xaxis.set_major_formatter(StrMethodFormatter(_WITH_COMMAS))
    ax.legend(frameon=False)
    return ax


def _case_names(specs: list[RunSpec]) -> list[str]:
    """The algorithm, and whatever else but the ISE set and the seed tells these specs apart."""
    fields = [name for name in RunSpec.model_fields if name not in ("extensions", "seed")]
    words = {name: [_word(spec, name) for spec in specs] for name in fields}
    told = [name for name in fields if name == "algorithm" or len(set(words[name])) > 1]
    return [", ".join(filter(None, (words[n][i] for n in told))) for i in range(len(specs))]


def _word(spec: RunSpec, field: str) -> str:
    value = getattr(spec, field)
    if field == "payload":
        return payload_text(value) or ""
    if field == "inputs":
        return f"given {' '.join(value)}" if value else ""
    return value if isinstance(value, str) else f"{field}={value}"


def _axes(bars: int) -> Axes:
    return pyplot.subplots(figsize=(8, 1.5 + 0.22 * bars), layout="constrained")[1]


def _dressed(ax: Axes, title: str, x_label: str) -> Axes:
    ax.set(title=_literal(title), xlabel=x_label, ylabel="")
    ax.xaxis.set_major_formatter(StrMethodFormatter(_WITH_COMMAS))
    ax.yaxis.set_inverted(True)
    return ax


def _literal(text: str) -> str:
    """Matplotlib reads what stands between dollar signs as a formula."""
    return text.replace("$", r"\$")
