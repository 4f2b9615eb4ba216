"""ML-DSA-44's inner operations, from dilithium-py's polynomials.

A polynomial is 256 little-endian signed words. Any are valid as an input, and count modulo q.
"""

import struct
from collections.abc import Callable
from typing import Any

from dilithium_py.polynomials.polynomials import PolynomialRing

from isebench_worker.oracles import Inputs, Outputs, Sizes

COEFFICIENTS = struct.Struct("<256i")
_RING = PolynomialRing()
_GAMMA2 = (_RING.q - 1) // 88

Operation = Callable[[Inputs, Sizes], Outputs]


def _read(data: bytes, is_ntt: bool = False) -> Any:
    return _RING([value % _RING.q for value in COEFFICIENTS.unpack(data)], is_ntt=is_ntt)


def _polynomial(compute: Callable[[Inputs], Any]) -> Operation:
    return lambda inputs, _: {
        "polynomial": COEFFICIENTS.pack(*(value % _RING.q for value in compute(inputs).coeffs))
    }


def _high_bits(inputs: Inputs, _: Sizes) -> Outputs:
    return {"w1": _read(inputs["a"]).high_bits(2 * _GAMMA2).bit_pack_w(_GAMMA2)}


OPERATIONS: dict[str, Operation] = {
    "ntt": _polynomial(lambda x: _read(x["a"]).to_ntt()),
    "inverse-ntt": _polynomial(lambda x: _read(x["a"], is_ntt=True).from_ntt()),
    "multiply": _polynomial(lambda x: _read(x["a"], is_ntt=True) * _read(x["b"], is_ntt=True)),
    "high-bits": _high_bits,
}
