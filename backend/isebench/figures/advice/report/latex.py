"""A report as a LaTeX article. It needs only packages that every distribution has."""

import math
from collections.abc import Sequence
from urllib.parse import quote

from isebench.figures.advice.report.blocks import (
    COLOURS,
    Block,
    Box,
    Bullets,
    Cell,
    Chart,
    Document,
    Dot,
    Label,
    Link,
    Paragraph,
    Table,
    text_of,
)

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=20mm]{geometry}
\usepackage{array,booktabs,longtable,xcolor}
\usepackage[hidelinks]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\tabcolsep}{4pt}
\setlength{\emergencystretch}{3em}"""

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"}
    # The first two would be taken for options of a command before them. The others may end a line.
    | {"[": "{[}", "*": "{*}", "_": r"\_\allowbreak{}", "+": r"+\allowbreak{}"}
)
_LINE_LETTERS = 100
"""About so many letters of a table fill the width of the page."""


def write(document: Document) -> str:
    parts = [rf"{{\LARGE\bfseries\raggedright {_text(document.title)}\par}}"]
    parts += map(_block, document.opening)
    for section in document.sections:
        heading = rf"\section*{{{_text(section.heading)}}}"
        parts += r"\clearpage" * section.is_appendix + heading, *map(_block, section.blocks)
    body = "\n\n".join(parts)
    colours = (rf"\definecolor{{{ink}}}{{HTML}}{{{value}}}" for ink, value in COLOURS.items())
    preamble = "\n".join([_PREAMBLE, *colours, *_stand_ins(body)])
    return f"{preamble}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _stand_ins(body: str) -> list[str]:
    """pdfLaTeX stops at a letter that its fonts lack, so it is told to print the code point."""
    known = {c for page in ("cp1252", "cp1250") for c in bytes(range(256)).decode(page, "ignore")}
    codes = sorted(f"{ord(character):04X}" for character in set(body) - known)
    lines = [rf"  \DeclareUnicodeCharacter{{{code}}}{{\texttt{{[U+{code}]}}}}" for code in codes]
    return [r"\ifdefined\DeclareUnicodeCharacter", *lines, r"\fi"] if lines else []


def _text(cell: Cell) -> str:
    if isinstance(cell, Link):
        address = quote(cell.url, safe=":/").replace("%", r"\%")
        return rf"\href{{{address}}}{{{_text(cell.text)}}}"
    printable = "".join(character if character.isprintable() else " " for character in cell)
    return printable.translate(_ESCAPES).replace("--", "-{}-")


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, leads):
            return rf"{{\large\bfseries {_text(text)}\par}}" if leads else _text(text)
        case Bullets(items):
            lines = (rf"\item {_text(item)}" for item in items)
            return "\n".join([r"\begin{itemize}", *lines, r"\end{itemize}"])
        case Table():
            return _table(block)
        case Chart():
            return _chart(block)


def _table(table: Table) -> str:
    shares = _widths(table)
    columns = "".join(
        rf">{{\ragged{'left' if is_figure else 'right'}\arraybackslash}}"
        rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}"
        for is_figure, share in zip(table.is_figure, shares, strict=True)
    )
    lines = [rf"{{\small\begin{{longtable}}{{{columns}}}", r"\toprule"]
    lines += _row(table.headings, bold=True), r"\midrule\endhead", r"\bottomrule\endfoot"
    lines += (_row(row, index == table.chosen_row) for index, row in enumerate(table.rows))
    return "\n".join([*lines, r"\end{longtable}}"])


def _widths(table: Table) -> list[float]:
    """A column of figures gets the room that it needs, and long text wraps in what is left."""
    needs = []
    for index, heading in enumerate(table.headings):
        longest = max((len(text_of(row[index])) for row in table.rows), default=0)
        wrapped = longest if longest <= 20 else 20 + 2.5 * math.sqrt(longest - 20)
        needs.append(3.5 + max(wrapped, 1.2 * max(map(len, heading.split()))))
    fixed = sum(need for need in needs if need < 24)
    wide = sum(needs) - fixed
    if not wide or fixed > 0.7 * _LINE_LETTERS:
        return [0.995 * need / sum(needs) for need in needs]
    stretch = (0.995 * _LINE_LETTERS - fixed) / wide
    return [need * (stretch if need >= 24 else 1) / _LINE_LETTERS for need in needs]


def _row(cells: Sequence[Cell], bold: bool) -> str:
    texts = (rf"\textbf{{{_text(cell)}}}" if bold else _text(cell) for cell in cells)
    return " & ".join(texts) + r" \\"


def _chart(chart: Chart) -> str:
    # A tall chart is scaled to a page.
    unit = min(0.995 / chart.width, 1.3 / chart.height)
    lines = [rf"\begin{{minipage}}{{\linewidth}}\setlength{{\unitlength}}{{{unit:.5f}\linewidth}}"]
    lines.append(rf"\footnotesize\begin{{picture}}({chart.width},{chart.height})")
    lines += (_shape(shape, chart.height) for shape in chart.shapes)
    lines += r"\end{picture}", "", _text(chart.caption), r"\end{minipage}"
    return "\n".join(lines)


def _shape(shape: Box | Dot | Label, height: int) -> str:
    y = height - shape.y
    if isinstance(shape, Box):
        y -= shape.height
        drawn = rf"\rule{{{shape.width:.1f}\unitlength}}{{{shape.height:.1f}\unitlength}}"
    elif isinstance(shape, Dot):
        drawn = rf"\circle*{{{2 * shape.radius + 1:.0f}}}"
        if shape.hollow:
            inner = rf"\color{{white}}\circle*{{{2 * shape.radius - 2:.0f}}}"
            drawn = rf"\put(0,0){{{drawn}}}\put(0,0){{{inner}}}"
    else:
        side = {"start": "[l]", "middle": "", "end": "[r]"}[shape.anchor]
        drawn = rf"\makebox(0,0){side}{{{_text(shape.text)}}}"
    return rf"\put({shape.x:.1f},{y:.1f}){{\color{{{shape.ink}}}{drawn}}}"
