"""Reference model of Zksed on RV32: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes


def _affine(byte: int) -> int:
    return aes.multiply(byte, 0xCB, 0x101) ^ 0xD3


# The standard gives only a table, which this form reproduces.
SBOX = [_affine(aes.invert(_affine(byte), 0x1F5)) for byte in range(256)]


def _accumulating(*rotations: int) -> aes.Model:
    """SM4's words are big-endian, and the registers hold them with their bytes reversed."""

    def model(rs1: int, rs2: int, row: int) -> int:
        substituted = SBOX[rs2 >> 8 * row & 0xFF] << 24 - 8 * row
        word = 0
        for n in rotations:
            word ^= (substituted << n | substituted >> 32 - n) & 0xFFFF_FFFF
        return rs1 ^ int.from_bytes(word.to_bytes(4, "big"), "little")

    return model


sm4ed = _accumulating(0, 2, 10, 18, 24)
sm4ks = _accumulating(0, 13, 23)
