"""SHA-2, from the Python standard library."""

import hashlib
import platform

from isebench_worker.oracles import Oracle

SHA_256 = Oracle(
    f"hashlib.sha256 of Python {platform.python_version()}",
    {"hash": lambda inputs, _: {"digest": hashlib.sha256(inputs["message"]).digest()}},
)
