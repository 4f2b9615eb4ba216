"""SHA-3 and SHAKE from the Python standard library, and TurboSHAKE from pycryptodome.

Neither exposes the bare permutation, so that is a plain model of FIPS 202.
"""

import hashlib
import platform
import struct
from collections.abc import Iterator

from Crypto.Hash import TurboSHAKE128

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package

_LANES = struct.Struct("<25Q")


def _rotate(lane: int, amount: int) -> int:
    amount %= 64
    return (lane << amount | lane >> 64 - amount) % 2**64


def _round_constant_bits() -> Iterator[int]:
    """rc(0), rc(1) and so on, of algorithm 5."""
    register = 1
    while True:
        yield register & 1
        register = register << 1 ^ (register >> 7) * 0x171


def keccak_f1600(state: bytes) -> bytes:
    """Sections 3.2 to 3.4: theta, rho, pi, chi and iota, 24 times."""
    places = [(x, y) for y in range(5) for x in range(5)]
    a: dict[tuple[int, int], int] = dict(zip(places, _LANES.unpack(state), strict=True))
    bits = _round_constant_bits()
    for _ in range(24):
        c = [a[x, 0] ^ a[x, 1] ^ a[x, 2] ^ a[x, 3] ^ a[x, 4] for x in range(5)]
        a = {(x, y): a[x, y] ^ c[(x - 1) % 5] ^ _rotate(c[(x + 1) % 5], 1) for x, y in places}
        x, y = 1, 0
        for t in range(24):
            a[x, y] = _rotate(a[x, y], (t + 1) * (t + 2) // 2)
            x, y = y, (2 * x + 3 * y) % 5
        a = {(x, y): a[(x + 3 * y) % 5, x] for x, y in places}
        a = {(x, y): a[x, y] ^ (~a[(x + 1) % 5, y] & a[(x + 2) % 5, y]) for x, y in places}
        a[0, 0] ^= sum(next(bits) << 2**j - 1 for j in range(7))
    return _LANES.pack(*(a[place] for place in places))


def _turboshake128(inputs: Inputs, sizes: Sizes) -> Outputs:
    xof = TurboSHAKE128.new(domain=0x1F, data=inputs["message"])
    return {"digest": xof.read(sizes["output_bytes"])}


def _from_hashlib(name: str) -> Oracle:
    def digest(inputs: Inputs, sizes: Sizes) -> Outputs:
        length = [sizes["output_bytes"]] if name.startswith("shake") else []
        return {"digest": hashlib.new(name, inputs["message"]).digest(*length)}

    return Oracle(f"hashlib.{name} of Python {platform.python_version()}", {"hash": digest})


SHA3_256 = _from_hashlib("sha3_256")
SHA3_512 = _from_hashlib("sha3_512")
SHAKE128 = _from_hashlib("shake_128")
SHAKE256 = _from_hashlib("shake_256")
TURBOSHAKE128 = Oracle(from_package("pycryptodome", "TurboSHAKE128"), {"hash": _turboshake128})
KECCAK_F1600 = Oracle(
    "a plain Python model of FIPS 202, tested against hashlib",
    {"permute": lambda inputs, _: {"state": keccak_f1600(inputs["state"])}},
)
