"""A report as Markdown with GitHub's tables. It has no charts, whose figures the tables repeat."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from isebench.figures.advice.report.blocks import (
    Block,
    Bullets,
    Cell,
    Chart,
    Document,
    Link,
    Paragraph,
    Table,
)

# What has a meaning anywhere, and what starts a list at the start of a line.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~#$]|^[-+](?=\s|-)|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")


def write(document: Document) -> str:
    parts = [f"# {_text(document.title)}", *map(_block, document.opening)]
    for section in document.sections:
        parts += f"## {_text(section.heading)}", *map(_block, section.blocks)
    return "\n\n".join(filter(None, parts)) + "\n"


def _text(cell: Cell) -> str:
    if isinstance(cell, Link):
        return f"[{_text(cell.text)}]({quote(cell.url, safe=':/[]%')})"
    return _SPECIAL.sub(r"\\\g<0>", " ".join(cell.split()))


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, leads):
            return f"**{_text(text)}**" if leads else _text(text)
        case Bullets(items):
            return "\n".join(f"- {_text(item)}" for item in items)
        case Table():
            lines = [_row(block.headings), _row("--:" if f else "---" for f in block.is_figure)]
            for index, row in enumerate(block.rows):
                mark = "**" * (index == block.chosen_row)
                lines.append(_row(f"{mark}{_text(cell)}{mark}" for cell in row))
            return "\n".join(lines)
        case Chart():
            return ""


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
