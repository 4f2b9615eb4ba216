"""The kinds of algorithm. Each has a driver of the same name in firmware/runtime/drivers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Operation:
    id: str
    function: str
    """The firmware function whose call is measured."""
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    """The driver finds its buffers in this order: inputs, then outputs."""
    also_takes: tuple[str, ...] = ()
    """Inputs that a spec may give, from which those of the firmware are worked out."""


@dataclass(frozen=True)
class Kind:
    id: str
    name: str
    payload_sizes: tuple[str, ...]
    """The sizes that a named payload sets."""
    operations: tuple[Operation, ...]
    """The first is the default."""


_AEAD_INPUTS = ("key", "nonce", "ad")

KINDS = {
    kind.id: kind
    for kind in (
        Kind(
            "hash",
            "Hash",
            ("message_bytes",),
            (Operation("hash", "hash", ("message",), ("digest",)),),
        ),
        Kind(
            "aead",
            "Authenticated encryption",
            ("message_bytes", "ad_bytes"),
            (
                Operation(
                    "encrypt", "aead_encrypt", (*_AEAD_INPUTS, "message"), ("ciphertext", "tag")
                ),
                Operation(
                    "decrypt",
                    "aead_decrypt",
                    (*_AEAD_INPUTS, "ciphertext", "tag"),
                    ("plaintext",),
                    also_takes=("message",),
                ),
            ),
        ),
    )
}


def size_name(buffer: str) -> str:
    """The size that governs a buffer: `nonce_bytes` for `nonce`."""
    shared = {"ciphertext": "message", "plaintext": "message", "digest": "output"}
    return f"{shared.get(buffer, buffer)}_bytes"
