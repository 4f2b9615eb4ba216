"""Reference model of Zkne on RV64: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes

aes64es = aes.half_round(1, aes.SBOX, aes.NO_MIX)
aes64esm = aes.half_round(1, aes.SBOX, aes.MIX)
aes64ks1i = aes.key_word
aes64ks2 = aes.key_sums
