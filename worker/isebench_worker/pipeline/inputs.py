"""The exact bytes that a run works on."""

import hashlib

from isebench.domain.kinds import Operation, size_name
from isebench.domain.spec import RunSpec
from isebench_worker.oracles import Oracle, Sizes


def make_inputs(
    spec: RunSpec, operation: Operation, sizes: Sizes, oracle: Oracle
) -> dict[str, bytes]:
    """The spec's own bytes, and the rest from its seed."""
    given = {name: bytes.fromhex(text) for name, text in spec.inputs.items()}
    inputs = {
        name: hashlib.shake_128(f"isebench/{spec.seed}/{name}".encode()).digest(
            sizes[size_name(name)]
        )
        for name in operation.takes
    } | given
    if "ciphertext" in operation.inputs and "ciphertext" not in given:
        # Random bytes would fail the tag check, so decrypt what the oracle has encrypted.
        inputs |= (oracle.operations["encrypt"](inputs, sizes) or {}) | given
    return {name: inputs[name] for name in operation.inputs}
