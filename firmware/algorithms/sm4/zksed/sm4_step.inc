/* The steps of SM4 with Zksed; sm4_fast.S says what each macro does. The sum passes through
 * two scratch registers, since CVA6 stalls on writing one register twice in a row. */

.macro sm4_setup transform
.endm

.macro sm4_step transform, sum, x
    sm4\transform a4, \sum, \x, 0
    sm4\transform a5, a4, \x, 1
    sm4\transform a4, a5, \x, 2
    sm4\transform \sum, a4, \x, 3
.endm
