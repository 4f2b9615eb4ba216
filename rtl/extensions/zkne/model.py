"""Reference model of Zkne on RV32: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes

aes32esi = aes.accumulating(aes.SBOX, aes.NO_MIX)
aes32esmi = aes.accumulating(aes.SBOX, aes.MIX)
