"""A library: someone's own code for the whole of an algorithm, which becomes a style of it."""
# Ruff cannot see that these are Pydantic models, which copy their defaults.
# ruff: noqa: RUF012

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from os.path import normpath
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from isebench.catalog.kinds import KINDS
from isebench.catalog.manifests.algorithm import Algorithm, Variant
from isebench.catalog.manifests.base import FileName, Id, Name, Text, Xlen, with_exact_keys
from isebench.schema.errors import SpecError
from isebench.schema.options import OPTIMIZATIONS
from isebench.schema.values.names import pick


def _level(name: str) -> str:
    try:
        return pick(name, OPTIMIZATIONS, "optimization", "an optimisation level")
    except SpecError as error:
        raise ValueError(error.message.rstrip(".")) from None


def _plain(value: Any) -> Any:
    """A macro's value stands in a bundle's Makefile."""
    if isinstance(value, str) and not re.fullmatch(r'[\w "<>()./,+*|-]*', value, re.ASCII):
        raise ValueError('A macro takes letters, digits and "<>()./,+*|- only. Use a header')
    return int(value) if isinstance(value, bool) else value


class Library(Variant):
    algorithm: Text
    style: Id
    """What a run names as its `implementation`."""
    styles: list[Id] = Field([], exclude=True)
    sources: list[FileName] = Field(min_length=1)
    """Each may be a pattern, such as `library/*.c`."""
    operations: list[Name] = []
    """By default, those that every algorithm of the kind has."""
    optimization: Annotated[Text, AfterValidator(_level)] = "O2"
    xlens: list[Xlen] = [32, 64]
    defines: dict[str, Annotated[int | str, BeforeValidator(_plain)]] = {}  # type: ignore[assignment]

    @model_validator(mode="before")
    @classmethod
    def _has_one_style(cls, table: Any) -> Any:
        if isinstance(table, dict) and "styles" in with_exact_keys(table, ["styles"]):
            raise ValueError('A library has one name, as in style = "mbedtls", and no `styles`')
        return table

    def of(self, algorithm: Algorithm, files: Mapping[str, bytes]) -> "Library":
        """With exact names, its default operations, and the files that its patterns match."""
        usual = (o.id for o in KINDS[algorithm.kind].operations if not o.optional)
        macro = "ALGORITHM_" + algorithm.id.upper().replace("-", "_")
        exact = {
            "algorithm": algorithm.id,
            "name": self.name or self.style,
            "styles": [self.style],
            "operations": self.operations or list(usual),
            "sources": [name for each in self.sources for name in self._matching(each, files)],
            "defines": {macro: 1, **self.defines},
        }
        return self.model_copy(update=exact)

    def _matching(self, pattern: str, files: Mapping[str, bytes]) -> list[str]:
        """A pattern that matches nothing stays, and so is reported as a missing source."""
        within, slash, wanted = pattern.rpartition("/")
        if "*" not in wanted:
            return [pattern]
        folder = normpath(f"{self.folder}/{within}")
        names = (name for parent, _, name in (p.rpartition("/") for p in files) if parent == folder)
        return sorted(within + slash + n for n in names if fnmatchcase(n, wanted)) or [pattern]


def library_part(algorithm: str, operation: str) -> str:
    """The one part of which an operation is made in a library's style."""
    return f"{algorithm} {operation}"
