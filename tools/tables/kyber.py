"""The table of docs/kyber.md."""

from tools.tables.figures import Table, recorded, slashed

BUILDS = {
    "ml-kem-512": ("", "zbkb+xkyber", "xkeccak+xkyber"),
    "ml-kem-768": ("", "zbkb+xkyber", "xkeccak", "xkeccak+xkyber"),
    "ml-kem-1024": ("", "zbkb+xkyber", "xkeccak+xkyber"),
    "kyber-512": ("", "zbkb", "xkyber", "zbkb+xkyber"),
    "kyber-512-90s": ("", "zkne+zknh", "zkne+zknh+xkyber"),
    "kyber-512-ascon": ("", "zbkb+xascon", "zbkb+xascon+xkyber"),
}


def cycles() -> Table:
    def thousands(algorithm: str, style: str, extensions: str) -> str:
        runs = (recorded(algorithm, o, style, extensions) for o in ("keygen", "encaps", "decaps"))
        return slashed(*(round(run.cycles / 1000) for run in runs))

    table: Table = [("Algorithm", "Extensions", "`compact`", "`fast`")]
    for algorithm, sets in BUILDS.items():
        for extensions in sets:
            cells = (thousands(algorithm, style, extensions) for style in ("compact", "fast"))
            table.append((f"`{algorithm}`", extensions or "none", *cells))
    return table
