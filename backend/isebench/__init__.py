"""ISEbench's domain, store and API. Nothing here needs a compiler or a simulator."""

from importlib.metadata import version

__version__ = version("isebench")
