"""Options that several commands share."""

from typing import Annotated

import typer

Optimization = Annotated[str | None, typer.Option(help="GCC's level, such as O2.")]
Timing = Annotated[
    bool | None,
    typer.Option("--constant-timing/--variable-timing", help="Data-independent timing, or not."),
]
Seed = Annotated[int | None, typer.Option(help="The source of the inputs that are not given.")]
Inputs = Annotated[
    list[str] | None, typer.Option("--input", metavar="NAME=HEX", help="Exact input bytes.")
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Print JSON as the API does, and nothing else.")
]
