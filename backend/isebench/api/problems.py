"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from isebench.logs import logger
from isebench.schema.errors import SetupError, SpecError, explain
from isebench.schema.problem import MEDIA_TYPE, FieldError, Problem
from isebench.schema.values.limits import TOO_DEEP, TOO_MANY_DIGITS
from isebench.store.work.admission import QueueFull, UserCodeRefused

# As in RFC 9110. Python has these only from 3.13, and an answer should not depend on its version.
_RENAMED = {413: "Content Too Large", 414: "URI Too Long", 422: "Unprocessable Content"}
_EXCESSES: dict[type, str] = {RecursionError: TOO_DEEP, ValueError: TOO_MANY_DIGITS}

log = logger(__name__)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route that can fail in these ways."""
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {s: {"description": _title(s), "content": content} for s in statuses}


def from_refusal(_: Request, error: HTTPException) -> Response:
    # FastAPI says only that there was an error in parsing the body.
    if error.status_code == 400 and (excess := _EXCESSES.get(type(error.__cause__))):
        return _problem(400, f"The body cannot be read. {excess}")
    return _problem(error.status_code, error.detail, headers=error.headers)


def install(app: FastAPI) -> None:
    @app.exception_handler(SpecError)
    def bad_spec(_: Request, error: SpecError) -> Response:
        return _invalid([error])

    @app.exception_handler(RequestValidationError)
    def bad_request(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            cause = f"{first['ctx']['error']} at character {first['loc'][-1]}"
            return _invalid([SpecError("body", f"This is not valid JSON: {cause}.")])
        if isinstance(error.body, bytes):
            return _problem(415, "Send JSON, with the header Content-Type: application/json.")
        return _invalid(explain({**e, "loc": e["loc"][1:]} for e in error.errors()))

    app.exception_handler(HTTPException)(from_refusal)

    @app.exception_handler(ClientDisconnect)
    def client_left(_: Request, __: ClientDisconnect) -> Response:
        """Only the log and the metrics see this status, which is nginx's for the same."""
        return Response(status_code=499)

    @app.exception_handler(QueueFull)
    def queue_full(_: Request, error: QueueFull) -> Response:
        return _problem(429, str(error), headers={"Retry-After": "30"})

    @app.exception_handler(UserCodeRefused)
    def no_user_code(_: Request, error: UserCodeRefused) -> Response:
        return _problem(403, str(error))

    @app.exception_handler(PoolTimeoutError)
    @app.exception_handler(OperationalError)
    def no_database(_: Request, error: Exception) -> Response:
        cause = str(getattr(error, "orig", error))
        log.error("the database failed", cause=cause)
        # The first is SQLite's wording, and the second PostgreSQL's.
        if "disk is full" in cause or "No space left" in cause:
            return _problem(503, "The database's disk is full, so this request was not stored.")
        return _problem(503, "The database is unavailable. Try again shortly.")

    @app.exception_handler(SetupError)
    def bad_setup(_: Request, error: SetupError) -> Response:
        log.error("the server is not set up for a request", cause=str(error))
        return _problem(503, "This server lacks data that the request needs. Its log says which.")

    @app.exception_handler(Exception)
    def bug(_: Request, __: Exception) -> Response:
        return _problem(500, "ISEbench met an error of its own. The server's log has the details.")


def _invalid(errors: Sequence[SpecError]) -> Response:
    return _problem(422, " ".join(map(str, errors[:5])), errors[:50])


def _problem(
    status: int,
    detail: str,
    errors: Sequence[SpecError] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    problem = Problem(
        title=_title(status),
        status=status,
        detail=detail,
        errors=[FieldError(field=error.field, message=error.message) for error in errors],
    )
    return Response(problem.model_dump_json(), status, headers, MEDIA_TYPE)


def _title(status: int) -> str:
    return _RENAMED.get(status) or HTTPStatus(status).phrase
