"""`Server`, which came before `isebench.Client` and is kept for the programs that use it."""

from collections.abc import Callable

from isebench.client import replies
from isebench.client.client import Client
from isebench.schema.matrix import Comparison, Matrix


class Server:
    """Raises `SpecError` for a request that the server refuses, and else `SetupError`."""

    patience_seconds = 300
    """How long the server may be away while a comparison is followed."""

    def __init__(self, address: str, token: str | None = None) -> None:
        self.url = (address if "://" in address else f"http://{address}").rstrip("/")
        self._token = token or ""

    def submit(self, matrix: Matrix) -> Comparison:
        with Client(self.url, self._token, retries=0) as client:
            return client.submit_comparison(matrix)

    def finish(
        self,
        comparison_id: str,
        on_progress: Callable[[int], None],
        on_outage: Callable[[], None] = lambda: None,
    ) -> Comparison:
        """`on_progress` gets the number of finished runs. A restart of the server is waited out."""
        with Client(self.url, self._token, retries=0, on_message=lambda _: on_outage()) as client:
            client.patience_seconds = self.patience_seconds
            return client.follow(
                replies.Comparison, comparison_id, lambda finished, _: on_progress(finished)
            )
