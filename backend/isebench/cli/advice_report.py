"""Prints advice in a terminal: the report without its charts and its list of runs."""

import textwrap

from rich import box
from rich.table import Table as RichTable

from isebench.cli.console import print_table, results
from isebench.figures.advice.report.blocks import Block, Bullets, Paragraph, Table, text_of
from isebench.figures.advice.report.contents import document
from isebench.schema.advice import Advice

_LINE = 100
_WIDEST_TEXT = 48


def print_advice(advice: Advice) -> None:
    report = document(advice)
    results.print(report.title, style="bold")
    for block in report.opening:
        _print(block)
    for section in (each for each in report.sections if not each.is_appendix):
        results.print(f"\n{section.heading}", style="bold")
        for block in section.blocks:
            _print(block)


def _print(block: Block) -> None:
    match block:
        case Paragraph(text, leads):
            # The recommendation stays on one line, for a script to find.
            wrapped = text_of(text) if leads else textwrap.fill(text_of(text), _LINE)
            results.print(wrapped, style="green" if leads else None)
        case Bullets(items):
            for item in items:
                results.print(textwrap.fill(f"- {item}", _LINE, subsequent_indent="  "))
        case Table():
            table = RichTable(box=box.SIMPLE_HEAD, show_edge=False)
            for heading, is_figure in zip(block.headings, block.is_figure, strict=True):
                side = "right" if is_figure else "left"
                table.add_column(heading, justify=side, max_width=_WIDEST_TEXT, overflow="fold")  # type: ignore[arg-type]
            for index, row in enumerate(block.rows):
                chosen = index == block.chosen_row
                table.add_row(*map(text_of, row), style="bold green" if chosen else None)
            print_table(table)
