/* The XOR of x rotated right by a, by b, and rotated or shifted by c. For sha2_bits.h. */
ALWAYS_INLINE uint64_t mix64(uint64_t x, unsigned a, unsigned b, unsigned c,
                             enum third_term third) {
    return rotate64(x, a) ^ rotate64(x, b) ^ (third == SHIFT ? x >> c : rotate64(x, c));
}
