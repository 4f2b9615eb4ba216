"""Refuses a request before any route sees it: for its source, its token, its rate or its size."""

import math
import time

from fastapi import HTTPException, Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from isebench.api import problems
from isebench.api.access import Access, Intent, client_of, intent_of
from isebench.schema.matrix import MAX_RUNS
from isebench.settings import Settings

# Each has an allowance of its own. Cancelling has no limit, since it only ever lessens the load.
_RATIONED = {Intent.SUBMIT: "submissions", Intent.PLAN: "plans", Intent.SIGN_IN: "sign-ins"}
_UPLOADS = ("/api/v1/sources", "/api/v1/sources/zip", "/api/v1/binaries")
# A link is all that guards an unlisted run, so it is not passed on to the sites that we cite.
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
MAX_HEAD_BYTES = 64 * 1024
"""Of a request's URL, and of its headers. The first has room for `run=` with 2,000 ids."""
# FastAPI's work on a query grows with its different names times all its parameters.
_MAX_QUERY_NAMES, _MAX_QUERY_PARAMETERS = 32, MAX_RUNS + 32


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._access = app, Access(settings)
        self._max_bytes, self._max_upload = settings.max_request_bytes, settings.max_upload_bytes
        self._rate = RateLimitItemPerMinute(settings.max_submissions_per_minute)
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._counted_at = time.time()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, received = Request(scope), 0

        async def receive_within_limit() -> Message:
            """A body that is sent in chunks states no length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(request, received)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check(request)
        except HTTPException as refusal:
            return await problems.from_refusal(request, refusal)(scope, receive, send_with_headers)
        return await self._app(scope, receive_within_limit, send_with_headers)

    def _check(self, request: Request) -> None:
        _check_head(request)
        intent = intent_of(request)
        self._access.check_host(request)
        self._access.check_origin(request)
        self._access.check_token(request, intent)
        if (length := request.headers.get("content-length", "")).isdecimal():
            self._check_size(request, int(length))
        if intent in _RATIONED:
            self._check_rate(client_of(request), _RATIONED[intent])

    def _check_size(self, request: Request, size: int) -> None:
        limit = self._max_upload if request.scope["path"] in _UPLOADS else self._max_bytes
        if size > limit:
            raise HTTPException(413, f"The request is over the limit of {limit:,} bytes.")

    def _check_rate(self, client: str, noun: str) -> None:
        before, self._counted_at = self._counted_at, time.time()
        if self._counted_at < before - 1:
            # The clock was set back, and what was counted would weigh until it has caught up.
            self._limiter.storage.reset()
        if not self._limiter.hit(self._rate, client, noun):
            free_at = self._limiter.get_window_stats(self._rate, client, noun).reset_time
            seconds = max(math.ceil(free_at - time.time()), 1)
            raise HTTPException(
                429,
                f"Your address has reached the limit of {self._rate.amount:,} {noun} a minute. "
                f"Try again in {seconds} s. A comparison is one submission, whatever its size.",
                {"Retry-After": str(seconds)},
            )


def _check_head(request: Request) -> None:
    query: bytes = request.scope["query_string"]
    if len(request.scope["path"]) + len(query) > MAX_HEAD_BYTES:
        raise HTTPException(414, f"The URL is over the limit of {MAX_HEAD_BYTES:,} bytes.")
    if sum(len(name) + len(value) for name, value in request.scope["headers"]) > MAX_HEAD_BYTES:
        raise HTTPException(431, f"The headers are over the limit of {MAX_HEAD_BYTES:,} bytes.")
    names = [parameter.partition(b"=")[0] for parameter in query.split(b"&")]
    if len(names) > _MAX_QUERY_PARAMETERS or len(set(names)) > _MAX_QUERY_NAMES:
        raise HTTPException(
            414,
            f"The URL is over the limit of {_MAX_QUERY_PARAMETERS:,} parameters, "
            f"of {_MAX_QUERY_NAMES} different names.",
        )
