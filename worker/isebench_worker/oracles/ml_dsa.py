"""ML-DSA from dilithium-py, with the two refusals that FIPS 204 leaves to an implementation."""

from functools import lru_cache
from threading import Lock
from typing import Any

from dilithium_py.ml_dsa.default_parameters import DEFAULT_PARAMETERS
from dilithium_py.ml_dsa.ml_dsa import ML_DSA

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package, ml_dsa_inner

MOST_ATTEMPTS = 1000
"""As in firmware/algorithms/mldsa/scheme/sign.c."""

# All the package's instances share one SHAKE object.
_ONE_AT_A_TIME = Lock()


class _OutOfAttemptsError(Exception):
    pass


def _scheme(size: int) -> Any:
    return ML_DSA(DEFAULT_PARAMETERS[f"ML_DSA_{size}"])


@lru_cache(maxsize=64)
def _key_pair(size: int, seed: bytes) -> tuple[bytes, bytes]:
    with _ONE_AT_A_TIME:
        pk, sk = _scheme(size).key_derive(seed)
    return pk, sk


def sign(size: int, inputs: Inputs) -> tuple[bytes | None, int]:
    """The signature, or None for a key that cannot sign, and the number of attempts."""
    scheme, attempts = _scheme(size), 0
    expand_mask = scheme._expand_mask_vector

    def next_mask(seed: bytes, kappa: int) -> Any:
        nonlocal attempts
        if attempts == MOST_ATTEMPTS:
            raise _OutOfAttemptsError
        attempts += 1
        return expand_mask(seed, kappa)

    scheme._expand_mask_vector = next_mask
    scheme.random_bytes = lambda _: inputs["randomness"]
    *_, s1, s2, _ = scheme._unpack_sk(inputs["sk"])
    if any(secret.check_norm_bound(scheme.eta + 1) for secret in (s1, s2)):
        return None, 0
    try:
        with _ONE_AT_A_TIME:
            return scheme.sign(inputs["sk"], inputs["message"], inputs["context"]), attempts
    except _OutOfAttemptsError:
        return None, attempts


def _oracle(size: int) -> Oracle:
    def keygen(inputs: Inputs, _: Sizes) -> Outputs:
        pk, sk = _key_pair(size, inputs["key_seed"])
        return {"pk": pk, "sk": sk}

    def signature(inputs: Inputs, _: Sizes) -> Outputs | None:
        signed, _attempts = sign(size, inputs)
        return None if signed is None else {"signature": signed}

    def verify(inputs: Inputs, _: Sizes) -> Outputs | None:
        given = (inputs[name] for name in ("pk", "message", "signature", "context"))
        try:
            with _ONE_AT_A_TIME:
                return {} if _scheme(size).verify(*given) else None
        except ValueError:  # a key of the wrong length
            return None

    operations = {"keygen": keygen, "sign": signature, "verify": verify}
    inner = ml_dsa_inner.OPERATIONS if size == 44 else {}
    return Oracle(from_package("dilithium-py", f"ML_DSA_{size}"), {**operations, **inner})


ML_DSA_44, ML_DSA_65, ML_DSA_87 = map(_oracle, (44, 65, 87))
