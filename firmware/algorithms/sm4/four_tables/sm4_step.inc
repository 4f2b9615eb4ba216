/* The steps of SM4, from four tables for each transform; sm4_fast.S says what each macro does.
 * The addresses that they read depend on the key. */
#ifdef SM4_XSBOXADDR
#include "xsboxaddr.h"
#endif

/* A pointer lies this far into its tables, so that a 12-bit offset reaches the start of each. */
.equ TABLES_BIAS, 2048

.macro with_tables_of transform, action, arguments:vararg
    .ifc \transform, ed
        \action a6, \arguments
    .else
        \action a7, \arguments
    .endif
.endm

.macro sm4_setup transform
    with_tables_of \transform, lla, sm4_\transform\()_tables + TABLES_BIAS
.endm

/* a4 and a5 = the entries for two bytes of x. Their steps alternate, which hides CVA6's delays. */
.macro look_up_pair tables, x, byte
#ifdef SM4_XSBOXADDR
    sboxaddr a4, \x, \tables, \byte, 2
    sboxaddr a5, \x, \tables, (\byte+1), 2
#elif defined(__riscv_zba)
    .if \byte == 0
        andi a4, \x, 0xff
        srli a5, \x, 8
        andi a5, a5, 0xff
    .else
        srli a4, \x, 16
        andi a4, a4, 0xff
        srli a5, \x, 24
    .endif
    sh2add a4, a4, \tables
    sh2add a5, a5, \tables
#else
    .if \byte == 0
        slli a4, \x, 2
    .else
        srli a4, \x, 8 * \byte - 2
    .endif
    srli a5, \x, 8 * \byte + 6
    andi a4, a4, 0x3fc
    andi a5, a5, 0x3fc
    add a4, a4, \tables
    add a5, a5, \tables
#endif
    lw a4, 1024 * \byte - TABLES_BIAS(a4)
    lw a5, 1024 * (\byte + 1) - TABLES_BIAS(a5)
.endm

.macro sm4_step transform, sum, x
    .irp byte, 0, 2
        with_tables_of \transform, look_up_pair, \x, \byte
        xor a4, a4, \sum
        xor \sum, a4, a5
    .endr
.endm
