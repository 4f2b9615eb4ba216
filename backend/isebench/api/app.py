"""Assembles the application."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from anyio import CapacityLimiter
from fastapi import FastAPI
from prometheus_client import CollectorRegistry, ProcessCollector
from starlette.middleware.gzip import GZipMiddleware

from isebench import __version__, loader, resources
from isebench.api import dashboard, problems
from isebench.api.access import Access
from isebench.api.advisor import Advisor
from isebench.api.dependencies import Services
from isebench.api.guard import Guard
from isebench.api.observer import Observer
from isebench.api.routers import (
    advice,
    area,
    artifacts,
    binaries,
    calibrations,
    catalog,
    comparisons,
    energy,
    health,
    runs,
    search,
    session,
    sources,
    studies,
)
from isebench.catalog.catalog import Catalog
from isebench.figures.technologies import load_technologies
from isebench.queue import Queue
from isebench.schema.problem import Problem
from isebench.settings import Settings
from isebench.store.database import connect

# Python runs one thread at a time, so more readers would only make each slower. Writers may have
# to wait for a lock, so they have threads apart.
_READING_THREADS = 3
_WRITING_THREADS = 6

_DESCRIPTION = """
Benchmarks of RISC-V cryptography extensions, measured on RTL and checked against independent
implementations. Submit a run or a comparison with `?wait=30` to get its result in one request.
Errors are RFC 9457 problem documents that name the field and the fix.
A shared server needs its token to submit and to cancel.
"""


class Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Adds the problem document, which FastAPI would mislabel, and what the guard answers."""
        document = super().openapi()
        problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= {**problem.pop("$defs"), "Problem": problem}
        schemes = {"token": {"type": "http", "scheme": "bearer"}}
        document["components"]["securitySchemes"] = schemes
        document["security"] = [{}, {"token": []}]
        for methods in document["paths"].values():
            for method, operation in methods.items():
                refusals: tuple[int, ...] = (
                    (401, 403, 503) if method == "get" else (401, 403, 413, 429, 503)
                )
                refusals += (414, 431)
                refusals += (400, 415) if "requestBody" in operation else ()
                for status, answer in problems.documented(*refusals).items():
                    operation["responses"].setdefault(str(status), answer)
        return document


def create_app(
    settings: Settings | None = None, current_catalog: Callable[[], Catalog] | None = None
) -> FastAPI:
    """The database must be migrated already. Each request calls `current_catalog` once."""
    chosen = settings or Settings()
    current_catalog = current_catalog or partial(loader.current_catalog, chosen.plugins)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        engine = connect(chosen, pool_size=_READING_THREADS + _WRITING_THREADS)
        app.state.writing_threads = CapacityLimiter(_WRITING_THREADS)
        app.state.services = Services(
            settings=chosen,
            catalog=current_catalog(),
            technologies=load_technologies(chosen.calibration_dir),
            engine=engine,
            queue=Queue(chosen.redis_url),
            access=Access(chosen),
            threads=CapacityLimiter(_READING_THREADS),
        )
        app.state.advisor = Advisor(app.state.services, current_catalog)
        async with app.state.advisor.running():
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
    app.state.current_catalog = current_catalog
    app.state.metrics = CollectorRegistry()
    ProcessCollector(registry=app.state.metrics)
    # The last to be added is the first to see a request.
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_middleware(Guard, settings=chosen)
    app.add_middleware(Observer, registry=app.state.metrics)
    # `search` comes before `runs`, which would take /runs/export for an id.
    for resource in (
        catalog,
        search,
        runs,
        artifacts,
        comparisons,
        studies,
        area,
        energy,
        calibrations,
        session,
        sources,
        binaries,
        advice,
    ):
        app.include_router(resource.router, prefix="/api/v1")
    app.include_router(health.router)
    problems.install(app)
    dashboard.install(app, resources.DASHBOARD)
    return app
