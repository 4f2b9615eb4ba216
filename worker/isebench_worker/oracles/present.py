"""A plain model of PRESENT-80 (ISO/IEC 29192-2), which the tests hold against published vectors."""

from collections.abc import Sequence

_SBOX = [int(digit, 16) for digit in "C56B90AD3EF84712"]
_INVERSE_SBOX = [_SBOX.index(y) for y in range(16)]
_POSITIONS = [16 * i % 63 for i in range(63)] + [63]
_INVERSE_POSITIONS = [_POSITIONS.index(i) for i in range(64)]


def _substitute(x: int, box: Sequence[int]) -> int:
    return sum(box[x >> at & 15] << at for at in range(0, 64, 4))


def _permute(x: int, positions: Sequence[int]) -> int:
    return sum((x >> i & 1) << position for i, position in enumerate(positions))


class Present80:
    def __init__(self, key: bytes) -> None:
        register = int.from_bytes(key, "big")
        self._round_keys = [register >> 16]
        for counter in range(1, 32):
            register = (register << 61 | register >> 19) % 2**80
            register = (_SBOX[register >> 76] << 76 | register % 2**76) ^ counter << 15
            self._round_keys.append(register >> 16)

    def encrypt(self, block: bytes) -> bytes:
        x = int.from_bytes(block, "big")
        for key in self._round_keys[:-1]:
            x = _permute(_substitute(x ^ key, _SBOX), _POSITIONS)
        return (x ^ self._round_keys[-1]).to_bytes(8, "big")

    def decrypt(self, block: bytes) -> bytes:
        x = int.from_bytes(block, "big") ^ self._round_keys[-1]
        for key in reversed(self._round_keys[:-1]):
            x = _substitute(_permute(x, _INVERSE_POSITIONS), _INVERSE_SBOX) ^ key
        return x.to_bytes(8, "big")
