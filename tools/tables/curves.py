"""The tables of docs/curves.md."""

from statistics import median_low

from isebench.catalog.catalog import default_catalog
from tools.tables.figures import Cell, Table, measured, name_of, recorded, slashed, slow

# Each operation, and whether it hashes.
OPERATIONS = (
    ("ecdsa-p256", "verify", True),
    ("ecdsa-p256", "sign", True),
    ("ecdsa-p256", "keygen", False),
    ("ecdh-p256", "agree", False),
    ("ecdh-p256", "keygen", False),
    ("ed25519", "verify", True),
    ("ed25519", "sign", True),
    ("ed25519", "keygen", True),
    ("x25519", "agree", False),
    ("x25519", "keygen", False),
)
STYLES = ("compact", "fast")
QUICKEST_STYLES = {
    "ibex": "fast",
    "ibex-maxperf": "fast",
    "cv32e40x": "fast",
    "picorv32": "fast",
    "ibex-micro": "compact",
}

# Public code, measured with `isebench profile`: its name, cycles and stack.
PUBLIC_CODE = {
    ("ecdsa-p256", "verify"): ("micro-ecc 541b3a7", 19_999_021, 896),
    ("x25519", "agree"): ("Monocypher ab2b16d", 4_063_700, 864),
}
SEEDS = range(9)


def cycles() -> Table:
    header = ("`compact`", "`compact`, Zbkb + Zknh", "`fast`", "`fast`, Zbkb + Zknh")
    table: Table = [("Algorithm", "Operation", *header)]
    for algorithm, operation, hashes in OPERATIONS:
        cells = (
            recorded(algorithm, operation, style, extensions).cycles
            if hashes or not extensions
            else None
            for style in STYLES
            for extensions in ("", "zbkb+zknh")
        )
        table.append((name_of(algorithm), f"`{operation}`", *cells))
    return table


def memory() -> Table:
    table: Table = [("Algorithm", "Operation", "`compact`", "`fast`")]
    for algorithm, operation, _ in OPERATIONS:
        runs = (recorded(algorithm, operation, style) for style in STYLES)
        cells = (slashed(run.code_bytes, run.static_bytes, run.stack_bytes) for run in runs)
        table.append((name_of(algorithm), f"`{operation}`", *cells))
    return table


def xbignum() -> Table:
    header = (f"`{style}`{what}" for style in STYLES for what in ("", ", speed-up", ", bytes"))
    table: Table = [("Algorithm", "Operation", *header)]
    for algorithm, operation, _ in OPERATIONS:
        row: list[Cell] = [name_of(algorithm), f"`{operation}`"]
        for style in STYLES:
            software, run = (recorded(algorithm, operation, style, e) for e in ("", "xbignum"))
            memory = slashed(run.code_bytes, run.static_bytes, run.stack_bytes)
            row += [run.cycles, f"{software.cycles / run.cycles:.1f}", memory]
        table.append(row)
    return table


@slow
def xbignum_by_core() -> Table:
    table: Table = [("X25519 `agree` on", "Style", "Software", "XBignum", "Speed-up")]
    for core, style in QUICKEST_STYLES.items():
        request = {"algorithm": "x25519", "implementation": style, "core": core}
        software, unit = (measured(**request, extensions=e).cycles for e in ([], ["xbignum"]))
        name = default_catalog().cores[core].name
        table.append((name, f"`{style}`", software, unit, f"{software / unit:.1f}"))
    return table


def public_code() -> Table:
    table: Table = [("Operation", "Code", "Cycles", "Stack, bytes")]
    for (algorithm, operation), figures in PUBLIC_CODE.items():
        what = f"{name_of(algorithm)} `{operation}`"
        table.append((what, *figures))
        for style in STYLES:
            run = recorded(algorithm, operation, style)
            table.append((what, f"ISEbench `{style}`", run.cycles, run.stack_bytes))
    return table


@slow
def spread() -> Table:
    table: Table = [("`fast` `verify` in software", "Fewest cycles", "Median", "Most")]
    for algorithm in ("ecdsa-p256", "ed25519"):
        runs = [measured(algorithm=algorithm, implementation="fast", seed=s).cycles for s in SEEDS]
        table.append((name_of(algorithm), min(runs), median_low(runs), max(runs)))
    return table
