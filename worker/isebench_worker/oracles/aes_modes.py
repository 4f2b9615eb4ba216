"""Modes of AES, from the `cryptography` package."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESCCM

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package


def _ccm_encrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
    cipher = AESCCM(inputs["key"], sizes["tag_bytes"])
    sealed = cipher.encrypt(inputs["nonce"], inputs["message"], inputs["ad"])
    split = sizes["message_bytes"]
    return {"ciphertext": sealed[:split], "tag": sealed[split:]}


def _ccm_decrypt(inputs: Inputs, sizes: Sizes) -> Outputs | None:
    cipher = AESCCM(inputs["key"], sizes["tag_bytes"])
    sealed = inputs["ciphertext"] + inputs["tag"]
    try:
        return {"plaintext": cipher.decrypt(inputs["nonce"], sealed, inputs["ad"])}
    except InvalidTag:
        return None


CCM = Oracle(
    from_package("cryptography", "AESCCM"), {"encrypt": _ccm_encrypt, "decrypt": _ccm_decrypt}
)
