/* GCC's options for code that fills the registers. It comes before any other header.
 * The pragma undoes -ffreestanding's ban on turning loops into calls, so that is repeated. */
#if __riscv_xlen == 32
/* Scheduling before registers are allocated would hoist every load and product, and spill them. */
#pragma GCC optimize("no-schedule-insns", "no-tree-loop-distribute-patterns")
#else
/* CVA6 stalls when two instructions in a row write one register. */
#pragma GCC optimize("rename-registers", "no-tree-loop-distribute-patterns")
#endif
