"""A report as one HTML file, which needs no script and no other file."""

from html import escape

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
)

_STYLE = """
@page { margin: 18mm }
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff;
  max-width: 54em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h1 { font-size: 1.7em; line-height: 1.2 }
h2 { font-size: 1.2em; margin-top: 2em; break-after: avoid }
a { color: #1c6fb8 }
li { margin: .3em 0 }
.lead { font-size: 1.2em; font-weight: 600; border-left: 4px solid #c2410c; padding-left: .8em }
.wide { overflow-x: auto; margin: 1em 0 }
table { border-collapse: collapse; width: 100%; font-size: .9em }
th, td { padding: .3em .6em; text-align: left; vertical-align: top;
  border-bottom: 1px solid #e1e4e8 }
th { border-color: #8c959f; vertical-align: bottom }
.figure { text-align: right; font-variant-numeric: tabular-nums }
td.figure { white-space: nowrap }
.chosen { font-weight: 600; background: #fff1e8; print-color-adjust: exact }
.appendix table { font-size: .8em }
.appendix td { padding-block: .1em }
figure { margin: 1em 0 }
figcaption { font-size: .85em; color: #57606a }
svg { width: 100%; height: auto; font-size: 11.5px }
p:has(+ .wide) { break-after: avoid }
tr, figure, li { break-inside: avoid }
@media print {
  body { font-size: 9.5pt; max-width: none; margin: 0; padding: 0 }
  .wide { overflow: visible }
  .appendix { break-before: page }
  a { color: inherit; text-decoration: none }
}
"""


def write(document: Document) -> str:
    title = escape(document.title)
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<main>",
        f"<h1>{title}</h1>",
        *map(_block, document.opening),
    ]
    for section in document.sections:
        parts.append('<section class="appendix">' if section.is_appendix else "<section>")
        parts += f"<h2>{escape(section.heading)}</h2>", *map(_block, section.blocks), "</section>"
    return "\n".join([*parts, "</main>\n</body>\n</html>\n"])


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, leads):
            return f'<p class="lead">{_cell(text)}</p>' if leads else f"<p>{_cell(text)}</p>"
        case Bullets(items):
            return "\n".join(["<ul>", *(f"<li>{escape(item)}</li>" for item in items), "</ul>"])
        case Table():
            return _table(block)
        case Chart(caption, width, height, shapes):
            svg = f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(caption)}">'
            end = f"</svg>\n<figcaption>{escape(caption)}</figcaption>\n</figure>"
            return "\n".join([f"<figure>\n{svg}", *map(_shape, shapes), end])


def _cell(cell: Cell) -> str:
    if isinstance(cell, Link):
        return f'<a href="{escape(cell.url)}">{escape(cell.text)}</a>'
    return escape(cell)


def _table(table: Table) -> str:
    classes = [' class="figure"' * is_figure for is_figure in table.is_figure]
    head = (f"<th{c}>{escape(text)}</th>" for c, text in zip(classes, table.headings, strict=True))
    lines = [f'<div class="wide"><table>\n<thead><tr>{"".join(head)}</tr></thead>\n<tbody>']
    for index, row in enumerate(table.rows):
        cells = "".join(f"<td{c}>{_cell(cell)}</td>" for c, cell in zip(classes, row, strict=True))
        start = '<tr class="chosen">' if index == table.chosen_row else "<tr>"
        lines.append(f"{start}{cells}</tr>")
    return "\n".join([*lines, "</tbody>\n</table></div>"])


def _shape(shape: Box | Dot | Label) -> str:
    colour = f"#{COLOURS[shape.ink]}"
    if isinstance(shape, Box):
        size = f'width="{shape.width:.1f}" height="{shape.height:.1f}"'
        return f'<rect x="{shape.x:.1f}" y="{shape.y:.1f}" {size} fill="{colour}"/>'
    if isinstance(shape, Dot):
        paint = f'fill="{"#fff" if shape.hollow else colour}" stroke="{colour}" stroke-width="1.6"'
        return f'<circle cx="{shape.x:.1f}" cy="{shape.y:.1f}" r="{shape.radius}" {paint}/>'
    place = f'x="{shape.x:.1f}" y="{shape.y + 4:.1f}" text-anchor="{shape.anchor}"'
    return f'<text {place} fill="{colour}">{escape(shape.text)}</text>'
