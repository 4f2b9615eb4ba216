"""The tables of runs from flash and under Clang, in docs/results.md and docs/memory.md."""

from isebench.schema.memory import memory_name, parse_memory
from tools.tables.figures import Cell, Table, measured, name_of, set_name, slashed, slow

STYLES = ("compact", "fast")
_CONTENDERS = (
    ("aes-128-ccm", []),
    ("aes-128-ccm", ["zkne"]),
    ("ascon-aead128", []),
    ("ascon-aead128", ["xascon"]),
)
_MEMORIES = (
    *("ideal", "flash", "ws=5", "ws=5/prefetch", "ws=5/tables=ram"),
    *("ws=5/cache=1024", "ws=5/cache=4096"),
)


def _both_styles(algorithm: str, extensions: list[str], **platform: str) -> list[int]:
    return [
        measured(
            algorithm=algorithm, extensions=extensions, implementation=style, **platform
        ).cycles
        for style in STYLES
    ]


def flash() -> Table:
    names = (f"with {set_name(ids)}" if ids else name_of(name) for name, ids in _CONTENDERS)
    table: Table = [("Memory system", *names, "Zkne's speed-up")]
    for memory in _MEMORIES:
        cycles = [_both_styles(*each, memory_system=memory) for each in _CONTENDERS]
        gains = " / ".join(f"{a / b:.2f}" for a, b in zip(cycles[0], cycles[1], strict=True))
        name = memory_name(parse_memory(memory))
        table.append([name[0].upper() + name[1:], *(slashed(*each) for each in cycles), gains])
    return table


@slow
def compilers() -> Table:
    table: Table = [("Algorithm", "GCC", "Clang")]
    for algorithm in ("sha-256", "sha-512", "aes-128-ccm", "chacha20-poly1305", "ml-kem-768"):
        cells: list[Cell] = [
            slashed(*_both_styles(algorithm, [], compiler=name)) for name in ("gcc", "clang")
        ]
        table.append([name_of(algorithm), *cells])
    return table
