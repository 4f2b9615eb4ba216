"""Reference model of Zknd on RV64: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes

aes64ds = aes.half_round(-1, aes.INVERSE_SBOX, aes.NO_MIX)
aes64dsm = aes.half_round(-1, aes.INVERSE_SBOX, aes.INVERSE_MIX)
aes64im = aes.half_round(0, range(256), aes.INVERSE_MIX)
aes64ks1i = aes.key_word
aes64ks2 = aes.key_sums
