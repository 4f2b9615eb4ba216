"""What the client raises. Every one is a `ClientError`, worded for the user."""

from isebench.schema.errors import SetupError, SpecError
from isebench.schema.problem import Problem


class ClientError(SetupError):
    pass


class Unreachable(ClientError, ConnectionError):
    """The server did not answer, however often it was asked."""


class StillRunning(ClientError, TimeoutError):
    """The wait has timed out. The work goes on, under `id`."""

    def __init__(self, message: str, id: str) -> None:
        super().__init__(message)
        self.id = id


class Failed(ClientError):
    """A run or advice has failed or was cancelled. It stays readable under `id`."""

    def __init__(self, message: str, id: str) -> None:
        super().__init__(message)
        self.id = id


class ApiError(ClientError):
    """The server's refusal, with its RFC 9457 document."""

    def __init__(self, message: str, problem: Problem) -> None:
        Exception.__init__(self, message)
        self.problem, self.status = problem, problem.status


class InvalidRequest(ApiError, SpecError):
    """`field` and `message` are of the first fault, and `problem.errors` has them all."""

    def __init__(self, message: str, problem: Problem) -> None:
        super().__init__(message, problem)
        self.field, self.message = problem.errors[0].field, problem.errors[0].message


class Unauthorized(ApiError):
    """The token is missing or wrong."""


class NotFound(ApiError):
    pass


class TooManyRequests(ApiError):
    """A limit on submissions or on the queue still held after the last retry."""


class Notice(UserWarning):
    """What ran differs from what was asked, or a part of it has no result."""


def error_for(problem: Problem, url: str) -> ApiError:
    if problem.errors:
        return InvalidRequest(problem.detail, problem)
    if problem.status == 401:
        advice = "Put that in ISEBENCH_TOKEN, or give it to the client as `token`."
        return Unauthorized(f"{url} needs its token. {advice} It said: {problem.detail}", problem)
    kind = {404: NotFound, 429: TooManyRequests}.get(problem.status, ApiError)
    return kind(f"{url} refused: {problem.detail}", problem)
