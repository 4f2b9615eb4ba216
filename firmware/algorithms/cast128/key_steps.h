/* The key schedule of RFC 2144 section 2.4, as lists of its lines.
 *
 * The state has 32 bytes: 0x00 to 0x0f are x0 to xF, and 0x10 to 0x1f are z0 to zF. In each line,
 * the first four bytes go through S5 to S8, and the fifth through the S-box given before it. */

/* LINE(the first byte of the word that is set, that of the word XORed in, ...) */
#define X_TO_Z(LINE)                                                                               \
    LINE(0x10, 0x00, 0x0d, 0x0f, 0x0c, 0x0e, 7, 0x08)                                              \
    LINE(0x14, 0x08, 0x10, 0x12, 0x11, 0x13, 8, 0x0a)                                              \
    LINE(0x18, 0x0c, 0x17, 0x16, 0x15, 0x14, 5, 0x09)                                              \
    LINE(0x1c, 0x04, 0x1a, 0x19, 0x1b, 0x18, 6, 0x0b)

#define Z_TO_X(LINE)                                                                               \
    LINE(0x00, 0x18, 0x15, 0x17, 0x14, 0x16, 7, 0x10)                                              \
    LINE(0x04, 0x10, 0x00, 0x02, 0x01, 0x03, 8, 0x12)                                              \
    LINE(0x08, 0x14, 0x07, 0x06, 0x05, 0x04, 5, 0x11)                                              \
    LINE(0x0c, 0x1c, 0x0a, 0x09, 0x0b, 0x08, 6, 0x13)

/* Sixteen subkeys. A second pass gives the other sixteen. */
#define KEY_PASS(LINE, SUBKEY)                                                                     \
    X_TO_Z(LINE)                                                                                   \
    SUBKEY(0x18, 0x19, 0x17, 0x16, 5, 0x12)                                                        \
    SUBKEY(0x1a, 0x1b, 0x15, 0x14, 6, 0x16)                                                        \
    SUBKEY(0x1c, 0x1d, 0x13, 0x12, 7, 0x19)                                                        \
    SUBKEY(0x1e, 0x1f, 0x11, 0x10, 8, 0x1c)                                                        \
    Z_TO_X(LINE)                                                                                   \
    SUBKEY(0x03, 0x02, 0x0c, 0x0d, 5, 0x08)                                                        \
    SUBKEY(0x01, 0x00, 0x0e, 0x0f, 6, 0x0d)                                                        \
    SUBKEY(0x07, 0x06, 0x08, 0x09, 7, 0x03)                                                        \
    SUBKEY(0x05, 0x04, 0x0a, 0x0b, 8, 0x07)                                                        \
    X_TO_Z(LINE)                                                                                   \
    SUBKEY(0x13, 0x12, 0x1c, 0x1d, 5, 0x19)                                                        \
    SUBKEY(0x11, 0x10, 0x1e, 0x1f, 6, 0x1c)                                                        \
    SUBKEY(0x17, 0x16, 0x18, 0x19, 7, 0x12)                                                        \
    SUBKEY(0x15, 0x14, 0x1a, 0x1b, 8, 0x16)                                                        \
    Z_TO_X(LINE)                                                                                   \
    SUBKEY(0x08, 0x09, 0x07, 0x06, 5, 0x03)                                                        \
    SUBKEY(0x0a, 0x0b, 0x05, 0x04, 6, 0x07)                                                        \
    SUBKEY(0x0c, 0x0d, 0x03, 0x02, 7, 0x08)                                                        \
    SUBKEY(0x0e, 0x0f, 0x01, 0x00, 8, 0x0d)
