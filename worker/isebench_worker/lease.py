"""Keeps a worker's claim on a job alive."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

log = logging.getLogger(__name__)


@contextmanager
def leased(engine: Engine, renew: Callable[[Connection], bool], seconds: float) -> Iterator[Event]:
    """Call `renew` this often. Yields an event that is set once the claim has lapsed."""
    lapsed, ended = Event(), Event()

    def keep() -> None:
        while not ended.wait(seconds):
            try:
                with engine.begin() as connection:
                    if not renew(connection):
                        lapsed.set()
            except SQLAlchemyError as error:
                log.warning("Could not renew a lease: %s", error)

    Thread(target=keep, daemon=True).start()
    try:
        yield lapsed
    finally:
        ended.set()
