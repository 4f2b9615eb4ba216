"""HTTP to one server: the token, retries, and problem documents as exceptions."""

import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self, TypeVar

import httpx
import tenacity
from httpx_sse import SSEError, connect_sse
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from isebench.client.errors import ClientError, Unreachable, error_for
from isebench.schema.problem import Problem

Model = TypeVar("Model", bound=BaseModel)

LOCAL_SERVER = "http://127.0.0.1:8000"
API_PATH = "/api/v1"
# A proxy's limit on requests, its answers while the API is away, and the API's own meanwhile.
PASSING_STATUSES = (429, 502, 503, 504)
# The server holds an answer for up to 60 s, and then has to write it.
_TIMEOUT = httpx.Timeout(120, connect=10)
_BACKOFF = tenacity.wait_exponential(multiplier=0.25, max=8)
_LONGEST_PAUSE_SECONDS = 60


class Connection:
    def __init__(
        self,
        url: str = LOCAL_SERVER,
        token: str | None = None,
        *,
        retries: int = 3,
        on_message: Callable[[str], None] | None = None,
    ) -> None:
        """`token` is by default ISEBENCH_TOKEN. `on_message` hears of each pause and outage."""
        address = url.strip().rstrip("/").removesuffix(API_PATH)
        self.url = address if "://" in address else f"http://{address}"
        self.retries = retries
        self._tell = on_message or (lambda _: None)
        token = (os.environ.get("ISEBENCH_TOKEN", "") if token is None else token).strip()
        if not (token.isascii() and token.isprintable()):
            raise ClientError("The token has a character that no token can have. Copy it again.")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            self._http = httpx.Client(
                base_url=self.url + API_PATH, headers=headers, timeout=_TIMEOUT
            )
        except httpx.InvalidURL as error:
            raise ClientError(f"Cannot reach {self.url}: {error}.") from None
        # A script or a notebook seldom closes its client.
        weakref.finalize(self, self._http.close)
        if self._http.base_url.scheme not in ("http", "https"):
            raise ClientError(f"Cannot reach {self.url}: an address starts with http or https.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def request(
        self,
        method: str,
        path: str,
        *,
        json: object = None,
        params: Mapping[str, Any] | None = None,
        content: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        retry: bool = True,
    ) -> httpx.Response:
        """Any route under /api/v1. Returns a reply that succeeded, or raises a `ClientError`.

        In `json`, a model gives the fields that were set, and bytes become hex.
        A parameter that is None is left out.
        """
        if httpx.URL(path).is_absolute_url:
            raise ClientError(f"{path} is not a path under {API_PATH}, such as /catalog.")
        if json is not None:
            content = to_json(_plain(json), bytes_mode="hex", fallback=_from_array)
            headers = {"Content-Type": "application/json", **(headers or {})}
        query = {name: value for name, value in (params or {}).items() if value is not None}
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(httpx.TransportError)
            | tenacity.retry_if_result(lambda reply: reply.status_code in PASSING_STATUSES),
            wait=_pause,
            stop=tenacity.stop_after_attempt(self.retries + 1 if retry else 1),
            before_sleep=self._announce_pause,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        try:
            reply = retrying(
                self._http.request,
                method,
                path,
                params=query or None,
                content=content,
                headers=headers,
            )
        except httpx.HTTPError as error:
            raise self._unreachable(error) from None
        if not reply.is_success:
            raise self._refusal(reply)
        return reply

    def fetch(self, model: type[Model], method: str, path: str, **options: Any) -> Model:
        """As `request`, with the reply read into `model`."""
        content = self.request(method, path, **options).content
        try:
            return model.model_validate_json(content, context=self)
        except ValidationError as error:
            raise ClientError(
                f"{self.url} did not answer as this version of ISEbench does."
            ) from error

    def events(self, path: str) -> Iterator[Any]:
        """The data of each server-sent event. It ends quietly if the stream is refused.

        Raises `Unreachable` if the connection is lost.
        """
        try:
            with connect_sse(self._http, "GET", path) as stream:
                if stream.response.is_success:
                    yield from (event.json() for event in stream.iter_sse())
        except SSEError:
            return
        except httpx.TransportError as error:
            raise self._unreachable(error) from None

    def _unreachable(self, error: httpx.HTTPError) -> Unreachable:
        cause = str(error) or type(error).__name__
        return Unreachable(f"Cannot reach {self.url}: {cause.rstrip('.')}.")

    def _refusal(self, reply: httpx.Response) -> ClientError:
        try:
            return error_for(Problem.model_validate_json(reply.content), self.url)
        except ValidationError:
            answered = f"{self.url} answered {reply.status_code}"
        if reply.status_code in PASSING_STATUSES:
            return Unreachable(f"{answered}, {reply.reason_phrase}.")
        if reply.has_redirect_location:
            return ClientError(f"{answered}, and points to {reply.headers['location']}.")
        return ClientError(f"{answered}. Is it ISEbench?")

    def _announce_pause(self, state: tenacity.RetryCallState) -> None:
        if seconds := _asked_pause(state):
            self._tell(f"The server is busy. Asking again in {seconds} s.")


def _pause(state: tenacity.RetryCallState) -> float:
    return _asked_pause(state) or _BACKOFF(state)


def _asked_pause(state: tenacity.RetryCallState) -> int:
    if state.outcome is None or state.outcome.failed:
        return 0
    seconds = state.outcome.result().headers.get("retry-after", "")
    return min(int(seconds), _LONGEST_PAUSE_SECONDS) if seconds.isdecimal() else 0


def _plain(value: object) -> object:
    """A default that is sent counts as given, so a model's unset fields stay behind."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_unset=True)
    if isinstance(value, Mapping):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(inner) for inner in value]
    if hasattr(value, "iterrows"):  # A data frame, in which an empty cell gives no field.
        return [row.dropna().to_dict() for _, row in value.iterrows()]
    return value


def _from_array(value: Any) -> object:
    """NumPy's and pandas' numbers and arrays."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"A request cannot hold a {type(value).__name__}")
    return value.tolist()
