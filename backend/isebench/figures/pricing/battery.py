"""How long a battery lasts. Its self-discharge and a regulator's losses are left out."""

_PJ_IN_MWH = 3.6e12
SECONDS_IN_DAY = 86_400


def per_charge(energy_pj: float, battery_mwh: float) -> float:
    """Operations, if the battery fed nothing else."""
    return battery_mwh * _PJ_IN_MWH // energy_pj


def busy_share(time_us: float, per_second: float) -> float:
    """Above 1, the core cannot keep that rate."""
    return time_us * per_second / 1e6


def battery_days(
    energy_pj: float, time_us: float, per_second: float, sleep_uw: float, battery_mwh: float
) -> float | None:
    """The device sleeps between operations. None if it cannot keep the rate, or draws nothing."""
    asleep = 1 - busy_share(time_us, per_second)
    pj_a_second = energy_pj * per_second + 1e6 * sleep_uw * asleep
    # Less than this would last longer than a number can say.
    if asleep < 0 or pj_a_second < 1e-9:
        return None
    return battery_mwh * _PJ_IN_MWH / pj_a_second / SECONDS_IN_DAY
