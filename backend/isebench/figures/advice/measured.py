"""What advice needs of a run. A result never changes, so this can be kept in its place."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from isebench.figures.energy import reprice
from isebench.figures.memory_energy import macro_leakage_uw
from isebench.schema.result import Area, Result, TimingCheck
from isebench.schema.run import Run, Status
from isebench.schema.technology import Technology
from isebench.schema.values.digest import tools_of

RunKey = tuple[str, tuple[str, ...]]
"""The digest of a run's spec in software, and its extensions."""

_LEAKS = {
    "cycles": "cycles",
    "cold_cycles": "cycles with a cold cache",
    "instructions": "branches",
    "addresses": "load and store addresses",
}
_MOST_PARTS = 3


@dataclass(frozen=True, eq=False)
class Measured:
    """Without a result, `failure` says why, and the figures mean nothing."""

    id: str
    key: RunKey
    status: Status
    failure: str | None = None
    leak: str | None = None
    """What the timing check found, if it was made and found anything."""
    cycles: int = 0
    cold_cycles: int | None = None
    energy_pj: float | None = None
    uncertainty_pj: float | None = None
    macro_leakage_uw: float = 0
    counts: Mapping[str, int] = field(default_factory=dict)
    """Counters and toggles, from which the energy with other units follows."""
    flash_bytes: int = 0
    static_ram_bytes: int = 0
    stack_bytes: int = 0
    image: str = ""
    """Runs of one program on different inputs have the same."""
    area: Area = field(default_factory=Area)
    parts: tuple[tuple[str, int], ...] = ()
    """Where most cycles go, largest first."""
    has_tallies: bool = False
    environment: str = ""


def measured(run: Run, technology: Technology, software_digest: str | None = None) -> Measured:
    """Of a finished run. A spec with abridged inputs cannot give its `software_digest` itself."""
    key = (software_digest or run.spec.baseline().digest(), tuple(run.spec.extensions))
    if (result := run.result) is None:
        return Measured(run.id, key, run.status, run.error or "It was cancelled.")
    memory, energy = result.memory, reprice(result, technology)
    return Measured(
        run.id,
        key,
        run.status,
        leak=_leak(result.timing_check),
        cycles=result.cycles,
        cold_cycles=result.cold_cycles,
        energy_pj=energy.total_pj,
        uncertainty_pj=energy.uncertainty_pj,
        macro_leakage_uw=macro_leakage_uw(result, technology),
        counts=result.counters | result.activity,
        flash_bytes=memory.flash_bytes or memory.code_bytes + memory.static_bytes,
        static_ram_bytes=(memory.ram_bytes or memory.stack_bytes) - memory.stack_bytes,
        stack_bytes=memory.stack_bytes,
        image=result.provenance.firmware_digest,
        area=result.area,
        parts=_parts(result),
        has_tallies=bool(result.tallies),
        environment=tools_of(result.provenance.environment_digest),
    )


def _leak(check: TimingCheck | None) -> str | None:
    if check is None or not check.differing:
        return None
    what = " and ".join(_LEAKS.get(name, name) for name in check.differing)
    return f"The timing check found that its {what} depend on a secret."


def _parts(result: Result) -> tuple[tuple[str, int], ...]:
    cycles = Counter(result.shares)
    if not cycles:
        for node in result.profile:
            cycles[node.function.partition(".")[0]] += node.self_cycles
    return tuple(part for part in cycles.most_common(_MOST_PARTS) if 100 * part[1] >= result.cycles)
