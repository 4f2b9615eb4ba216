"""The tables of runs from flash and under Clang, in docs/results.md and docs/memory.md."""

from isebench.catalog.catalog import default_catalog, load_catalog
from isebench.catalog.requests.resolve import resolve
from isebench.schema.memory import memory_name, parse_memory
from isebench.schema.spec import RunRequest
from isebench_worker.bench import Bench
from tools.tables.figures import Cell, Table, measured, name_of, slashed, slow

STYLES = ("compact", "fast")
_CONTENDERS: tuple[tuple[str, list[str]], ...] = (
    ("aes-128-ccm", []),
    ("aes-128-ccm", ["zkne"]),
    ("ascon-aead128", []),
    ("ascon-aead128", ["xascon"]),
)
_NAMES = ("AES-128-CCM", "AES with Zkne", "Ascon-AEAD128", "Ascon with XAscon")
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


def _heading(memory: str) -> str:
    name = memory_name(parse_memory(memory))
    return name[0].upper() + name[1:]


def flash() -> Table:
    table: Table = [("Memory system", *_NAMES, "Zkne's speed-up")]
    for memory in _MEMORIES:
        cycles = [_both_styles(*each, memory_system=memory) for each in _CONTENDERS]
        gains = " / ".join(f"{a / b:.2f}" for a, b in zip(cycles[0], cycles[1], strict=True))
        table.append([_heading(memory), *(slashed(*each) for each in cycles), gains])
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


@slow
def layout() -> Table:
    """The same firmware, linked 0, 4, 8 and 12 bytes further on."""
    script, anchor = "rtl/cores/ibex/link.ld", b"KEEP(*(.vectors))"
    sources = default_catalog().sources
    moved = (sources[script].replace(anchor, anchor + b" . += %d;" % n) for n in (0, 4, 8, 12))
    benches = [Bench.create(catalog=load_catalog({**sources, script: text})) for text in moved]

    def spread(algorithm: str, extensions: list[str], style: str, memory: str) -> str:
        request = RunRequest(
            algorithm=algorithm, extensions=extensions, implementation=style, memory_system=memory
        )
        results = (bench.run(resolve(request, bench.catalog)).result for bench in benches)
        cycles = [result.cycles for result in results if result]
        return f"{max(cycles) / min(cycles) - 1:.1%}"

    table: Table = [("Most over fewest cycles", *_NAMES)]
    for memory in ("flash", "ws=8", "ws=5/cache=1024"):
        cells = (" / ".join(spread(*each, s, memory) for s in STYLES) for each in _CONTENDERS)
        table.append([_heading(memory), *cells])
    return table
