"""Kyber's inner operations, from kyber-py's polynomials.

A polynomial is 256 little-endian 16-bit numbers. Any are valid as an input, and count modulo q.
"""

import struct
from collections.abc import Callable
from typing import Any

from kyber_py.polynomials.polynomials import PolynomialRing

from isebench_worker.oracles import Inputs, Outputs, Sizes

COEFFICIENTS = struct.Struct("<256H")
_RING = PolynomialRing()

Operation = Callable[[Inputs, Sizes], Outputs]


def _read(data: bytes, is_ntt: bool = False) -> Any:
    return _RING([value % _RING.q for value in COEFFICIENTS.unpack(data)], is_ntt=is_ntt)


def _polynomial(compute: Callable[[Inputs], Any]) -> Operation:
    return lambda inputs, _: {"polynomial": COEFFICIENTS.pack(*compute(inputs).coeffs)}


def _compress(d: int) -> Operation:
    return lambda inputs, _: {f"compressed{d}": _read(inputs["a"]).compress(d).encode(d)}


OPERATIONS: dict[str, Operation] = {
    "ntt": _polynomial(lambda x: _read(x["a"]).to_ntt()),
    "inverse-ntt": _polynomial(lambda x: _read(x["a"], is_ntt=True).from_ntt()),
    "multiply": _polynomial(lambda x: _read(x["a"], is_ntt=True) * _read(x["b"], is_ntt=True)),
    "add": _polynomial(lambda x: _read(x["a"]) + _read(x["b"])),
    "subtract": _polynomial(lambda x: _read(x["a"]) - _read(x["b"])),
    "cbd2": _polynomial(lambda x: _RING.cbd(x["random2"], 2)),
    "cbd3": _polynomial(lambda x: _RING.cbd(x["random3"], 3)),
    **{f"compress-{d}": _compress(d) for d in (1, 4, 5, 10, 11)},
}
