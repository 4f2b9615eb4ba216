"""Who may ask what: the server's names, other websites, and the token."""

import hashlib
import hmac
import ipaddress
import re
import socket
from enum import Enum, auto

from fastapi import HTTPException, Request

from isebench.settings import Settings

SESSION_PATH = "/api/v1/session"
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class Intent(Enum):
    PAGE = auto()
    """The dashboard's own files and the probes, which hold no results."""
    READ = auto()
    PLAN = auto()
    SIGN_IN = auto()
    CANCEL = auto()
    SUBMIT = auto()


def intent_of(request: Request) -> Intent:
    """Any change that is not named here counts as a submission, so a new route starts out shut."""
    path: str = request.scope["path"]
    if request.method in _SAFE_METHODS:
        holds_results = path.startswith(("/api/", "/metrics")) and path != SESSION_PATH
        return Intent.READ if holds_results else Intent.PAGE
    if path == SESSION_PATH:
        return Intent.SIGN_IN
    if path in ("/api/v1/comparisons/plan", "/api/v1/advice/workload"):
        return Intent.PLAN
    return Intent.CANCEL if path.endswith("/cancel") else Intent.SUBMIT


def client_of(request: Request) -> str:
    """What the limits count by: an address or, as one IPv6 host has a whole /64, that network."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host[:64]
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Access:
    def __init__(self, settings: Settings) -> None:
        self._private = settings.private
        self._own_machine, self._allow_sources = settings.own_machine, settings.allow_sources
        self._names = {"localhost", socket.gethostname().lower(), *settings.allowed_hosts}
        self._token = settings.token.get_secret_value() if settings.token else None
        # The cookie does not give the token away, and a new token signs every browser out.
        digest = hmac.new((self._token or "").encode(), b"isebench session", hashlib.sha256)
        self.cookie_value = digest.hexdigest()

    def check_host(self, request: Request) -> None:
        """A website can point its own name at this server, but cannot pass for an address."""
        name = _host_name(request)
        if not (self._names & {name, "*"} or _is_address(name.strip("[]"))):
            raise HTTPException(
                403,
                f"This server does not answer to the name {name[:100]!r}. "
                "If the name is its own, add it to ISEBENCH_ALLOWED_HOSTS.",
            )

    def check_origin(self, request: Request) -> None:
        """A browser says where a request comes from. Other clients say nothing, and pass."""
        if request.method in _SAFE_METHODS:
            return
        headers = request.headers
        if site := headers.get("sec-fetch-site"):
            ours = site in ("same-origin", "none")
        else:
            origin = headers.get("origin")
            ours = origin is None or origin.partition("://")[2].lower() == headers["host"].lower()
        if not ours:
            raise HTTPException(403, "This request comes from another website, so it is refused.")

    def check_token(self, request: Request, intent: Intent) -> None:
        reading = intent in (Intent.READ, Intent.PLAN)
        needed = self._private if reading else intent in (Intent.SUBMIT, Intent.CANCEL)
        if needed and not self.admits(request):
            if "authorization" in request.headers:
                raise unauthorized("That is not this server's token.")
            raise unauthorized(
                f"{'Reading from' if reading else 'Submitting or cancelling on'} this server needs "
                "its token. Enter it in the dashboard, or send Authorization: Bearer TOKEN."
            )

    def refusal_of_user_code(self, request: Request) -> str | None:
        """Why this server runs no user's sources or binary for this request, if it does not."""
        if self._allow_sources is False:
            cause = "The operator has turned them off with ISEBENCH_ALLOW_SOURCES."
        elif self._token:
            if self._allow_sources:
                return None
            cause = "It is shared. Its operator turns them on with ISEBENCH_ALLOW_SOURCES=true."
        elif not self._own_machine:
            cause = (
                "Others can reach it. Its operator turns them on with ISEBENCH_TOKEN and "
                "ISEBENCH_ALLOW_SOURCES=true."
            )
        elif not _is_loopback(name := _host_name(request)):
            # As when a proxy or a published port has made it shared after all.
            cause = (
                f"Without a token it takes them only at localhost, and this is {name[:100]!r}. "
                "To share it, set ISEBENCH_TOKEN and ISEBENCH_ALLOW_SOURCES=true."
            )
        else:
            return None
        return f"This server takes no sources or binaries. {cause}"

    def may_read(self, request: Request) -> bool:
        return not self._private or self.admits(request)

    def admits(self, request: Request) -> bool:
        """Whether the request has the token or its cookie, or the server has no token."""
        scheme, _, credential = request.headers.get("authorization", "").partition(" ")
        return (
            self._token is None
            or (scheme.lower() == "bearer" and self.is_token(credential))
            or _same(_cookie(request, self.cookie_name(request)), self.cookie_value)
        )

    def is_token(self, text: str) -> bool:
        return self._token is not None and _same(text.strip(), self._token)

    def cookie_name(self, request: Request) -> str:
        """A browser shares cookies between the ports of a host, which may be different servers."""
        port = re.search(r":([0-9]{1,5})$", request.headers.get("host", ""))
        return f"isebench-{port[1]}" if port else "isebench"


def unauthorized(detail: str) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


def _cookie(request: Request, name: str) -> str:
    """`request.cookies` unquotes every cookie, which can take the square of one's length."""
    cookies = (
        each.partition("=") for each in ";".join(request.headers.getlist("cookie")).split(";")
    )
    return {key.strip(): value for key, _, value in cookies}.get(name, "")


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _host_name(request: Request) -> str:
    return re.sub(r":[0-9]*$", "", request.headers.get("host", "").lower()).removesuffix(".")


def _is_loopback(name: str) -> bool:
    address = name.strip("[]")
    return name == "localhost" or (
        _is_address(address) and ipaddress.ip_address(address).is_loopback
    )


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
