"""The reference models of V1, V2 and V5, put together as Marshall et al. do, give AES."""

from functools import reduce

import pytest

from rtl.extensions.xaesv1 import model as v1
from rtl.extensions.xaesv2 import model as v2
from rtl.extensions.xaesv5 import model as v5
from rtl.extensions.zkne import aes_steps as aes

# FIPS 197, appendix B.
KEY = "2b7e151628aed2a6abf7158809cf4f3c"
PLAINTEXT = "3243f6a8885a308d313198a2e0370734"
CIPHERTEXT = "3925841d02dc09fbdc118597196a0b32"
FOUR = range(4)


def columns(text):
    return [int.from_bytes(bytes.fromhex(text)[4 * i : 4 * i + 4], "little") for i in FOUR]


def add(state, key):
    return [a ^ b for a, b in zip(state, key, strict=True)]


def halves(high, low):
    return high << 16 & 0xFFFF_0000 | low & 0xFFFF


class Variant:
    """`round` leaves out the key. A state is in columns, unless `arrange` changes that."""

    def arrange(self, state):
        return state

    def restore(self, state):
        return state

    def round_keys(self):
        words = columns(KEY)
        for i in range(40):
            last = words[-1]
            if i % 4 == 0:
                rcon = aes.multiply(1, 1 << i // 4)
                last = self.sub_word(last >> 8 | (last & 0xFF) << 24) ^ rcon
            words.append(words[-4] ^ last)
        return [words[i : i + 4] for i in range(0, 44, 4)]

    def cipher(self, state, keys, inverse):
        def step(state, number):
            return add(self.round(state, inverse, mix=number < 10), self.arrange(keys[number]))

        return self.restore(reduce(step, range(1, 11), self.arrange(add(state, keys[0]))))


class V1(Variant):
    def sub_word(self, word):
        return v1.v1_encs(word, 0, 0)

    def round(self, state, inverse, mix):
        sub, mixer = (v1.v1_decs, v1.v1_decm) if inverse else (v1.v1_encs, v1.v1_encm)
        u, shift = [sub(column, 0, 0) for column in state], -1 if inverse else 1
        shifted = [sum(u[(i + shift * row) % 4] & 0xFF << 8 * row for row in FOUR) for i in FOUR]
        return [mixer(column, 0, 0) for column in shifted] if mix else shifted


class V2(Variant):
    def sub_word(self, word):
        return v2.v2_sub_enc(word, word, 0)

    def round(self, state, inverse, mix):
        sub, mixer = (v2.v2_sub_dec, v2.v2_mix_dec) if inverse else (v2.v2_sub_enc, v2.v2_mix_enc)
        u = [sub(state[i], state[(i + (3 if inverse else 1)) % 4], 0) for i in FOUR]
        return [mixer(u[i], u[i ^ 2], 0) if mix else halves(u[i ^ 2] >> 16, u[i]) for i in FOUR]


class V5(Variant):
    def sub_word(self, word):
        return v5.v5_sub(word, 0, 0)

    def arrange(self, state):
        return [halves(state[i] >> n, state[i + 1] >> n) for n in (0, 16) for i in (0, 2)]

    def restore(self, state):
        return [halves(state[i + 2] >> n, state[i] >> n) for i in (0, 1) for n in (16, 0)]

    def round(self, state, inverse, mix):
        low, high, mixer = (
            (v5.v5_dsrsub_lo, v5.v5_dsrsub_hi, v5.v5_dmix)
            if inverse
            else (v5.v5_esrsub_lo, v5.v5_esrsub_hi, v5.v5_emix)
        )
        u = [(low if i < 2 else high)(state[i], state[i ^ 1], 0) for i in FOUR]
        return [mixer(u[i], u[i ^ 2], 0) for i in FOUR] if mix else u


each_variant = pytest.mark.parametrize("variant", [V1(), V2(), V5()], ids=["v1", "v2", "v5"])


@each_variant
def test_encrypts_the_standards_example(variant):
    keys = variant.round_keys()
    assert variant.cipher(columns(PLAINTEXT), keys, inverse=False) == columns(CIPHERTEXT)


@each_variant
def test_decrypts_it_by_the_equivalent_inverse_cipher(variant):
    last, *middle, first = variant.round_keys()
    unmixed = [[v1.v1_decm(word, 0, 0) for word in key] for key in reversed(middle)]
    keys = [first, *unmixed, last]
    assert variant.cipher(columns(CIPHERTEXT), keys, inverse=True) == columns(PLAINTEXT)
