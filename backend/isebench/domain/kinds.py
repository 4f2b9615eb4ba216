"""The kinds of algorithm, and the operations of each."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Operation:
    id: str
    driver: str
    """The file in firmware/runtime/drivers that calls it."""
    function: str
    """The firmware function whose call is measured."""
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    """The driver finds its buffers in this order: inputs, then outputs. One may be both."""
    payload_sizes: tuple[str, ...] = ()
    """The sizes that a payload sets. Without any, the operation has no payload."""
    also_takes: tuple[str, ...] = ()
    """Inputs that a spec may give, from which those of the firmware are worked out."""
    optional: bool = False
    """An algorithm offers it only if its manifest says so."""

    @property
    def takes(self) -> tuple[str, ...]:
        """The names that a spec's `inputs` may have."""
        return self.inputs + self.also_takes

    def output_sizes(self, sizes: Mapping[str, int]) -> dict[str, int]:
        """The size of each output buffer, given a run's sizes."""
        return {name: sizes[size_name(name)] for name in self.outputs}

    @property
    def size_names(self) -> list[str]:
        return list(dict.fromkeys(size_name(name) for name in (*self.inputs, *self.outputs)))


@dataclass(frozen=True)
class Kind:
    name: str
    operations: tuple[Operation, ...]
    """The first is the default."""


def size_name(buffer: str) -> str:
    """The size that governs a buffer: `nonce_bytes` for `nonce`."""
    shared = {"ciphertext": "message", "plaintext": "message", "digest": "output"}
    return f"{shared.get(buffer, buffer)}_bytes"


def _cipher_operations(
    driver: str, context: tuple[str, ...], tag: tuple[str, ...], sizes: tuple[str, ...]
) -> tuple[Operation, ...]:
    plain, sealed = ("message",), ("ciphertext", *tag)
    return (
        Operation("encrypt", driver, f"{driver}_encrypt", context + plain, sealed, sizes),
        Operation(
            "decrypt", driver, f"{driver}_decrypt", context + sealed, ("plaintext",), sizes, plain
        ),
    )


_MESSAGE = ("message_bytes",)

KINDS = {
    "hash": Kind(
        "Hash",
        (
            Operation("hash", "hash", "hash", ("message",), ("digest",), _MESSAGE),
            Operation(
                "compress", "state", "compress", ("state", "block"), ("state",), optional=True
            ),
        ),
    ),
    "aead": Kind(
        "Authenticated encryption",
        _cipher_operations("aead", ("key", "nonce", "ad"), ("tag",), (*_MESSAGE, "ad_bytes")),
    ),
    "stream": Kind("Encryption", _cipher_operations("stream", ("key", "nonce"), (), _MESSAGE)),
    # Both run the key expansion and one block, so a key schedule of any layout is verified.
    "block": Kind(
        "Block cipher",
        (
            Operation("encrypt", "block", "block_encrypt", ("key", "message"), ("ciphertext",)),
            Operation(
                "expand-key", "block", "block_expand_key", ("key", "message"), ("ciphertext",)
            ),
        ),
    ),
    "permutation": Kind(
        "Permutation", (Operation("permute", "state", "permute", ("state",), ("state",)),)
    ),
}
