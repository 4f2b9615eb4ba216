"""What a SystemVerilog file says, without its comments and layout. It needs no toolchain."""

import re
from functools import lru_cache

from isebench.schema.values.digest import digest_of

_TOKEN = re.compile(
    rb"""
    (?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) )
    | (?P<macro> `define[ \t]+\w+\(? )      # With its bracket, if it takes arguments.
    | (?P<continued> \\\r?\n )
    | (?P<newline> \n )
    | "(?:[^"\\]|\\.)*"?
    | \\\S+                                # An escaped name.
    | '[sS]?[bodhBODH][\w?]*                # A number's base and digits.
    | '?[\w$`]+ (?:\.\d\w*)?
    | <<<= | >>>= | <<< | >>> | <<= | >>= | [=!]=[=?] | <-> | \|-> | \|=>
    | [-+*/%&|^<>=!:]= | \+\+ | -- | \*\* | && | \|\| | << | >> | ~[&|^] | \^~
    | -> | [-+:]: | \.\*
    | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_PRAGMA = re.compile(rb"/[/*]\s*(?:synthesis|synopsys|pragma)\s+(?:translate_|\w+_case)")


def tokens(text: bytes) -> list[bytes]:
    """Two files with the same tokens elaborate alike. A pragma and a macro's end are tokens."""
    found, in_macro = [], False
    for token in _TOKEN.finditer(text):
        match token.lastgroup:
            case "comment" if not _PRAGMA.match(token[0]):
                continue
            case "continued":
                continue
            case "newline":
                found += [b"\n"] if in_macro else []
                in_macro = False
            case "macro":
                found += token[0].split()
                in_macro = True
            case _:
                found.append(token[0])
    return found


@lru_cache(maxsize=1024)
def token_digest(text: bytes) -> str:
    return digest_of(text if b"`__LINE__" in text else b"\0".join(tokens(text)))
