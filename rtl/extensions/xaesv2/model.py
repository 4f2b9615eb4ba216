"""Reference model of AES variant V2: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes

v2_sub_enc = aes.substituting("a0 b1 a2 b3", aes.SBOX)
v2_sub_dec = aes.substituting("a0 b1 a2 b3", aes.INVERSE_SBOX)
v2_mix_enc = aes.mixing("a0 a1 b2 b3", aes.MIX)
v2_mix_dec = aes.mixing("a0 a1 b2 b3", aes.INVERSE_MIX)
