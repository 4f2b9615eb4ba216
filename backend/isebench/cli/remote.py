"""What the commands with `--server` share."""

from isebench.cli.console import messages
from isebench.client.client import Client
from isebench.settings import Settings


def client_of(server: str) -> Client:
    """With the settings' token. It says on standard error when it has to wait for the server."""
    token = Settings().token
    return Client(
        server,
        token.get_secret_value() if token else "",
        on_message=lambda text: messages.print(text, style="yellow"),
    )
