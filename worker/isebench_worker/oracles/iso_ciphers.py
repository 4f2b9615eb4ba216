"""The block ciphers of ISO/IEC 18033-3 and 29192-2 other than AES, alone and in counter mode.

They come from the `cryptography` package where it has them. It has no counter mode for those, so
the mode is written here, and the tests hold it against PyCryptodome's.
"""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from cryptography.hazmat.decrepit.ciphers import algorithms as decrepit
from cryptography.hazmat.primitives.ciphers import BlockCipherAlgorithm, Cipher, algorithms, modes

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package
from isebench_worker.oracles.hight import Hight
from isebench_worker.oracles.misty1 import Misty1
from isebench_worker.oracles.present import Present80


class KeyedCipher(Protocol):
    def encrypt(self, block: bytes) -> bytes: ...

    def decrypt(self, block: bytes) -> bytes: ...


class _Packaged:
    def __init__(self, algorithm: Callable[[bytes], BlockCipherAlgorithm], key: bytes) -> None:
        cipher = Cipher(algorithm(key), modes.ECB())
        self._encryptor, self._decryptor = cipher.encryptor(), cipher.decryptor()

    def encrypt(self, block: bytes) -> bytes:
        return self._encryptor.update(block)

    def decrypt(self, block: bytes) -> bytes:
        return self._decryptor.update(block)


def _counter_mode(cipher: KeyedCipher, nonce: bytes, data: bytes) -> bytes:
    size, first = len(nonce), int.from_bytes(nonce, "big")
    counters = ((first + i) % 256**size for i in range(-(-len(data) // size)))
    stream = b"".join(cipher.encrypt(counter.to_bytes(size, "big")) for counter in counters)
    return bytes(a ^ b for a, b in zip(data, stream, strict=False))


def _oracles(description: str, keyed: Callable[[bytes], KeyedCipher]) -> tuple[Oracle, Oracle]:
    """For one block, and for counter mode."""

    def encrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
        return {"ciphertext": keyed(inputs["key"]).encrypt(inputs["message"])}

    def decrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
        return {"plaintext": keyed(inputs["key"]).decrypt(inputs["ciphertext"])}

    def xor(source: str, result: str, inputs: Inputs, sizes: Sizes) -> Outputs:
        return {result: _counter_mode(keyed(inputs["key"]), inputs["nonce"], inputs[source])}

    forward = dict.fromkeys(("encrypt", "expand-key", "expand-key+encrypt"), encrypt)
    inverse = dict.fromkeys(("decrypt", "expand-decrypt-key"), decrypt)
    counter = {
        "encrypt": partial(xor, "message", "ciphertext"),
        "decrypt": partial(xor, "ciphertext", "plaintext"),
    }
    return (
        Oracle(description, forward | inverse),
        Oracle(f"{description}, in a plain Python counter mode", counter),
    )


def _packaged(algorithm: Callable[[bytes], BlockCipherAlgorithm]) -> tuple[Oracle, Oracle]:
    return _oracles(from_package("cryptography", algorithm.__name__), partial(_Packaged, algorithm))


TDEA, TDEA_CTR = _packaged(decrepit.TripleDES)
CAST_128, CAST_128_CTR = _packaged(decrepit.CAST5)
CAMELLIA, CAMELLIA_CTR = _packaged(decrepit.Camellia)
SEED, SEED_CTR = _packaged(decrepit.SEED)
_, SM4_CTR = _packaged(algorithms.SM4)
MISTY1, MISTY1_CTR = _oracles("a plain Python model of RFC 2994", Misty1)
HIGHT, HIGHT_CTR = _oracles("a plain Python model of HIGHT", Hight)
PRESENT_80, PRESENT_80_CTR = _oracles("a plain Python model of PRESENT-80", Present80)
