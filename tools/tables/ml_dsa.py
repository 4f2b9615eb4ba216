"""The tables of docs/ml-dsa.md."""

import itertools

from tools.tables.figures import Table, measured, recorded, slashed, slow

# With the number of attempts that table 1 of FIPS 204 expects.
ALGORITHMS = {"ml-dsa-44": 4.25, "ml-dsa-65": 5.1, "ml-dsa-87": 3.85}
STYLES = ("compact", "fast")
UNITS = "xkeccak+xmldsa"


def _thousands(count: float) -> int:
    return round(count / 1000)


def cycles() -> Table:
    table: Table = [("Thousands of cycles, keygen / verify", "Extensions", "`compact`", "`fast`")]
    for algorithm in ALGORITHMS:
        for extensions in ("", "zbkb", "xmldsa", "xkeccak", UNITS):
            runs = (
                [recorded(algorithm, each, style, extensions) for each in ("keygen", "verify")]
                for style in STYLES
            )
            cells = (slashed(*(_thousands(run.cycles) for run in both)) for both in runs)
            table.append((f"`{algorithm}`", extensions or "none", *cells))
    return table


def routines() -> Table:
    table: Table = [("Cycles, software / XMlDsa", "`compact`", "`fast`")]
    for operation in ("ntt", "inverse-ntt", "multiply", "high-bits"):
        cells = (
            slashed(*(recorded("ml-dsa-44", operation, style, e).cycles for e in ("", "xmldsa")))
            for style in STYLES
        )
        table.append((f"`{operation}`", *cells))
    return table


@slow
def signing() -> Table:
    counts = ("With one attempt", "Each further", "Attempts expected", "Mean")
    table: Table = [("Thousands of cycles", "Extensions", *counts)]
    for (algorithm, expected), extensions in itertools.product(ALGORITHMS.items(), ("", UNITS)):
        by_attempts: dict[int, int] = {}
        seeds = iter(range(20))
        while len(by_attempts) < 2:
            request = {"algorithm": algorithm, "operation": "sign", "implementation": "fast"}
            result = measured(**request, extensions=extensions, seed=next(seeds))
            by_attempts[result.tallies["attempts"]] = result.cycles
        (few, quicker), (many, slower) = sorted(by_attempts.items())
        further = (slower - quicker) / (many - few)
        first = quicker - (few - 1) * further
        mean = _thousands(first + (expected - 1) * further)
        cells = (_thousands(first), _thousands(further), expected, mean)
        table.append((f"`{algorithm}`", extensions or "none", *cells))
    return table


def memory() -> Table:
    table: Table = [("Bytes, keygen / sign / verify", "Style", "Stack", "Code and constants")]
    for algorithm in ALGORITHMS:
        for style in STYLES:
            runs = [recorded(algorithm, each, style) for each in ("keygen", "sign", "verify")]
            stack = slashed(*(run.stack_bytes for run in runs))
            fixed = slashed(*(run.code_bytes + run.static_bytes for run in runs))
            table.append((f"`{algorithm}`", f"`{style}`", stack, fixed))
    return table


def kmac() -> Table:
    table: Table = [("Cycles on Ibex for a Zigbee payload", "`compact`", "`fast`")]
    for name, extensions in (("Software", ""), ("Zbkb", "zbkb")):
        table.append((name, *(recorded("kmac128", "mac", s, extensions).cycles for s in STYLES)))
    return table
