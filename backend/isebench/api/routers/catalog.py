"""What can be run."""

from fastapi import APIRouter, Request, Response

from isebench.api.dependencies import ServicesWithSources
from isebench.api.problems import documented
from isebench.catalog.listing import Listing, list_catalog

router = APIRouter(tags=["catalog"], responses=documented(422))


@router.get("/catalog", response_model=Listing)
def get_catalog(services: ServicesWithSources, request: Request) -> Response:
    """The algorithms, extensions, cores and payloads, and this server's limits."""
    # Every page waits for this, and only the edit of a plug-in changes it.
    listed, text = getattr(request.app.state, "listing", (None, ""))
    if listed is not services.catalog:
        listing = list_catalog(services.catalog, services.technologies, services.settings)
        text = listing.model_dump_json()
        if not services.catalog.host:
            request.app.state.listing = services.catalog, text
    return Response(text, media_type="application/json")
