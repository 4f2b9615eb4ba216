"""Query parameters that price stored runs under another technology."""

from typing import Annotated

from fastapi import Depends, Query, Request

from isebench.figures.energy import priced
from isebench.figures.technologies import choose_technology
from isebench.schema.technology import NonNegative, Positive, Technology
from isebench.schema.values.limits import Name

__all__ = ["Pricing", "priced"]


async def _technology(
    request: Request,
    technology: Annotated[
        Name | None, Query(description="Price again with this profile of the catalog.")
    ] = None,
    core_pj_per_cycle: Positive | None = None,
    read_fj_per_bit: NonNegative | None = None,
    write_fj_per_bit: NonNegative | None = None,
    flash_fj_per_bit: NonNegative | None = None,
    cache_fj_per_bit: NonNegative | None = None,
    clock_mhz: Positive | None = None,
    battery_mwh: Positive | None = None,
    sleep_uw: Annotated[
        NonNegative | None, Query(description="The power between operations, for `battery_days`.")
    ] = None,
    operations_per_second: Annotated[
        NonNegative | None, Query(description="The rate of operations, for `battery_days`.")
    ] = None,
) -> Technology | None:
    figures = {
        "core_pj_per_cycle": core_pj_per_cycle,
        "read_fj_per_bit": read_fj_per_bit,
        "write_fj_per_bit": write_fj_per_bit,
        "flash_fj_per_bit": flash_fj_per_bit,
        "cache_fj_per_bit": cache_fj_per_bit,
        "clock_mhz": clock_mhz,
        "battery_mwh": battery_mwh,
        "sleep_uw": sleep_uw,
        "operations_per_second": operations_per_second,
    }
    changes = {name: value for name, value in figures.items() if value is not None}
    if technology is None and not changes:
        return None
    return choose_technology(request.app.state.services.technologies, technology, changes)


Pricing = Annotated[Technology | None, Depends(_technology)]
