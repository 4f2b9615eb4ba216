"""Ascon v1.2 from the `ascon` package, and the Ascon of SP 800-232 from `pycryptodome`."""

import struct
from collections.abc import Callable

import ascon
from ascon._ascon import ascon_permutation
from Crypto.Cipher import Ascon
from Crypto.Hash import AsconHash256, AsconXOF128

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package

_STATE = struct.Struct(">5Q")


def _v12_encrypt(inputs: Inputs, sizes: Sizes) -> Outputs:
    sealed = ascon.encrypt(inputs["key"], inputs["nonce"], inputs["ad"], inputs["message"])
    split = sizes["message_bytes"]
    return {"ciphertext": sealed[:split], "tag": sealed[split:]}


def _v12_decrypt(inputs: Inputs, _: Sizes) -> Outputs | None:
    sealed = inputs["ciphertext"] + inputs["tag"]
    plaintext = ascon.decrypt(inputs["key"], inputs["nonce"], inputs["ad"], sealed)
    return None if plaintext is None else {"plaintext": plaintext}


def _aead128_cipher(inputs: Inputs) -> Ascon.AsconCipher:
    cipher = Ascon.new(inputs["key"], nonce=inputs["nonce"])
    cipher.update(inputs["ad"])
    return cipher


def _aead128_encrypt(inputs: Inputs, _: Sizes) -> Outputs:
    ciphertext, tag = _aead128_cipher(inputs).encrypt_and_digest(inputs["message"])
    return {"ciphertext": ciphertext, "tag": tag}


def _aead128_decrypt(inputs: Inputs, _: Sizes) -> Outputs | None:
    cipher = _aead128_cipher(inputs)
    try:
        return {"plaintext": cipher.decrypt_and_verify(inputs["ciphertext"], inputs["tag"])}
    except ValueError:
        return None


def _hash(description: str, digest: Callable[[bytes, int], bytes]) -> Oracle:
    def run(inputs: Inputs, sizes: Sizes) -> Outputs:
        return {"digest": digest(inputs["message"], sizes["output_bytes"])}

    return Oracle(description, {"hash": run})


def _permutation(rounds: int) -> Oracle:
    def permute(inputs: Inputs, _: Sizes) -> Outputs:
        words = list(_STATE.unpack(inputs["state"]))
        ascon_permutation(words, rounds)
        return {"state": _STATE.pack(*words)}

    return Oracle(from_package("ascon", "ascon_permutation"), {"permute": permute})


ASCON_128 = Oracle(
    from_package("ascon", "Ascon-128"), {"encrypt": _v12_encrypt, "decrypt": _v12_decrypt}
)
ASCON_HASH = _hash(
    from_package("ascon", "Ascon-Hash"),
    lambda message, size: ascon.hash(message, "Ascon-Hash", size),
)
ASCON_XOF = _hash(
    from_package("ascon", "Ascon-Xof"), lambda message, size: ascon.hash(message, "Ascon-Xof", size)
)
ASCON_AEAD128 = Oracle(
    from_package("pycryptodome", "Ascon"),
    {"encrypt": _aead128_encrypt, "decrypt": _aead128_decrypt},
)
ASCON_HASH256 = _hash(
    from_package("pycryptodome", "AsconHash256"),
    lambda message, _: AsconHash256.new(message).digest(),
)
ASCON_XOF128 = _hash(
    from_package("pycryptodome", "AsconXOF128"),
    lambda message, size: AsconXOF128.new(message).read(size),
)
ASCON_P6 = _permutation(6)
ASCON_P12 = _permutation(12)
