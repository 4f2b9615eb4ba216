"""The kinds of algorithm, and the operations of each."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ConfigDict, with_config


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Operation:
    id: str
    driver: str
    """What calls it: a name in firmware/runtime/drivers, or a .c file in the algorithm's folder."""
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
    secrets: tuple[str, ...] = ("key", "message", "state", "block")
    """The inputs that a timing check varies, of those that the operation takes."""
    own_sizes: tuple[str, ...] = ()
    """Buffers that are not as long as the message, whatever their name."""
    parts: tuple[str, ...] = ()
    """In place of the algorithm's."""
    runtime_sources: tuple[str, ...] = ()
    checks_key: bool = False
    """It refuses a malformed key, with a status other than 0 and all outputs zero."""

    @property
    def takes(self) -> tuple[str, ...]:
        """The names that a spec's `inputs` may have."""
        return self.inputs + self.also_takes

    def size_of(self, buffer: str) -> str:
        return f"{buffer}_bytes" if buffer in self.own_sizes else size_name(buffer)

    def output_sizes(self, sizes: Mapping[str, int]) -> dict[str, int]:
        """The size of each output buffer, given a run's sizes."""
        return {name: sizes[self.size_of(name)] for name in self.outputs}

    @property
    def size_names(self) -> list[str]:
        buffers = (*self.inputs, *self.outputs, *self.also_takes)
        return list(dict.fromkeys(self.size_of(name) for name in buffers))


@dataclass(frozen=True)
class Kind:
    name: str
    operations: tuple[Operation, ...]
    """The first is the default."""


def size_name(buffer: str) -> str:
    """The size that usually governs a buffer: `nonce_bytes` for `nonce`."""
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


def _block_operations() -> tuple[Operation, ...]:
    """Each runs a key expansion and one block, so a key schedule of any layout is verified."""
    forward = ("key", "message"), ("ciphertext",)
    inverse = ("key", "ciphertext"), ("plaintext",), (), ("message",)
    return (
        Operation("encrypt", "block", "block_encrypt", *forward),
        Operation("expand-key", "block", "block_expand_key", *forward),
        Operation("decrypt", "block", "block_decrypt", *inverse, optional=True),
        Operation(
            "expand-decrypt-key", "block", "block_expand_decrypt_key", *inverse, optional=True
        ),
        Operation(
            "expand-key+encrypt",
            "block",
            "block_expand_and_encrypt",
            *forward,
            optional=True,
            runtime_sources=("block.c",),
        ),
    )


def _kem_operation(
    name: str, inputs: str, outputs: str, also_takes: str, secrets: str
) -> Operation:
    return Operation(
        name,
        "kem",
        f"kem_{name}",
        tuple(inputs.split()),
        tuple(outputs.split()),
        also_takes=tuple(also_takes.split()),
        secrets=tuple(secrets.split()),
        own_sizes=("ciphertext",),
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
    "block": Kind("Block cipher", _block_operations()),
    "permutation": Kind(
        "Permutation", (Operation("permute", "state", "permute", ("state",), ("state",)),)
    ),
    "kem": Kind(
        "Key encapsulation",
        (
            _kem_operation("keygen", "d z", "ek dk", also_takes="", secrets="d z"),
            _kem_operation("encaps", "ek m", "ciphertext shared_secret", "d z", secrets="m"),
            _kem_operation("decaps", "dk ciphertext", "shared_secret", "d z m", secrets="d z m"),
        ),
    ),
}
