"""Kyber and ML-KEM from kyber-py. The 90s and Ascon variants replace its symmetric functions."""

import hashlib
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any

import ascon
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from kyber_py.kyber.default_parameters import DEFAULT_PARAMETERS
from kyber_py.kyber.kyber import Kyber
from kyber_py.ml_kem.default_parameters import DEFAULT_PARAMETERS as ML_KEM_PARAMETERS
from kyber_py.ml_kem.ml_kem import ML_KEM

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package, kyber_inner

# What kyber-py takes from SHAKE128 for one entry of the matrix.
_XOF_BYTES = 840


def _counter_mode(key: bytes, nonce: bytes, size: int) -> bytes:
    cipher = Cipher(algorithms.AES(key), modes.CTR(nonce.ljust(16, b"\0")))
    return cipher.encryptor().update(bytes(size))


@lru_cache(maxsize=256)
def ascon_xof(message: bytes, size: int) -> bytes:
    """Cached, since the package is slow and one run derives the same matrix up to three times."""
    return bytes(ascon.hash(message, variant="Ascon-Xof", hashlength=size))


def _halves(digest: bytes) -> tuple[bytes, bytes]:
    return digest[:32], digest[32:]


# By the names of the methods of kyber-py's Kyber that they replace.
Symmetric = Mapping[str, Callable[..., object]]

_AES_AND_SHA2: Symmetric = {
    "_xof": lambda rho, x, y: _counter_mode(rho, x + y, _XOF_BYTES),
    "_prf": _counter_mode,
    "_h": lambda data: hashlib.sha256(data).digest(),
    "_g": lambda data: _halves(hashlib.sha512(data).digest()),
    "_kdf": lambda data, _: hashlib.sha256(data).digest(),
}
_ASCON: Symmetric = {
    "_xof": lambda rho, x, y: ascon_xof(rho + x + y, _XOF_BYTES),
    "_prf": lambda key, nonce, size: ascon_xof(key + nonce, size),
    "_h": lambda data: ascon_xof(data, 32),
    "_g": lambda data: _halves(ascon_xof(data, 64)),
    "_kdf": ascon_xof,
}


def _oracle(
    description: str,
    create: Callable[[], Any],
    more: Mapping[str, Callable[[Inputs, Sizes], Outputs]] | None = None,
) -> Oracle:
    def drawing(*randomness: bytes) -> Any:
        """A KEM of its own, whose random generator gives these values in turn."""
        kem, values = create(), iter(randomness)
        kem.random_bytes = lambda _: next(values)
        return kem

    def keygen(inputs: Inputs, _: Sizes) -> Outputs:
        ek, dk = drawing(inputs["d"], inputs["z"]).keygen()
        return {"ek": ek, "dk": dk}

    def encaps(inputs: Inputs, _: Sizes) -> Outputs | None:
        try:
            secret, ciphertext = drawing(inputs["m"]).encaps(inputs["ek"])
        except ValueError:  # ML-KEM's modulus check
            return None
        return {"ciphertext": ciphertext, "shared_secret": secret}

    def decaps(inputs: Inputs, _: Sizes) -> Outputs | None:
        try:
            return {"shared_secret": create().decaps(inputs["dk"], inputs["ciphertext"])}
        except ValueError:  # ML-KEM's hash check
            return None

    def derive_inputs(operation: str, inputs: Inputs, given: Collection[str]) -> Outputs:
        key = {"encaps": "ek", "decaps": "dk"}.get(operation)
        if key is None:
            return {}
        derived = {key: inputs[key] if key in given else keygen(inputs, {})[key]}
        if operation == "decaps" and "ciphertext" not in given:
            # dk is a vector, then ek, which is a vector and 32 bytes, then 64 bytes.
            ek = derived["dk"][(len(derived["dk"]) - 96) // 2 : -64]
            if (sealed := encaps({"ek": ek, "m": inputs["m"]}, {})) is None:
                raise ValueError(
                    "the ek within dk has a coefficient of 3329 or more, so no ciphertext can be "
                    "made for it. Give the ciphertext too."
                )
            derived["ciphertext"] = sealed["ciphertext"]
        return derived

    operations = {"keygen": keygen, "encaps": encaps, "decaps": decaps, **(more or {})}
    return Oracle(description, operations, derive_inputs)


def _round_3(size: int, symmetric: Symmetric | None = None, over: str = "") -> Oracle:
    def create() -> Any:
        kem = Kyber(DEFAULT_PARAMETERS[f"kyber_{size}"])
        vars(kem).update(symmetric or {})
        return kem

    return _oracle(from_package("kyber-py", f"Kyber{size}") + over, create, kyber_inner.OPERATIONS)


def _ml_kem(size: int) -> Oracle:
    description = from_package("kyber-py", f"ML_KEM_{size}")
    return _oracle(description, lambda: ML_KEM(ML_KEM_PARAMETERS[f"ML{size}"]))


_SIZES = (512, 768, 1024)
_OVER_AES = f", over hashlib's SHA-2 and {from_package('cryptography', 'AES')}"

KYBER_512, KYBER_768, KYBER_1024 = map(_round_3, _SIZES)
KYBER_512_90S, KYBER_768_90S, KYBER_1024_90S = (
    _round_3(size, _AES_AND_SHA2, _OVER_AES) for size in _SIZES
)
KYBER_512_ASCON = _round_3(512, _ASCON, f", over {from_package('ascon', 'Ascon-Xof')}")
ML_KEM_512, ML_KEM_768, ML_KEM_1024 = map(_ml_kem, _SIZES)
