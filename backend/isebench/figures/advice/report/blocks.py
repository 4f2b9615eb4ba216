"""What a report is made of. All text in it is plain, and each format escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Link(NamedTuple):
    text: str
    url: str


Cell = str | Link


def text_of(cell: Cell) -> str:
    return cell.text if isinstance(cell, Link) else cell


@dataclass(frozen=True)
class Paragraph:
    text: Cell
    leads: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Table:
    """A heading that starts with `>` is of a column of figures, which stands flush right."""

    marked_headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    chosen_row: int | None = None

    @property
    def headings(self) -> list[str]:
        return [heading.removeprefix(">") for heading in self.marked_headings]

    @property
    def is_figure(self) -> list[bool]:
        return [heading.startswith(">") for heading in self.marked_headings]


Ink = Literal["text", "faint", "grid", "accent", "chosen"]
COLOURS: dict[Ink, str] = {
    "text": "1F2328",
    "faint": "8C959F",
    "grid": "E1E4E8",
    "accent": "1C6FB8",
    "chosen": "C2410C",
}


class Box(NamedTuple):
    """From its top left corner, with y growing downwards. A thin one is a line."""

    x: float
    y: float
    width: float
    height: float
    ink: Ink


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    ink: Ink
    hollow: bool


class Label(NamedTuple):
    """`y` is its middle."""

    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"]
    ink: Ink = "text"


@dataclass(frozen=True)
class Chart:
    """Only shapes that both SVG and plain LaTeX can draw."""

    caption: str
    width: int
    height: int
    shapes: Sequence[Box | Dot | Label]


Block = Paragraph | Bullets | Table | Chart


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence[Block]
    is_appendix: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    opening: Sequence[Block]
    sections: Sequence[Section]
