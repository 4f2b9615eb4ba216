"""Where TinyCrypt's modes differ from the usual ones."""

from collections.abc import Collection
from dataclasses import replace

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from isebench_worker.oracles import Inputs, Oracle, Outputs, aes_modes, from_package

_AD_LIMIT = 0xFF00
_PAYLOAD_LIMIT = 0x10000


def ctr32(key: bytes, counter: bytes, data: bytes) -> bytes:
    """Counter mode in which only the last 32 bits count (NIST SP 800-38A, appendix B.1)."""
    first = int.from_bytes(counter[12:], "big")
    numbers = range(first, first + (len(data) + 15) // 16)
    blocks = b"".join(counter[:12] + (n % 2**32).to_bytes(4, "big") for n in numbers)
    stream = Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks)
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))


def _ccm_inputs(operation: str, inputs: Inputs, given: Collection[str]) -> Outputs:
    if len(inputs["ad"]) >= _AD_LIMIT:
        raise ValueError(f"TinyCrypt takes at most {_AD_LIMIT - 1:,} bytes of associated data.")
    longest = _PAYLOAD_LIMIT - 1 - (len(inputs["tag"]) if operation == "decrypt" else 0)
    if len(inputs["message"]) > longest:
        raise ValueError(f"TinyCrypt can {operation} at most {longest:,} bytes of message.")
    if operation != "decrypt" or "ciphertext" in given:
        return {}
    # Random bytes would fail the tag check.
    sizes = {"message_bytes": len(inputs["message"]), "tag_bytes": len(inputs["tag"])}
    sealed = aes_modes.CCM.operations["encrypt"](inputs, sizes) or {}
    return {name: data for name, data in sealed.items() if name not in given}


CTR = Oracle(
    from_package("cryptography", "AES") + ", with a 32-bit counter in Python",
    {
        "encrypt": lambda i, _: {"ciphertext": ctr32(i["key"], i["nonce"], i["message"])},
        "decrypt": lambda i, _: {"plaintext": ctr32(i["key"], i["nonce"], i["ciphertext"])},
    },
)
CCM = replace(aes_modes.CCM, derive_inputs=_ccm_inputs)
