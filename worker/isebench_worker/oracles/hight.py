"""A plain model of HIGHT (ISO/IEC 18033-3), which the tests hold against published vectors.

Byte i of a buffer is the standard's byte number i. The standard prints them from the highest.
"""

_ROUNDS = 32


def _deltas() -> list[int]:
    bits = [0, 1, 0, 1, 1, 0, 1]
    while len(bits) < 134:
        bits.append(bits[-4] ^ bits[-7])
    return [sum(bit << j for j, bit in enumerate(bits[i : i + 7])) for i in range(128)]


def _rotations(*amounts: int) -> list[int]:
    table = [0] * 256
    for x in range(256):
        for amount in amounts:
            table[x] ^= (x << amount | x >> 8 - amount) & 0xFF
    return table


_DELTAS, _F0, _F1 = _deltas(), _rotations(1, 2, 7), _rotations(3, 4, 6)


def _whiten(x: list[int], key: bytes, sign: int) -> list[int]:
    for i in (0, 2):
        x[2 * i] = (x[2 * i] + sign * key[i]) % 256
        x[2 * i + 2] ^= key[i + 1]
    return x


class Hight:
    def __init__(self, key: bytes) -> None:
        self._first, self._last = key[12:], key[:4]
        self._subkeys = [
            (key[j // 8 * 8 + (j - i) % 8] + _DELTAS[16 * i + j]) % 256
            for i in range(8)
            for j in range(16)
        ]

    def encrypt(self, block: bytes) -> bytes:
        x = _whiten(list(block), self._first, 1)
        for i in range(_ROUNDS):
            self._mix(x, i, 1)
            if i != _ROUNDS - 1:
                x = x[-1:] + x[:-1]
        return bytes(_whiten(x, self._last, 1))

    def decrypt(self, block: bytes) -> bytes:
        x = _whiten(list(block), self._last, -1)
        for i in reversed(range(_ROUNDS)):
            if i != _ROUNDS - 1:
                x = x[1:] + x[:1]
            self._mix(x, i, -1)
        return bytes(_whiten(x, self._first, -1))

    def _mix(self, x: list[int], i: int, sign: int) -> None:
        key = self._subkeys[4 * i : 4 * i + 4]
        for j in (0, 4):
            x[j + 1] = (x[j + 1] + sign * (_F1[x[j]] ^ key[j // 2])) % 256
            x[j + 3] ^= (_F0[x[j + 2]] + key[j // 2 + 1]) % 256
