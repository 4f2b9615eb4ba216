"""Calibrations of plug-ins' units: jobs among the syntheses, each with its key as the basis."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, Engine, select

from isebench.catalog.manifests.extension import Unit
from isebench.figures.unit_energy import Calibrations, UnitCalibration, UnitEnergy
from isebench.schema.run import Status
from isebench.store.tables import syntheses as table
from isebench.store.work import syntheses
from isebench.store.work.admission import UNLIMITED, Terms


def submit(
    connection: Connection,
    key: str,
    core: str,
    unit: Unit,
    terms: Terms = UNLIMITED,
    sources: str | None = None,
) -> list[str]:
    """As `syntheses.submit`."""
    return syntheses.submit(connection, key, core, unit.extensions, terms, sources, "energy")


def of_units(connection: Connection, core: str, units: Mapping[str, Unit]) -> Calibrations:
    """`units` are by their keys."""
    rows = {r.basis: r for r in connection.execute(select(table).where(table.c.basis.in_(units)))}
    found = [
        UnitCalibration(unit=unit.id, status=row.status, error=row.error, result=row.figure)
        if (row := rows.get(key))
        else UnitCalibration(unit=unit.id, status=None)
        for key, unit in units.items()
    ]
    return Calibrations(core=core, units=found)


def results(engine: Engine, keys: Collection[str]) -> list[UnitEnergy]:
    done = select(table.c.figure).where(table.c.basis.in_(keys), table.c.status == Status.SUCCEEDED)
    with engine.connect() as connection:
        return [UnitEnergy.model_validate(figure) for figure in connection.scalars(done)]


def cancel(connection: Connection, core: str, units: Mapping[str, Unit]) -> Calibrations:
    for key, unit in units.items():
        syntheses.stop(connection, key, core, unit.extensions)
    return of_units(connection, core, units)
