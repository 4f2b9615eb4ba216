"""ChaCha20 and ChaCha20-Poly1305, from the `cryptography` package."""

from collections.abc import Collection

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package


def _xor(inputs: Inputs, name: str) -> bytes:
    cipher = Cipher(algorithms.ChaCha20(inputs["key"], inputs["nonce"]), mode=None)
    return cipher.encryptor().update(inputs[name])


def _derive_stream_inputs(operation: str, inputs: Inputs, given: Collection[str]) -> Outputs:
    first = int.from_bytes(inputs["nonce"][:4], "little")
    if len(inputs["message"]) > (room := 64 * (2**32 - first)):
        raise ValueError(
            f"the nonce starts with the block counter {first}, which would overflow its 32 bits"
            f" after {room} bytes. Give a nonce whose first four bytes are a lower number."
        )
    if operation == "decrypt" and "ciphertext" not in given:
        return {"ciphertext": _xor(inputs, "message")}
    return {}


def _seal(inputs: Inputs, sizes: Sizes) -> Outputs:
    cipher = ChaCha20Poly1305(inputs["key"])
    sealed = cipher.encrypt(inputs["nonce"], inputs["message"], inputs["ad"])
    return {"ciphertext": sealed[:-16], "tag": sealed[-16:]}


def _open(inputs: Inputs, sizes: Sizes) -> Outputs | None:
    cipher = ChaCha20Poly1305(inputs["key"])
    sealed = inputs["ciphertext"] + inputs["tag"]
    try:
        return {"plaintext": cipher.decrypt(inputs["nonce"], sealed, inputs["ad"])}
    except InvalidTag:
        return None


STREAM = Oracle(
    from_package("cryptography", "ChaCha20"),
    {
        "encrypt": lambda inputs, _: {"ciphertext": _xor(inputs, "message")},
        "decrypt": lambda inputs, _: {"plaintext": _xor(inputs, "ciphertext")},
    },
    _derive_stream_inputs,
)
AEAD = Oracle(
    from_package("cryptography", "ChaCha20Poly1305"), {"encrypt": _seal, "decrypt": _open}
)
