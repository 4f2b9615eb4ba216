"""The lanes that jobs wait in. Each has workers of its own, so none holds up another."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import ColumnElement, Connection, Select, Table, func, select

from isebench.schema.run import Status
from isebench.store.tables import checks, runs, syntheses


@dataclass(frozen=True)
class Lane:
    name: str
    """Also that of its list in Redis."""
    task: str
    table: Table
    in_turns: bool = False
    """A worker takes the jobs whose turn it is, whichever one its message names."""

    def having(self, status: Status) -> ColumnElement[bool]:
        return (self.table.c.status == status) & (self.table.c.lane == self.name)


RUNS = Lane("runs", "isebench.run", runs, in_turns=True)
SLOW_RUNS = Lane("slow-runs", "isebench.run", runs, in_turns=True)
"""For the cores whose manifest says `slow`, and for waveforms."""
SYNTHESES = Lane("syntheses", "isebench.synthesize", syntheses)
LANES = (RUNS, SLOW_RUNS, SYNTHESES)
CHECKS = Lane(RUNS.name, RUNS.task, checks, in_turns=True)
"""The checks of users' sources. The workers of `RUNS` take them between runs."""


def count(connection: Connection, lane: Lane, status: Status) -> int:
    return connection.execute(_counting(lane, status)).scalar_one()


@cache
def _counting(lane: Lane, status: Status) -> Select[int]:
    return select(func.count()).where(lane.having(status))


def waiting_since(connection: Connection, lane: Lane) -> datetime | None:
    """When the oldest queued run of the lane was submitted."""
    first = select(func.min(runs.c.number)).where(lane.having(Status.QUEUED)).correlate(None)
    found: datetime | None = connection.scalar(
        select(runs.c.created_at).where(runs.c.number == first.scalar_subquery())
    )
    return found
