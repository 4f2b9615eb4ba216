"""An answer as a document. `contents` says what is in it, and each format only sets that."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from isebench.figures.advice.report import html, latex, markdown
from isebench.figures.advice.report.contents import document
from isebench.schema.advice import Advice

Format = Literal["html", "markdown", "latex", "json"]


class Kind(NamedTuple):
    suffix: str
    media_type: str
    write: Callable[[Advice, str | None], str]


FORMATS: dict[Format, Kind] = {
    "html": Kind("html", "text/html", lambda *given: html.write(document(*given))),
    "markdown": Kind("md", "text/markdown", lambda *given: markdown.write(document(*given))),
    "latex": Kind("tex", "text/x-tex", lambda *given: latex.write(document(*given))),
    "json": Kind("json", "application/json", lambda it, _: f"{it.model_dump_json(indent=2)}\n"),
}


def render(advice: Advice, format: Format = "html", server: str | None = None) -> str:
    """Of advice that has succeeded. Given the server's address, it links to every run."""
    return FORMATS[format].write(advice, server and server.rstrip("/"))
