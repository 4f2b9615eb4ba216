"""ISEbench's schema, catalog, figures, store, API and client. None needs a toolchain."""

from typing import TYPE_CHECKING, Any

from isebench import released

if TYPE_CHECKING:
    from isebench.client.client import Client

__all__ = ["Client"]

released.install()


def __getattr__(name: str) -> Any:
    """`Client` and `__version__` are loaded only when they are wanted."""
    if name == "Client":
        from isebench.client.client import Client

        return Client
    if name == "__version__":
        from importlib.metadata import PackageNotFoundError

        from isebench.memo import package_version

        try:
            return package_version("isebench")
        except PackageNotFoundError:
            return package_version("isebench-client")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
