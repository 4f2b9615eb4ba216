"""The exact bytes that a run works on."""

import hashlib

from isebench.domain.kinds import Operation
from isebench.domain.spec import RunSpec
from isebench_worker.oracles import Inputs, Oracle, Sizes
from isebench_worker.pipeline.errors import RunError


def make_inputs(
    spec: RunSpec, operation: Operation, sizes: Sizes, oracle: Oracle, drawn: Inputs | None = None
) -> dict[str, bytes]:
    """The spec's own bytes, and the rest from `drawn` or else its seed."""
    given = {name: bytes.fromhex(text) for name, text in spec.inputs.items()}
    inputs = {
        name: hashlib.shake_128(f"isebench/{spec.seed}/{name}".encode()).digest(
            sizes[operation.size_of(name)]
        )
        for name in operation.takes
    } | {**(drawn or {}), **given}
    if oracle.derive_inputs:
        try:
            inputs |= oracle.derive_inputs(operation.id, inputs, given.keys())
        except ValueError as error:
            raise RunError(f"The inputs cannot be used: {error}") from error
    elif "ciphertext" in operation.inputs and "ciphertext" not in given:
        # Random bytes would fail the tag check, so decrypt what the oracle has encrypted.
        inputs |= (oracle.operations["encrypt"](inputs, sizes) or {}) | given
    return {name: inputs[name] for name in operation.inputs}
