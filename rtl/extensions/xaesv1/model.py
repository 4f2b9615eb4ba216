"""Reference model of AES variant V1: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes

v1_encs = aes.substituting("a0 a1 a2 a3", aes.SBOX)
v1_decs = aes.substituting("a0 a1 a2 a3", aes.INVERSE_SBOX)
v1_encm = aes.mixing("a0 a1 a2 a3", aes.MIX)
v1_decm = aes.mixing("a0 a1 a2 a3", aes.INVERSE_MIX)
