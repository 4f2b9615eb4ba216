/* F0 and F1 of both lanes at once, from a variant's `repeated`. With a byte twice over in each
 * lane, a shift right by 8 - n rotates it left by n. */

ALWAYS_INLINE uint32_t rotations(uint32_t x, unsigned a, unsigned b, unsigned c) {
    const uint32_t twice = repeated(x);
    return (twice >> (8 - a) ^ twice >> (8 - b) ^ twice >> (8 - c)) & LANE_BYTES;
}

/* It needs no tables. */
typedef struct {
} f_context;

ALWAYS_INLINE f_context prepare_f(void) { return (f_context){}; }

ALWAYS_INLINE uint32_t f(f_context context, int which, uint32_t x) {
    (void)context;
    return which == 0 ? rotations(x, 1, 2, 7) : rotations(x, 3, 4, 6);
}
