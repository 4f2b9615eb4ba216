"""What can be run."""

from fastapi import APIRouter

from isebench.api.dependencies import ServicesDep
from isebench.domain.listing import Listing, list_catalog

router = APIRouter(tags=["catalog"])


@router.get("/catalog")
def get_catalog(services: ServicesDep) -> Listing:
    """The algorithms, extensions, cores and payloads, and this server's limits."""
    return list_catalog(services.catalog, services.technologies, services.settings)
