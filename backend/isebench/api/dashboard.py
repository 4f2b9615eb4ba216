"""Serves the built dashboard. Its router runs in the browser, so every page is index.html."""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.types import Scope

from isebench.api import problems
from isebench.api.dependencies import ServicesDep
from isebench.schema.run import ID_PATTERN
from isebench.store import advice, comparisons, runs
from isebench.store.content import sources
from isebench.studies.study import studies_of

_PLAIN_PAGES = ("/", "/new", "/explore", "/catalog", "/method", "/studies", "/runs/{id}/vs/{other}")
# Mantine and Plotly set styles inline. Nothing may come from another host.
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'",
}


class HashedFiles(StaticFiles):
    """Vite puts a digest of each file in its name, so a browser and we may keep it for good."""

    def __init__(self, directory: Path) -> None:
        super().__init__(directory=directory)
        self._compressed: dict[str, bytes] = {}

    async def get_response(self, path: str, scope: Scope) -> Response:
        accepts_gzip = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        if accepts_gzip and path.endswith((".js", ".css")) and scope["method"] == "GET":
            headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            media_type = "text/javascript" if path.endswith(".js") else "text/css"
            response = Response(await self._gzipped(path, scope), 200, headers, media_type)
        else:
            response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    async def _gzipped(self, path: str, scope: Scope) -> bytes:
        """The copy that the build leaves. From memory, it need not wait behind a page's data."""
        if path not in self._compressed:
            found = await super().get_response(f"{path}.gz", scope)
            if not isinstance(found, FileResponse):
                raise HTTPException(404)
            self._compressed[path] = Path(found.path).read_bytes()
        return self._compressed[path]


def install(app: FastAPI, built: Path) -> None:
    def page(
        title: str | None = None, status: int = 200, name: str = "index.html", head: str = ""
    ) -> Response:
        """With its title in the markup, so that a link to it unfurls in a chat or an email."""
        if not (built / name).is_file():
            raise HTTPException(503, "The dashboard is not built. `./isebench up` builds it.")
        markup = (built / name).read_text("utf-8")
        if title:
            text = html.escape(title)
            tags = f'<title>{text} · ISEbench</title><meta property="og:title" content="{text}" />'
            markup = markup.replace("<title>ISEbench</title>", tags, 1)
        return HTMLResponse(markup.replace("</head>", f"{head}</head>", 1), status, _PAGE_HEADERS)

    def titled(title: str | None, head: str = "") -> Response:
        return page(title, 200 if title else 404, head=head)

    async def comparison_page(id: str, request: Request, services: ServicesDep) -> Response:
        if not services.access.may_read(request):
            return page()
        if not _is_id(id):
            return titled(None)
        # All that the table needs starts to load before the first script has run. The runs come
        # last, so that the browser compiles the scripts while the server reads them.
        scripts = _comparison_scripts(built, built.stat().st_mtime_ns) if built.is_dir() else []
        hints = [f'<link rel="modulepreload" crossorigin href="/assets/{s}" />' for s in scripts]
        for path in ("/api/v1/catalog", f"/api/v1/comparisons/{id}?summary=true"):
            hints.append(f'<link rel="preload" as="fetch" crossorigin href="{path}" />')
        return titled(await services.glance(comparisons.title, id), "".join(hints))

    async def run_page(id: str, request: Request, services: ServicesDep) -> Response:
        if not services.access.may_read(request):
            return page()
        spec = await services.glance(runs.spec_of, id) if _is_id(id) else None
        return titled(spec.describe(services.catalog) if spec else None)

    async def play_page(id: str, request: Request, services: ServicesDep) -> Response:
        if not services.access.may_read(request):
            return page()
        is_id = re.fullmatch("[0-9a-fA-F]{64}", id)
        stored_at = await services.glance(sources.created_at, id.lower()) if is_id else None
        return titled("Playground" if stored_at else None)

    async def advice_page(id: str, request: Request, services: ServicesDep) -> Response:
        if not services.access.may_read(request):
            return page()
        return titled(await services.glance(advice.title, id) if _is_id(id) else None)

    def study_page(id: str, request: Request, services: ServicesDep) -> Response:
        if not services.access.may_read(request):
            return page()
        study = studies_of(services.catalog).get(id)
        return titled(study.title if study else None)

    routes: dict[str, Callable[..., object]] = {
        **dict.fromkeys(_PLAIN_PAGES, lambda: page()),
        "/c/{id}": comparison_page,
        "/runs/{id}": run_page,
        "/studies/{id}": study_page,
        "/play": lambda: page("Playground"),
        "/play/{id}": play_page,
        "/advise": lambda: page(),
        "/a/{id}": advice_page,
        "/docs": lambda: page(name="docs.html"),
    }
    for path, endpoint in routes.items():
        app.add_api_route(
            path, endpoint, methods=["GET", "HEAD"], name="page", include_in_schema=False
        )
    if (built / "assets").is_dir():
        app.mount("/assets", HashedFiles(built / "assets"))

    @app.exception_handler(404)
    def not_found(request: Request, error: HTTPException) -> Response:
        wants_page = "text/html" in request.headers.get("accept", "")
        if wants_page and built.is_dir() and not request.url.path.startswith("/api/"):
            return page(status=404)
        return problems.from_refusal(request, error)


@lru_cache(maxsize=1)
def _comparison_scripts(built: Path, _built_at: int) -> list[str]:
    return [script.name for script in built.glob("assets/comparison-*.js")]


def _is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None
