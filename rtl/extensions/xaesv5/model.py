"""Reference model of AES variant V5: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes


def _mixing_tiles(matrix: tuple[int, ...]) -> aes.Model:
    low, high = aes.mixing("a0 a1 b0 b1", matrix), aes.mixing("a2 a3 b2 b3", matrix)
    return lambda *operands: low(*operands) & 0xFFFF | (high(*operands) & 0xFFFF) << 16


v5_esrsub_lo = aes.substituting("a0 b3 a2 a1", aes.SBOX)
v5_esrsub_hi = aes.substituting("b0 a3 b2 b1", aes.SBOX)
v5_dsrsub_lo = aes.substituting("a0 a3 a2 b1", aes.INVERSE_SBOX)
v5_dsrsub_hi = aes.substituting("b0 b3 b2 a1", aes.INVERSE_SBOX)
v5_emix = _mixing_tiles(aes.MIX)
v5_dmix = _mixing_tiles(aes.INVERSE_MIX)
v5_sub = aes.substituting("a0 a1 a2 a3", aes.SBOX)
