"""What an access to an SRAM macro costs, from its Liberty file.

The file does not name the enables. The conditions of its set-up checks do: those of the address
say when there is an access, and those of the written word when it is a write.

python -m isebench_worker.synthesis.liberty.macros LIBERTY JSON
"""

import hashlib
import json
from collections import defaultdict
from statistics import fmean

from isebench.figures.energy_model import Macro
from isebench_worker.synthesis.liberty.syntax import (
    Group,
    Logic,
    Units,
    Unsuitable,
    convert,
    name_of,
    numbers,
    parse,
    symbols_in,
    text,
)

_MAX_ENABLES = 12


def read_macros(data: bytes) -> list[Macro]:
    root, macros = parse(data), []
    for cell in root.get_groups("cell"):
        if cell.get_groups("memory"):
            try:
                macros.append(_macro(cell, Units(root), hashlib.sha256(data).hexdigest()))
            except Unsuitable:
                raise
            except Exception as error:
                raise Unsuitable(
                    f"does not describe {name_of(cell)} as an SRAM with an area, a clock, an "
                    "address and buses for `memory_read` and `memory_write`"
                ) from error
    if not macros:
        raise Unsuitable("has no SRAM: no cell in it has a `memory` group")
    return macros


def _macro(cell: Group, units: Units, digest: str) -> Macro:
    pins = {name_of(each): each for each in (*cell.get_groups("pin"), *cell.get_groups("bus"))}
    written, read = (
        next(pin for pin in pins.values() if pin.get_groups(f"memory_{role}"))
        for role in ("write", "read")
    )
    port, memory = written.get_groups("memory_write")[0], cell.get_groups("memory")[0]
    clock, address = pins[text(port["clocked_on"])], pins[text(port["address"])]

    checks = [_checked_when(pin, cell) for pin in (address, written)]
    groups = (group for pin in (clock, address, written) for group in _powers(pin))
    conditions = [*checks, *(text(group["when"]) for group in groups if "when" in group)]
    enables = sorted(set().union(*map(symbols_in, conditions)))
    if len(enables) > _MAX_ENABLES:
        raise Unsuitable(f"has over {_MAX_ENABLES} pins in the conditions of {name_of(cell)}")
    logic = Logic(enables)
    accesses, writes = map(logic.truth, checks)

    def both_edges(pin: Group, states: int) -> float:
        """In the cheapest of the states that has a table: a write need not read as well."""
        energies = (
            _both_edges(pin, logic, row) for row in range(1 << len(enables)) if states >> row & 1
        )
        return round(min(filter(None, energies), default=0.0) * units.pj, 6)

    read_pj, write_pj = both_edges(clock, accesses & ~writes), both_edges(clock, writes)
    if not (read_pj and write_pj):
        raise Unsuitable(f"gives no energy for a read or a write at the clock of {name_of(cell)}")
    leakages = defaultdict(list)
    for state in units.leakage(cell, logic):
        leakages[state.rail].append(state.uw)
    delays = (
        numbers(table["values"])[0]
        for timing in read.get_groups("timing")
        for table in timing.groups
        if table.group_name in ("cell_rise", "cell_fall")
    )
    word_bits = int(text(memory["word_width"]))
    return Macro(
        name=name_of(cell),
        digest=digest,
        bytes=(word_bits << int(text(memory["address_width"]))) // 8,
        word_bits=word_bits,
        area_um2=float(text(cell["area"])),
        read_pj=read_pj,
        write_pj=write_pj,
        address_pj_per_toggle=both_edges(address, accesses) / 2,
        data_pj_per_toggle=both_edges(written, writes) / 2,
        leakage_uw=round(sum(map(fmean, leakages.values())), 6),
        access_ns=max(delays) * units.ns,
    )


def _checked_when(pin: Group, cell: Group) -> str:
    for timing in pin.get_groups("timing"):
        if text(timing.get("timing_type")).startswith("setup") and "when" in timing:
            return text(timing["when"])
    raise Unsuitable(
        f"does not tell a read of {name_of(cell)} from a write: the set-up check of "
        f"{name_of(pin)} has no `when`"
    )


def _powers(pin: Group) -> list[Group]:
    """A bus may leave them to its pins."""
    holders = (each.get_groups("internal_power") for each in (pin, *pin.get_groups("pin")))
    return next(filter(None, holders), [])


def _both_edges(pin: Group, logic: Logic, row: int) -> float:
    """At the first point of each table, summed over the rails."""
    energies = {}
    for group in sorted(_powers(pin), key=lambda group: "when" in group):
        if (when := logic.condition(group)) is None or when >> row & 1:
            tables = {table.group_name: table for table in group.groups}
            for edge in ("rise_power", "fall_power"):
                if table := tables.get(edge, tables.get("power")):
                    energies[text(group.get("related_pg_pin")), edge] = numbers(table["values"])[0]
    return sum(energies.values())


if __name__ == "__main__":
    convert(lambda data: json.dumps([macro.model_dump() for macro in read_macros(data)]))
