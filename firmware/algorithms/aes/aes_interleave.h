/* At -Os, GCC does not interleave independent instructions. On CVA6, which then waits for each
 * result, that costs the T-table 40% more cycles. Ibex never waits, and would only lose registers.
 * This comes before any other header, so that it holds for their inline functions. */
#ifndef AES_INTERLEAVE_H
#define AES_INTERLEAVE_H

#if __riscv_xlen == 64 && defined(__OPTIMIZE__) && !defined(__clang__)
#pragma GCC optimize("schedule-insns")
#endif

#endif
