"""The packages that only tables and plots need."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing(method: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{method} needs {error.name}. Install it with: pip install pandas matplotlib",
            name=error.name,
        ) from None
