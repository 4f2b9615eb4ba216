"""Reads an ISA string, as the RISC-V specification and an ELF file's attributes spell one."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from isebench.catalog.platform import Platform
from isebench.schema.errors import SpecError
from isebench.schema.values.names import quote

IN_EVERY_CORE = frozenset({"zicsr", "zifencei"})
PART_OF = {"zmmul": "m", "zca": "c"}
"""Extensions that a core has because it has a larger one."""
STANDARD = frozenset(
    {*IN_EVERY_CORE, *PART_OF, "zkt", "zkr", "zba", "zbb", "zbc", "zbs", "zicntr", "zihpm"}
    | {"zaamo", "zalrsc", "zawrs", "zacas", "zabha", "zicond", "zihintpause", "zihintntl"}
    | {"zcb", "zcd", "zcf", "zce", "zcmp", "zcmt", "zfh", "zfhmin", "zfa", "zfinx", "zdinx"}
    | {"zicbom", "zicbop", "zicboz", "zimop", "zcmop", "ztso", "smepmp", "sstc", "svinval"}
)
"""Ratified extensions that an ISA string may name though the core may have no unit for them."""

_MOST_NAMES = 100
_LETTERS = "iegmafdqcbvh"
_VERSION = r"(?:[0-9]{1,4}(?:p[0-9]{1,4})?)?"
_LETTER = re.compile(rf"([{_LETTERS}]){_VERSION}")
_LAST_VERSION = re.compile(_VERSION)
_SHORTHANDS = {"g": ("i", "m", "a", "f", "d"), "zk": ("zkn", "zkr", "zkt")}


@dataclass(frozen=True)
class Isa:
    text: str
    xlen: int
    names: tuple[str, ...]
    """Single letters and longer names, without versions, and with shorthands spelt out."""

    def differences(self, platform: Platform, units: Collection[str]) -> list[str]:
        """How what is built differs from this string. `units` are the names that have a unit."""
        built = platform.isa.removeprefix(f"rv{platform.xlen}")
        present = {*built, *IN_EVERY_CORE, *units, *(k for k, v in PART_OF.items() if v in built)}
        present.add("zkt")  # It is a promise about timing, which has a notice of its own.
        lacking = [name.capitalize() for name in dict.fromkeys(self.names) if name not in present]
        # `rv32` alone says nothing but the width.
        extra = [c.upper() for c in built if self.names and c not in self.names]
        found = {"with": extra, "without": lacking}
        return [f"{word} {', '.join(names)}" for word, names in found.items() if names]


def parse_isa(text: str, known: Collection[str], field: str) -> Isa | None:
    """None unless the text starts as one. A name in `known`, such as `xgf128`, keeps its number."""
    if not (start := re.match(r"rv_?(32|64|128)", text.lower())):
        return None
    names: list[str] = []
    for chunk in text.lower()[start.end() :].split("_"):
        at = 0
        while at < len(chunk) and chunk[at] not in "zsx" and chunk[at:] not in known:
            _check_count(names, text, field)
            if not (letter := _LETTER.match(chunk, at)):
                if at == 0:
                    break  # Perhaps a misspelt name, for which the caller has suggestions.
                problem = f"{quote(chunk[at])} in {quote(text)} is not an extension of RISC-V."
                raise SpecError(field, problem)
            names.append(letter[1])
            at = letter.end()
        if name := chunk[at:]:
            _check_count(names, text, field)
            names.append(_without_version(name, known))
    spelt_out = (each for name in names for each in _SHORTHANDS.get(name, (name,)))
    return Isa(text, int(start[1]), tuple(spelt_out))


def _check_count(names: list[str], text: str, field: str) -> None:
    if len(names) >= _MOST_NAMES:
        raise SpecError(field, f"{quote(text)} names over {_MOST_NAMES} extensions, the limit.")


def _without_version(name: str, known: Collection[str]) -> str:
    # A version has at most nine characters, so only so many ends are tried.
    for end in range(len(name), max(len(name) - 10, 0), -1):
        stem = name[:end]
        is_known = stem in known or stem in STANDARD or stem in _SHORTHANDS
        if is_known and _LAST_VERSION.fullmatch(name, end):
            return stem
    return name
