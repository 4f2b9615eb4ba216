"""Content digests, which name cached builds and decide when a run can be reused."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

_MOST_STARTS = 4096


def digest_of(*parts: object) -> str:
    """SHA-256 over JSON-like values, in which bytes may stand anywhere."""
    text = json.dumps(parts, sort_keys=True, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.sha256(text.encode()).hexdigest()


def digest_with_inputs(fields: Mapping[str, Any], inputs: Mapping[str, str]) -> str:
    """`digest_of({**fields, "inputs": inputs})`, for specs that share long inputs.

    The keys are sorted, so the hash up to the end of the inputs serves every seed and payload.
    """
    before = json.dumps({k: v for k, v in fields.items() if k < "inputs"}, sort_keys=True)
    after = json.dumps({k: v for k, v in fields.items() if k > "inputs"}, sort_keys=True)
    text, starts = _encoded(tuple(inputs.items()))
    if (start := starts.get(before)) is None:
        if len(starts) >= _MOST_STARTS:
            starts.clear()
        start = hashlib.sha256(f'[{before[:-1]}, "inputs": '.encode())
        start.update(text)
        starts[before] = start
    state = start.copy()
    state.update(f", {after[1:]}]".encode())
    return state.hexdigest()


@lru_cache(maxsize=8)
def _encoded(inputs: tuple[tuple[str, str], ...]) -> tuple[bytes, dict[str, "hashlib._Hash"]]:
    """Their JSON, and a place for the hashes that end with it, by what comes before it."""
    return json.dumps(dict(inputs), sort_keys=True).encode(), {}


def source_mark(source_digest: str) -> str:
    """How the digest of an environment with these sources starts."""
    return source_digest[:16]


def tools_of(environment_digest: str) -> str:
    """The part that covers the built-in sources and the tools. The rest is a `plugins_mark`."""
    return environment_digest[:48]


def plugins_mark(plugins: Mapping[str, str]) -> str:
    return digest_of(dict(plugins))[:16]


def reuse_mark(plugins: Mapping[str, str], baseline_mark: str) -> str:
    """Covers the plug-ins of a run and those of its baseline. Empty if neither has any."""
    is_plain = not plugins and baseline_mark == plugins_mark({})
    return "" if is_plain else digest_of(dict(plugins), baseline_mark)[:16]
