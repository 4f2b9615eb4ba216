"""GCM from packages, and a plain model of SP 800-38D for what they do not offer."""

from collections.abc import Callable

from Crypto.Cipher import AES
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package

Seal = Callable[[bytes, bytes, bytes, bytes], tuple[bytes, bytes]]
"""From key, nonce, associated data and message to the ciphertext and the whole tag."""

_BLOCK = 16
_R = 0xE1 << 120
_CRYPTOGRAPHY_NONCE_BYTES = range(8, 129)


def multiply(x: int, y: int) -> int:
    """Algorithm 1, on blocks read as big-endian numbers."""
    z = 0
    for i in reversed(range(128)):
        if x >> i & 1:
            z ^= y
        y = y >> 1 ^ (_R if y & 1 else 0)
    return z


def ghash(key: bytes, ad: bytes, text: bytes) -> bytes:
    """Algorithm 2, over both inputs padded and then their lengths."""
    data = b"".join(part + bytes(-len(part) % _BLOCK) for part in (ad, text))
    data += (8 * len(ad)).to_bytes(8) + (8 * len(text)).to_bytes(8)
    y = 0
    for i in range(0, len(data), _BLOCK):
        y = multiply(y ^ int.from_bytes(data[i : i + _BLOCK]), int.from_bytes(key))
    return y.to_bytes(_BLOCK)


def seal_by_model(
    encrypt: Callable[[bytes], bytes], nonce: bytes, ad: bytes, message: bytes
) -> tuple[bytes, bytes]:
    """Algorithm 4, over a function that encrypts whole blocks."""
    h = encrypt(bytes(_BLOCK))
    first = nonce + (1).to_bytes(4) if len(nonce) == 12 else ghash(h, b"", nonce)
    counts = (int.from_bytes(first[12:]) + i for i in range(len(message) // _BLOCK + 2))
    stream = encrypt(b"".join(first[:12] + (count % 2**32).to_bytes(4) for count in counts))
    ciphertext = _xor(message, stream[_BLOCK:])
    return ciphertext, _xor(ghash(h, ad, ciphertext), stream)


def _xor(data: bytes, stream: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))


def _seal_aes(key: bytes, nonce: bytes, ad: bytes, message: bytes) -> tuple[bytes, bytes]:
    cipher = AES.new(key, AES.MODE_GCM, nonce=nonce)
    cipher.update(ad)
    return cipher.encrypt_and_digest(message)


def _seal_sm4(key: bytes, nonce: bytes, ad: bytes, message: bytes) -> tuple[bytes, bytes]:
    if len(nonce) not in _CRYPTOGRAPHY_NONCE_BYTES:
        blocks = Cipher(algorithms.SM4(key), modes.ECB()).encryptor()
        return seal_by_model(blocks.update, nonce, ad, message)
    encryptor = Cipher(algorithms.SM4(key), modes.GCM(nonce)).encryptor()
    encryptor.authenticate_additional_data(ad)
    return encryptor.update(message) + encryptor.finalize(), encryptor.tag


def _aead(description: str, seal: Seal) -> Oracle:
    def encrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
        ciphertext, tag = seal(inputs["key"], inputs["nonce"], inputs["ad"], inputs["message"])
        return {"ciphertext": ciphertext, "tag": tag[: sizes["tag_bytes"]]}

    def decrypt(inputs: Inputs, sizes: Sizes) -> Outputs | None:
        """Counter mode is its own inverse, and sealing the plaintext gives the right tag."""
        plaintext = encrypt({**inputs, "message": inputs["ciphertext"]}, sizes)["ciphertext"]
        tag = encrypt({**inputs, "message": plaintext}, sizes)["tag"]
        return {"plaintext": plaintext} if tag == inputs["tag"] else None

    return Oracle(description, {"encrypt": encrypt, "decrypt": decrypt})


def _hash(inputs: Inputs, sizes: Sizes) -> Outputs:
    return {"digest": ghash(inputs["key"], b"", inputs["message"])}


def _step(inputs: Inputs, sizes: Sizes) -> Outputs:
    key, state, block = (int.from_bytes(inputs[name]) for name in ("key", "state", "block"))
    return {"state": multiply(state ^ block, key).to_bytes(_BLOCK)}


GHASH = Oracle("a Python model of SP 800-38D", {"hash": _hash, "multiply": _step})
AES_GCM = _aead(from_package("pycryptodome", "AES-GCM"), _seal_aes)
SM4_GCM = _aead(
    from_package("cryptography", "SM4-GCM")
    + " (its SM4 in a Python model of GCM for a nonce under 8 or over 128 bytes)",
    _seal_sm4,
)
