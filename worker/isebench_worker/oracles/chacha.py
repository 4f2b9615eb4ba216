"""ChaCha20 and ChaCha20-Poly1305, from the `cryptography` package."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package


def _xor(inputs: Inputs, name: str) -> bytes:
    cipher = Cipher(algorithms.ChaCha20(inputs["key"], inputs["nonce"]), mode=None)
    return cipher.encryptor().update(inputs[name])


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
)
AEAD = Oracle(
    from_package("cryptography", "ChaCha20Poly1305"), {"encrypt": _seal, "decrypt": _open}
)
