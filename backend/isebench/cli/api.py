"""`isebench api`: the API and the dashboard alone, for containers and for `up`."""

import gc
import socket
from typing import Annotated, Literal

import typer

from isebench import logs
from isebench.cli.network import address_of, is_shared, listen
from isebench.settings import Settings
from isebench.store.database import connect, migrate

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")]
AllowAnonymous = Annotated[
    bool, typer.Option("--allow-anonymous", help="Serve other machines without ISEBENCH_TOKEN.")
]
LogLevel = Annotated[
    Literal["debug", "info", "warning", "error", "critical"],
    typer.Option(case_sensitive=False, help="`info` adds a line for each request and job."),
]


def prepare_store(settings: Settings) -> None:
    engine = connect(settings)
    migrate(engine)
    engine.dispose()


def api(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    allow_anonymous: AllowAnonymous = False,
    log_level: LogLevel = "info",
    descriptor: Annotated[int | None, typer.Option("--fd", hidden=True)] = None,
) -> None:
    """Migrate the database, then serve the API and the dashboard."""
    import uvicorn

    from isebench.api.app import create_app

    settings = start_service(log_level)
    if descriptor is None:
        listener = listen(host, port, settings, allow_anonymous)
        prepare_store(settings)
        print(f"The API is listening at {address_of(listener)}", flush=True)
    else:
        listener = socket.socket(fileno=descriptor)
    if (
        not is_shared(listener.getsockname()[0], settings)
        and "own_machine" not in settings.model_fields_set
    ):
        settings = settings.model_copy(update={"own_machine": True})
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=1,
    )
    gc.freeze()  # The collector's pauses then no longer grow with all that was imported.
    uvicorn.Server(config).run([listener])


def start_service(log_level: str) -> Settings:
    settings = Settings()
    logs.configure(log_level, settings.log_format == "json")
    return settings
