"""Counts, times and logs each request."""

import time
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from isebench.logs import logger

_PROBES = ("/healthz", "/readyz", "/metrics")

log = logger(__name__)


class Observer:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._requests = Counter(
            "isebench_http_requests",
            "Requests that this process has answered.",
            ["method", "route", "status"],
            registry=registry,
        )
        self._seconds = Histogram(
            "isebench_http_request_seconds",
            "Time to the start of the answer, including any `wait`.",
            ["route"],
            registry=registry,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start, answered = time.perf_counter(), False

        async def observed(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                self._record(scope, message["status"], time.perf_counter() - start)
            await send(message)

        try:
            await self._app(scope, receive, observed)
        except Exception:
            if scope["type"] == "http" and not answered:
                self._record(scope, 500, time.perf_counter() - start)
            raise

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        """By route, not by path: a path may hold the id of an unlisted run, or anything at all."""
        route = getattr(scope.get("route"), "name", None) or "other"
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        self._requests.labels(method, route, status).inc()
        self._seconds.labels(route).observe(seconds)
        if status >= 400 or scope["path"] not in _PROBES:
            client, milliseconds = (scope.get("client") or [""])[0], round(1000 * seconds, 1)
            log.info(
                "request", method=method, route=route, status=status, ms=milliseconds, client=client
            )
