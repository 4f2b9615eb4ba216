"""One log for our own events and the libraries', as text or as a JSON object a line."""

import logging
import sys

import structlog
from structlog.stdlib import BoundLogger, ProcessorFormatter
from structlog.typing import Processor

# These report each message, which our own event for each job says better.
_CHATTY = ("celery.app.trace", "celery.worker.strategy", "alembic")


def logger(name: str) -> BoundLogger:
    """Takes an event and its fields, as in `log.info("run ended", id=run_id)`."""
    processors: list[Processor] = [
        structlog.stdlib.filter_by_level,
        structlog.stdlib.render_to_log_kwargs,
    ]
    return BoundLogger(logging.getLogger(name), processors, {})


def configure(level: str, as_json: bool) -> None:
    renderer: Processor = (
        structlog.processors.JSONRenderer()
        if as_json
        else structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
        )
    )
    formatter = ProcessorFormatter(
        foreign_pre_chain=[
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            structlog.stdlib.ExtraAdder(),
            structlog.processors.TimeStamper(fmt="iso"),
        ],
        processors=[
            ProcessorFormatter.remove_processors_meta,
            _drop_coloured_copy,
            structlog.processors.format_exc_info,
            renderer,
        ],
    )
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))


def _drop_coloured_copy(
    _: object, __: str, event: structlog.typing.EventDict
) -> structlog.typing.EventDict:
    """Uvicorn repeats its messages with terminal colours."""
    event.pop("color_message", None)
    return event
