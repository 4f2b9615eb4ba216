"""Serves the built dashboard. Its router runs in the browser, so every page is index.html."""

from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from isebench.api import problems

_PAGES = ("/", "/c/{id}", "/runs/{id}")
# Mantine and Plotly set styles inline. Nothing may come from another host.
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'",
}


def install(app: FastAPI, built: Path) -> None:
    def page(name: str, status: int = 200) -> FileResponse:
        if not (built / name).is_file():
            raise HTTPException(503, "The dashboard is not built. `./isebench up` builds it.")
        return FileResponse(built / name, status, _PAGE_HEADERS)

    def index() -> FileResponse:
        return page("index.html")

    for path in _PAGES:
        app.add_api_route(path, index, methods=["GET", "HEAD"], include_in_schema=False)

    @app.get("/docs", include_in_schema=False)
    def api_reference() -> FileResponse:
        return page("docs.html")

    @app.exception_handler(404)
    def not_found(request: Request, error: HTTPException) -> Response:
        wants_page = "text/html" in request.headers.get("accept", "")
        if wants_page and built.is_dir() and not request.url.path.startswith("/api/"):
            return page("index.html", 404)
        return problems.from_refusal(request, error)

    if (built / "assets").is_dir():
        app.mount("/assets", StaticFiles(directory=built / "assets"))
