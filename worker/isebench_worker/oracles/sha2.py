"""SHA-2: hashes from the Python standard library, which does not expose the compression function.

That is a plain model of FIPS 180-4, which the tests hold against the library.
"""

import hashlib
import platform
from dataclasses import dataclass
from functools import cached_property

from isebench_worker.oracles import Oracle

Amounts = tuple[int, int, int]

_PRIMES = [n for n in range(2, 410) if all(n % divisor for divisor in range(2, n))]


def root_fraction(number: int, degree: int, bits: int) -> int:
    """The first bits of the fractional part of a root."""
    scaled = number << degree * bits
    root = 0
    for bit in reversed(range(scaled.bit_length() // degree + 1)):
        if (root | 1 << bit) ** degree <= scaled:
            root |= 1 << bit
    return root % (1 << bits)


@dataclass(frozen=True)
class Compression:
    """Sections 6.2.2 and 6.4.2. The last amount of `sig0` and `sig1` is a shift."""

    bits: int
    rounds: int
    sum0: Amounts
    sum1: Amounts
    sig0: Amounts
    sig1: Amounts

    @cached_property
    def _constants(self) -> list[int]:
        return [root_fraction(prime, 3, self.bits) for prime in _PRIMES[: self.rounds]]

    def __call__(self, state: bytes, block: bytes) -> bytes:
        modulus = 1 << self.bits
        w = self._words(block)
        while len(w) < self.rounds:
            mixed = self._sig(w[-2], self.sig1) + w[-7] + self._sig(w[-15], self.sig0) + w[-16]
            w.append(mixed % modulus)

        a, b, c, d, e, f, g, h = before = self._words(state)
        for constant, word in zip(self._constants, w, strict=True):
            t1 = h + self._sum(e, self.sum1) + (e & f ^ ~e & g) + constant + word
            t2 = self._sum(a, self.sum0) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = (t1 + t2) % modulus, a, b, c, (d + t1) % modulus, e, f, g
        return b"".join(
            ((old + new) % modulus).to_bytes(self.bits // 8, "big")
            for old, new in zip(before, (a, b, c, d, e, f, g, h), strict=True)
        )

    def _words(self, data: bytes) -> list[int]:
        size = self.bits // 8
        return [int.from_bytes(data[i : i + size], "big") for i in range(0, len(data), size)]

    def _rotate(self, x: int, amount: int) -> int:
        return (x >> amount | x << self.bits - amount) % (1 << self.bits)

    def _sum(self, x: int, n: Amounts) -> int:
        return self._rotate(x, n[0]) ^ self._rotate(x, n[1]) ^ self._rotate(x, n[2])

    def _sig(self, x: int, n: Amounts) -> int:
        return self._rotate(x, n[0]) ^ self._rotate(x, n[1]) ^ x >> n[2]


compress_256 = Compression(32, 64, (2, 13, 22), (6, 11, 25), (7, 18, 3), (17, 19, 10))
compress_512 = Compression(64, 80, (28, 34, 39), (14, 18, 41), (1, 8, 7), (19, 61, 6))


def _oracle(name: str, compress: Compression) -> Oracle:
    return Oracle(
        f"hashlib.{name} of Python {platform.python_version()}"
        " (for compress, a plain Python model of FIPS 180-4)",
        {
            "hash": lambda inputs, _: {"digest": hashlib.new(name, inputs["message"]).digest()},
            "compress": lambda inputs, _: {"state": compress(inputs["state"], inputs["block"])},
        },
    )


SHA_256 = _oracle("sha256", compress_256)
SHA_512 = _oracle("sha512", compress_512)
