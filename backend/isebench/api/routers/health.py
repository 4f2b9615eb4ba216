"""Liveness, readiness and metrics."""

from fastapi import APIRouter, HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest
from pydantic import BaseModel, Field

from isebench.api.dependencies import ServicesDep
from isebench.api.problems import documented
from isebench.store import runs, workers

router = APIRouter(tags=["health"])


class Health(BaseModel):
    status: str = "ok"


class ServiceStatus(BaseModel):
    workers: int
    queue_length: int | None = Field(description="Null if Redis does not answer.")


@router.get("/healthz")
async def get_health() -> Health:
    """The API's process answers."""
    return Health()


@router.get("/readyz", responses=documented(503))
def get_readiness(services: ServicesDep) -> ServiceStatus:
    """The database and Redis answer, and a worker is connected."""
    status = get_status(services)
    if status.queue_length is None:
        raise HTTPException(503, "Redis does not answer. Runs stay queued until it does.")
    if not status.workers:
        raise HTTPException(503, "No worker is alive. Runs stay queued until one starts.")
    return status


@router.get("/api/v1/status")
def get_status(services: ServicesDep) -> ServiceStatus:
    """Whether a submitted run would be taken up. Unlike `/readyz`, it answers 200 either way."""
    with services.engine.connect() as connection:
        alive = len(workers.live_environments(connection))
    return ServiceStatus(workers=alive, queue_length=services.queue.length())


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
def get_metrics(services: ServicesDep) -> Response:
    """Stored runs by status, and live workers, for Prometheus."""
    registry = CollectorRegistry()
    stored = Gauge("isebench_runs", "Stored runs.", ["status"], registry=registry)
    alive = Gauge("isebench_workers", "Live workers.", registry=registry)
    with services.engine.connect() as connection:
        for status, count in runs.count_by_status(connection).items():
            stored.labels(status).set(count)
        alive.set(len(workers.live_environments(connection)))
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
