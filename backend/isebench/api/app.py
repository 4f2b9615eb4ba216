"""Assembles the application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from isebench import __version__, resources
from isebench.api import dashboard, problems
from isebench.api.dependencies import Services
from isebench.api.routers import catalog, comparisons, gates, health, runs, studies
from isebench.domain.catalog import default_catalog
from isebench.queue import Queue
from isebench.settings import Settings
from isebench.store.database import connect

_DESCRIPTION = """
Benchmarks of RISC-V cryptography extensions, measured on RTL and checked against independent
implementations. Submit a run or a comparison with `?wait=30` to get its result in one request.
Errors are RFC 9457 problem documents that name the field and the fix.
"""


class Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Adds the problem document, which FastAPI would list under the wrong media type."""
        document = super().openapi()
        problem = problems.Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= {**problem.pop("$defs"), "Problem": problem}
        return document


def create_app(settings: Settings | None = None) -> FastAPI:
    """The database must be migrated already."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        chosen = settings or Settings()
        engine = connect(chosen)
        app.state.services = Services(chosen, default_catalog(), engine, Queue(chosen.redis_url))
        yield
        engine.dispose()

    app = Application(
        title="ISEbench",
        version=__version__,
        description=_DESCRIPTION,
        lifespan=lifespan,
        # FastAPI's own reference pages load scripts from another host. The dashboard has one.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(GZipMiddleware, compresslevel=4)
    for resource in (catalog, runs, comparisons, studies, gates):
        app.include_router(resource.router, prefix="/api/v1")
    app.include_router(health.router)
    problems.install(app)
    dashboard.install(app, resources.DASHBOARD)
    return app
