"""The tables of docs/keccak.md."""

from tools.tables.figures import Table, measured, recorded, set_name, slashed, slow

STYLES = ("compact", "fast")
SETS = ("", "zbkb", "xsha3", "xkeccak")
NAMES = [set_name(each) for each in SETS]


def permutation() -> Table:
    figures = ("`compact`", "`fast`", "Speed-up of `fast`", "Code and constants, bytes")
    table: Table = [("Keccak-f[1600], cycles", *figures)]
    software = recorded("keccak-f1600", "permute", "fast").cycles
    for each in SETS:
        runs = [recorded("keccak-f1600", "permute", style, each) for style in STYLES]
        sizes = slashed(*(run.code_bytes + run.static_bytes for run in runs))
        speedup = f"{software / runs[1].cycles:.2f}"
        table.append((set_name(each), *(run.cycles for run in runs), speedup, sizes))
    return table


def algorithms() -> Table:
    table: Table = [("`fast`, cycles", "Message, bytes", *NAMES)]
    for algorithm, operation, payloads in (
        ("sha3-256", "hash", {"zigbee": 86, 1024: 1024}),
        ("shake128", "hash", {1024: 1024}),
        ("turboshake128", "hash", {1024: 1024}),
        ("kmac128", "mac", {"zigbee": 86}),
        ("slh-dsa-shake-128s", "verify", {"zigbee": 86}),
    ):
        for payload, size in payloads.items():
            runs = (recorded(algorithm, operation, "fast", e, payload=payload) for e in SETS)
            table.append((f"`{algorithm}` {operation}", size, *(run.cycles for run in runs)))
    return table


@slow
def slh_dsa() -> Table:
    """SLH-DSA-SHAKE-128s takes too long to sign."""
    table: Table = [("`fast` with XKeccak, thousands of cycles", "keygen", "sign", "verify")]
    for name in ("slh-dsa-shake-128f", "slh-dsa-shake-128s"):
        cells: list[int | None] = []
        for operation in ("keygen", "sign", "verify"):
            if (name[-1], operation) == ("s", "sign"):
                cells.append(None)
                continue
            run = measured(
                algorithm=name, operation=operation, implementation="fast", extensions=["xkeccak"]
            )
            cells.append(round(run.cycles / 1000))
        table.append((f"`{name}`", *cells))
    return table
