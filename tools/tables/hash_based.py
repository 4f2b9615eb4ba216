"""The tables of docs/hash-based.md."""

from statistics import median

from isebench_worker.oracles.lms import Level, make_up
from tools.tables.figures import Table, measured, recorded, set_name, slashed, slow

STYLES = ("compact", "fast")
SHA2_SETS = ("", "zbkb", "zknh", "zbkb+zknh")
FIGURES = ("`compact`", "`fast`", "Code and constants, bytes", "Stack, bytes")
SIGNATURES = {
    ("hss-lms", "verify"): SHA2_SETS,
    ("slh-dsa-sha2-128s", "verify"): SHA2_SETS,
    ("slh-dsa-sha2-128f", "verify"): ("", "zbkb+zknh"),
    ("slh-dsa-sha2-128f", "keygen"): ("", "zbkb+zknh"),
    ("slh-dsa-shake-128s", "verify"): ("", "zbkb", "xsha3", "xkeccak"),
    ("slh-dsa-shake-128f", "verify"): ("", "zbkb", "xkeccak"),
    ("slh-dsa-shake-128f", "keygen"): ("", "zbkb", "xkeccak"),
}


def _cells(algorithm: str, operation: str, extensions: str, unit: int) -> list[str | int]:
    runs = [recorded(algorithm, operation, style, extensions) for style in STYLES]
    return [
        set_name(extensions),
        *(round(run.cycles / unit) for run in runs),
        slashed(*(run.code_bytes + run.static_bytes for run in runs)),
        slashed(*(run.stack_bytes for run in runs)),
    ]


def macs() -> Table:
    operations = {"hmac-sha-256": "mac", "hmac-sha-512": "mac", "hkdf-sha-256": "derive"}
    table: Table = [("Algorithm", "Extensions", *FIGURES)]
    for algorithm, operation in operations.items():
        table += [(f"`{algorithm}`", *_cells(algorithm, operation, e, 1)) for e in SHA2_SETS]
    return table


def signatures() -> Table:
    table: Table = [("Algorithm", "Operation", "Extensions", *FIGURES)]
    for (algorithm, operation), sets in SIGNATURES.items():
        table += [
            (f"`{algorithm}`", operation, *_cells(algorithm, operation, e, 1000)) for e in sets
        ]
    return table


@slow
def public_code() -> Table:
    request = {"algorithm": "slh-dsa-sha2-128s", "implementation": "fast"}
    runs = [measured(**request, seed=seed) for seed in range(15)]
    cycles = sorted(run.cycles for run in runs)
    spread = f"{cycles[0]:,} to {cycles[-1]:,}"
    return [
        ("Code", "Cycles", "Range", "Stack, bytes"),
        ("Our `fast`", int(median(cycles)), spread, runs[0].memory.stack_bytes),
        ("slhdsa-c, commit 9694008", 13_385_578, None, 4_224),
    ]


@slow
def winternitz() -> Table:
    message = bytes(86)
    table: Table = [("w", "Signature, bytes", "Software", "Zbkb+Zknh")]
    for width in (1, 2, 4, 8):
        inputs = make_up(b"", message, [Level(15, width)]) | {"message": message}
        given = {name: data.hex() for name, data in inputs.items()}
        runs = (
            measured(algorithm="hss-lms", implementation="fast", extensions=each, inputs=given)
            for each in ([], ["zbkb", "zknh"])
        )
        table.append((width, len(inputs["signature"]), *(round(r.cycles / 1000) for r in runs)))
    return table
