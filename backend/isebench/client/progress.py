"""How a wait shows its progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

OnProgress = Callable[[int, int], None]
"""Takes the number of finished runs, and the number of all. The second may grow."""
Progress = OnProgress | bool | None
"""A function, or whether to draw a bar. None draws one on a terminal and in a notebook."""


@contextmanager
def showing(progress: Progress) -> Iterator[OnProgress]:
    if progress is None:
        progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    if not isinstance(progress, bool):
        yield progress
    elif not progress:
        yield lambda _finished, _total: None
    else:
        from tqdm import tqdm

        with tqdm(unit=" runs", leave=False, delay=0.5, miniters=0) as bar:

            def show(finished: int, total: int) -> None:
                bar.total = total
                bar.update(finished - bar.n)

            yield show
