"""What a core's port for units adds, as the sets that were synthesized show it."""

from collections.abc import Iterable
from statistics import fmean

from isebench.figures.area import AreaData, area_of, units_of
from isebench.schema.spec import DEFAULT_CORE

_WITH_A_PORT = (
    " A set that has not been synthesized in this core is estimated as its units alone plus "
    "{port:,} GE for the port, which is the mean excess, if any, of the sets that have."
)
_IN_THE_CORE = " A set that has not been synthesized is estimated as the sum of what its units add."
_OF_A_WIDE_PORT = " {part} adds {ge:,} GE, which an estimate has once."
_OF_THE_ERROR = " On the {count} sets that can show it, the estimate is off by at most {ge:,} GE."


def with_ports(data: AreaData) -> AreaData:
    """With the figures that estimates need, and their error."""
    excess: dict[tuple[bool, bool], list[float]] = {}
    for figure in (figure for figure in data.sets if figure.extensions):
        units = [data.units[name] for name in units_of(data, figure.extensions) or []]
        needs = any(u.reads_third for u in units), any(u.writes_pair for u in units)
        excess.setdefault(needs, []).append(figure.added_ge - sum(unit.ge for unit in units))
    if not excess:
        return data
    # The default core's port is within the noise, and each of its units is synthesized in it.
    port = None if data.core == DEFAULT_CORE else _mean(excess.get((False, False), [0]))
    # Where every unit with a third source writes a pair too, the read port stands for both.
    with_third = excess.get((True, False)) or excess.get((True, True), [])
    third = _mean(each - (port or 0) for each in with_third)
    pair = _mean(
        each - (port or 0) - has_third * (third or 0)
        for has_third in (False, True)
        for each in excess.get((has_third, True), [])
    )
    data = data.model_copy(update={"port_ge": port, "read_port_ge": third, "pair_port_ge": pair})
    method = _IN_THE_CORE if port is None else _WITH_A_PORT.format(port=port)
    parts = {"A third read port": third, "Writing a register pair": pair}
    if third and pair is not None and (True, False) not in excess:
        parts = {"A third read port with the writing of a register pair": third}
    method += "".join(_OF_A_WIDE_PORT.format(part=p, ge=ge) for p, ge in parts.items() if ge)
    return data.model_copy(update={"method": data.method + method + _error(data)})


def _mean(areas: Iterable[float]) -> int | None:
    values = list(areas)
    return max(round(fmean(values)), 0) if values else None


def _error(data: AreaData) -> str:
    terms = ["", *data.units] if data.port_ge is None else [""]
    kept = [figure for figure in data.sets if "+".join(figure.extensions) in terms]
    without = data.model_copy(update={"sets": kept})
    errors = [
        abs(estimate.added_ge - figure.added_ge)
        for figure in data.sets
        if figure not in kept and (estimate := area_of(without, figure.extensions))
    ]
    return _OF_THE_ERROR.format(count=len(errors), ge=round(max(errors))) if errors else ""
