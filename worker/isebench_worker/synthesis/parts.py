"""An elaborated design as parts that are synthesized and cached apart, and joined again as cells.

A part's text has no source positions, and numbers its nameless cells and wires from 0. So neither
a comment nor an edit to another part changes it.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count

_MODULE = re.compile(r"^module \\(\S+)\n.*?^end\n", re.MULTILINE | re.DOTALL)
_POSITION = re.compile(r"^ *attribute \\(?:src|hdlname) .*\n", re.MULTILINE)
_INSTANCE = re.compile(r"^  cell \\(\S+) ", re.MULTILINE)
_PORT = re.compile(r"^  wire (?:[^\\\n]* )?(?:input|output|inout) \d.*\n", re.MULTILINE)
# Such as $12y and $procmux$34_Y, but not a cell's type, such as $mem_v2. A memory's is in quotes.
_NAMELESS = re.compile(r'(?<=[ "])\$(?:\d|[^\s$]*\$)[^\s"]*')
_CONSTANTS = ("$false", "$true", "$undef")


def without_positions(rtlil: str) -> str:
    """Less all that a comment or the layout of the sources can change."""
    return _POSITION.sub("", rtlil)


def split(rtlil: str, top: str, stands_alone: Callable[[str], bool]) -> dict[str, str]:
    """The RTLIL of each part, by its first module. In it, the other parts are black boxes.

    `stands_alone` gets a module's name as slang has it: that of the RTL, `$`, and its instance.
    """
    modules = {found[1]: found[0] for found in _MODULE.finditer(without_positions(rtlil))}
    parts: dict[str, str] = {}
    roots = [top]
    for root in roots:
        texts, members = [], [root]
        for member in members:
            texts.append(modules[member])
            for name in dict.fromkeys(_INSTANCE.findall(modules[member])):
                if name in modules and stands_alone(name):
                    ports = "".join(_PORT.findall(modules[name]))
                    texts.append(f"attribute \\blackbox 1\nmodule \\{name}\n{ports}end\n")
                    roots.append(name)
                elif name in modules:
                    members.append(name)
        parts[root] = _renumbered("".join(texts))
    return parts


def without_place(name: str, rtlil: str) -> tuple[str, str]:
    """The part's name and text, less where it lies in the chip, unless it holds other parts."""
    module, _, place = name.partition("$")
    if not place or "attribute \\blackbox" in rtlil:
        return name, rtlil
    return f"{module}$", rtlil.replace(f"${place}", "$")


def _renumbered(rtlil: str) -> str:
    names: dict[str, str] = {}
    return _NAMELESS.sub(lambda found: names.setdefault(found[0], f"$e{len(names)}"), rtlil)


def join(blifs: Mapping[str, str], top: str) -> str:
    """One flat BLIF from that of each part. A part's nets get its number as a prefix."""
    numbers = count(1)

    def lines(part: str, prefix: str, outside: Mapping[str, str]) -> Iterator[str]:
        def net(name: str) -> str:
            return name if name in _CONSTANTS else prefix + name

        for line in blifs[part].splitlines():
            keyword, *words = line.split() or [""]
            if keyword in (".gate", ".subckt"):
                pins = (word.partition("=") for word in words[1:])
                nets = {pin: net(name) for pin, _, name in pins}
                if words[0] in blifs:
                    yield from lines(words[0], f"{next(numbers)}/", nets)
                else:
                    yield " ".join([keyword, words[0], *map("=".join, nets.items())])
            elif keyword == ".conn":
                yield f".conn {net(words[0])} {net(words[1])}"
            elif not prefix or keyword in (".latch", ".names"):
                yield line
            elif keyword == ".inputs":
                yield from (f".conn {outside.get(port, '$undef')} {net(port)}" for port in words)
            elif keyword == ".outputs":
                yield from (f".conn {net(p)} {outside[p]}" for p in words if p in outside)

    return "\n".join([*lines(top, "", {}), ""])
