"""The sentences that go with an energy: its uncertainty, and what it leaves out."""

from collections.abc import Sequence

from isebench.figures.numbers import figure
from isebench.figures.pricing.rankings import Reversal
from isebench.schema.result import Energy, Result
from isebench.schema.technology import Technology


def uncertainty_notes(priced: Sequence[Energy], results: Sequence[Result] = ()) -> list[str]:
    """For energies that are shown together. Their results tell what glitches would add."""
    energies = [energy for energy in priced if energy.total_pj]
    errors = [e.uncertainty_pj / e.total_pj for e in energies if e.uncertainty_pj and e.total_pj]
    notes = []
    if errors:
        notes.append(f"The model's worst error is ±{_span(errors, 1)} of the total.")
    if glitches := [e.glitch_pj / e.core_pj for e in energies if e.glitch_pj and e.core_pj]:
        notes.append(f"Glitches are included, and are {_span(glitches)} of the core's energy.")
    elif band := [
        (name, own.glitch_pj / (own.core_pj - own.glitch_pj))
        for result in results
        for name, own in list(result.processes.items())[:1]
    ]:
        added = _span([share for _, share in band])
        notes.append(f"Glitches would add {added} to the core's energy, as in {band[0][0]}.")
    if left_out := dict.fromkeys(name for each in energies for name in each.left_out):
        notes.append(f"Left out: {'; '.join(left_out)}.")
    return notes + list(dict.fromkeys(text for each in energies for text in each.cautions))


def days(count: float) -> str:
    return f"{figure(count, (count < 100) + (count < 1))} days"


def battery_note(energy: Energy) -> str:
    """What `battery_days` takes for granted."""
    rate = energy.operations_per_second
    return (
        f"{energy.battery_mwh:,.10g} mWh, an assumed {rate:,.10g} operation{'s' * (rate != 1)} "
        f"a second and {energy.sleep_uw:,.10g} uW of sleep, without self-discharge"
    )


def reversal_note(found: Sequence[Reversal], first: Technology, other: Technology) -> str:
    clearest = found[0]
    ahead, behind = ("+".join(run.spec.extensions) or "software" for run in clearest[:2])
    spec, more = clearest.ahead.spec, len(found) - 1
    return (
        f"The profiles rank the sets differently. For {spec.algorithm} ({spec.implementation}), "
        f"{behind} takes {clearest.lead:.1%} more energy than {ahead} in {first.id}, but {ahead} "
        f"takes {clearest.other_lead:.1%} more than {behind} in {other.id}."
    ) + bool(more) * f" Other pairs that change places: {more}."


def _span(shares: Sequence[float], digits: int = 0) -> str:
    ends = (f"{100 * each:.{digits}f}" for each in (min(shares), max(shares)))
    return " to ".join(dict.fromkeys(ends)) + "%"
