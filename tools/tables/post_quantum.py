"""The tables on what the post-quantum units gain, in docs/results.md and docs/ml-dsa.md."""

from statistics import mean

from isebench.catalog.catalog import default_catalog
from isebench.figures.area import area_of, shipped_area
from tools.tables.figures import Cell, Table, name_of, recorded, result_of, set_name, slow, study

KEM, DSA = ("ml-kem-768", "decaps"), ("ml-dsa-44", "verify")
SETS = (
    *("", "zbkb", "xkyber", "xsha3", "xmldsa", "xkeccak"),
    *("xkeccak+xkyber", "xkeccak+xmldsa", "xkeccak+xkyber+xmldsa"),
)


def _added_ge(extensions: str) -> Cell:
    figure = area_of(shipped_area("ibex"), extensions.split("+")) if extensions else None
    return round(figure.added_ge) if figure else None


def _cycles(run: tuple[str, str], extensions: str, style: str = "fast") -> int:
    """Without the other scheme's unit, which its code does not use."""
    idle = "xmldsa" if run == KEM else "xkyber"
    used = "+".join(name for name in extensions.split("+") if name != idle)
    return recorded(*run, style, used).cycles


def gains() -> Table:
    columns = (title for a, o in (KEM, DSA) for title in (f"{name_of(a)} {o}, cycles", "Speed-up"))
    table: Table = [("Set", "Added area, GE", *columns)]
    for extensions in SETS:
        cells: list[Cell] = [set_name(extensions), _added_ge(extensions)]
        for run in (KEM, DSA):
            cycles = _cycles(run, extensions)
            cells += [cycles, f"{_cycles(run, '') / cycles:.2f}"]
        table.append(cells)
    return table


def arithmetic_units() -> Table:
    def saved(run: tuple[str, str], unit: str, beside: str, style: str) -> str:
        both = f"{beside}+{unit}".lstrip("+")
        return f"{1 - _cycles(run, both, style) / _cycles(run, beside, style):.0%}"

    header = ("Cycles saved, `compact` / `fast`", "Added area, GE", "Alone", "Beside XKeccak")
    table: Table = [header]
    for run, unit in ((KEM, "xkyber"), (DSA, "xmldsa")):
        cells = (
            " / ".join(saved(run, unit, beside, style) for style in ("compact", "fast"))
            for beside in ("", "xkeccak")
        )
        table.append((f"{set_name(unit)} in {name_of(run[0])} {run[1]}", _added_ge(unit), *cells))
    return table


@slow
def horcrux() -> Table:
    source = study("horcrux")
    table: Table = [("Thousands of cycles", "Our set", "HORCRUX", "Ours", "Theirs over ours")]
    for row in source.rows:
        (spec,) = source.specs_of(row, default_catalog())
        ours = mean(result_of(sample).cycles for sample in row.samples(spec))
        theirs = row.published["cycles"]
        name, thousands = f"{name_of(row.algorithm)} {row.operation}", (theirs / 1000, ours / 1000)
        table.append(
            (name, set_name(spec.extensions), *map(round, thousands), f"{theirs / ours:.1f}")
        )
    return table
