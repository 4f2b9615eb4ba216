"""SM3: the hash from the `cryptography` package, which does not expose the compression function.

That is a plain model of GB/T 32905-2016, which the tests hold against the package.
"""

import struct

from cryptography.hazmat.primitives import hashes

from isebench_worker.oracles import Inputs, Oracle, Outputs, Sizes, from_package


def _rotate(x: int, amount: int) -> int:
    x, amount = x % 2**32, amount % 32
    return (x << amount | x >> 32 - amount) % 2**32


def compress(state: bytes, block: bytes) -> bytes:
    w = list(struct.unpack(">16I", block))
    while len(w) < 68:
        x = w[-16] ^ w[-9] ^ _rotate(w[-3], 15)
        w.append(x ^ _rotate(x, 15) ^ _rotate(x, 23) ^ _rotate(w[-13], 7) ^ w[-6])

    a, b, c, d, e, f, g, h = before = struct.unpack(">8I", state)
    for j in range(64):
        if j < 16:
            t, ff, gg = 0x79CC4519, a ^ b ^ c, e ^ f ^ g
        else:
            t, ff, gg = 0x7A879D8A, a & b | a & c | b & c, e & f | ~e & g
        ss1 = _rotate(_rotate(a, 12) + e + _rotate(t, j), 7)
        tt1 = (ff + d + (ss1 ^ _rotate(a, 12)) + (w[j] ^ w[j + 4])) % 2**32
        tt2 = (gg + h + ss1 + w[j]) % 2**32
        a, b, c, d = tt1, a, _rotate(b, 9), c
        e, f, g, h = tt2 ^ _rotate(tt2, 9) ^ _rotate(tt2, 17), e, _rotate(f, 19), g
    after = a, b, c, d, e, f, g, h
    return struct.pack(">8I", *(old ^ new for old, new in zip(before, after, strict=True)))


def _hash(inputs: Inputs, sizes: Sizes) -> Outputs:
    context = hashes.Hash(hashes.SM3())
    context.update(inputs["message"])
    return {"digest": context.finalize()}


SM3 = Oracle(
    from_package("cryptography", "SM3") + " (for compress, a plain Python model of GB/T 32905)",
    {
        "hash": _hash,
        "compress": lambda inputs, _: {"state": compress(inputs["state"], inputs["block"])},
    },
)
