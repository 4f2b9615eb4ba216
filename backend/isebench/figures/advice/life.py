"""How long a battery feeds a chip that does the workload."""

from collections.abc import Iterator

from isebench.figures.advice import words
from isebench.figures.advice.findings import Findings
from isebench.figures.advice.search.chips import Chip
from isebench.figures.pricing import battery
from isebench.schema.advice import Remark


def battery_days(found: Findings, chip: Chip) -> float | None:
    per_day, sleep_uw, mwh = found.question.battery_use
    if not (chip.energy_pj and chip.priced_time_us):
        return None
    per_second = per_day / battery.SECONDS_IN_DAY
    return battery.battery_days(chip.energy_pj, chip.priced_time_us, per_second, sleep_uw, mwh)


def per_charge(found: Findings, chip: Chip) -> float | None:
    mwh = found.question.battery_use.battery_mwh
    return battery.per_charge(chip.energy_pj, mwh) if chip.energy_pj else None


def assumption(found: Findings) -> str:
    per_day, sleep_uw, mwh = found.question.battery_use
    often = "once" if per_day == 1 else words.counted(per_day, "time")
    return (
        f"Battery life assumes {words.amount(mwh)} mWh, the whole workload "
        f"{often} a day, and {sleep_uw:,g} µW between the calls. It "
        "leaves out the device's other work, its radio, and the battery's self-discharge."
    )


def remarks(found: Findings, best: Chip) -> Iterator[Remark]:
    """Where the workload takes longer than a day has, or is too little to matter."""
    per_day, sleep_uw, _ = found.question.battery_use
    baseline = found.baseline
    for chip in {each.identity: each for each in (best, baseline)}.values():
        busy = battery.busy_share(chip.priced_time_us or 0, per_day / battery.SECONDS_IN_DAY)
        if busy > 1:
            yield Remark(
                kind="energy",
                text=f"{found.name(chip)} would need {words.ratio(busy)} days for a day's "
                "workloads, so it has no battery life.",
            )
    awake = (baseline.energy_pj or 0) * per_day
    asleep = 1e6 * sleep_uw * battery.SECONDS_IN_DAY
    if found.question.request.goal == "energy" and 0 < awake < asleep / 20:
        yield Remark(
            kind="energy",
            text=f"Even in software the workload takes {words.percent(awake / (awake + asleep))} "
            "of the battery, and sleep the rest, so no chip lengthens its life by much.",
        )
