"""Reference model of Zknd on RV32: one function of (rs1, rs2, imm) for each instruction."""

from rtl.extensions.zkne import aes_steps as aes

aes32dsi = aes.accumulating(aes.INVERSE_SBOX, aes.NO_MIX)
aes32dsmi = aes.accumulating(aes.INVERSE_SBOX, aes.INVERSE_MIX)
