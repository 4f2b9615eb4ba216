/* Lets macros work out which register or array element they mean. Every operand here is an
 * expression; a register is its number. */

.macro rrr mnemonic, rd, rs1, rs2
    .altmacro
    emit_rrr \mnemonic, %(\rd), %(\rs1), %(\rs2)
    .noaltmacro
.endm
.macro emit_rrr mnemonic, rd, rs1, rs2
    \mnemonic x\rd, x\rs1, x\rs2
.endm

.macro rri mnemonic, rd, rs1, immediate
    .altmacro
    emit_rri \mnemonic, %(\rd), %(\rs1), %(\immediate)
    .noaltmacro
.endm
.macro emit_rri mnemonic, rd, rs1, immediate
    \mnemonic x\rd, x\rs1, \immediate
.endm

.macro rrrr mnemonic, rd, rs1, rs2, rs3
    .altmacro
    emit_rrrx \mnemonic, %(\rd), %(\rs1), %(\rs2), x, %(\rs3)
    .noaltmacro
.endm
.macro rrri mnemonic, rd, rs1, rs2, immediate
    .altmacro
    emit_rrrx \mnemonic, %(\rd), %(\rs1), %(\rs2), , %(\immediate)
    .noaltmacro
.endm
.macro emit_rrrx mnemonic, rd, rs1, rs2, prefix, last
    \mnemonic x\rd, x\rs1, x\rs2, \prefix\last
.endm

/* A load or a store. */
.macro mem mnemonic, register, offset, base=2
    .altmacro
    emit_mem \mnemonic, %(\register), %(\offset), %(\base)
    .noaltmacro
.endm
.macro emit_mem mnemonic, register, offset, base
    \mnemonic x\register, \offset(x\base)
.endm

/* An array is the symbols that share a prefix and end in an index. */
.macro put array, index, value
    .altmacro
    emit_put \array, %(\index), %(\value)
    .noaltmacro
.endm
.macro emit_put array, index, value
    .set \array\index, \value
.endm

.macro get symbol, array, index
    .altmacro
    emit_get \symbol, \array, %(\index)
    .noaltmacro
.endm
.macro emit_get symbol, array, index
    .set \symbol, \array\index
.endm
