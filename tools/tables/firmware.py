"""The tables of docs/firmware.md."""

from collections import defaultdict

from isebench.catalog.catalog import default_catalog
from isebench.schema.spec import DEFAULT_CORE
from tools.tables.figures import Table, name_of, recorded

BIT_MANIPULATION = ("sha-256", "sha-512", "sha3-256", "sm3", "ascon-aead128", "chacha20-poly1305")
SMALL_CORES = ("ibex-micro", "picorv32")


def _first_operation(algorithm: str) -> str:
    return next(iter(default_catalog().algorithms[algorithm].operations))


def bit_manipulation() -> Table:
    sets = {"software": "", "Zbb": "zbb", "Zbkb": "zbkb"}
    columns = [(style, name) for style in ("compact", "fast") for name in sets]
    table: Table = [("Algorithm", *(f"`{style}`, {name}" for style, name in columns))]
    for algorithm in BIT_MANIPULATION:
        operation = _first_operation(algorithm)
        cells = (recorded(algorithm, operation, s, sets[name]).cycles for s, name in columns)
        table.append((name_of(algorithm), *cells))
    return table


def address_generation() -> Table:
    sets = {"Software": "", "Zba": "zba", "XSboxAddr": "xsboxaddr"}
    table: Table = [("One block, `fast`", *sets)]
    for algorithm in ("aes-128", "sm4", "camellia-128", "seed"):
        cells = (recorded(algorithm, "encrypt", "fast", names).cycles for names in sets.values())
        table.append((name_of(algorithm), *cells))
    return table


def missing_styles() -> Table:
    catalog = default_catalog()
    table: Table = [("Core", "Style", "Algorithms that have it on Ibex", "On this core")]
    for core in SMALL_CORES:
        counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for algorithm in catalog.algorithms.values():
            own = catalog.on(core).firmware.styles(algorithm)
            for style in catalog.on(DEFAULT_CORE).firmware.styles(algorithm):
                counts[style][0] += 1
                counts[style][1] += style in own
        for style in ("compact", "fast", "constant-time"):
            table.append((catalog.cores[core].name, f"`{style}`", *counts[style]))
    return table
