/* GCC's options for inner loops in C. This comes before any other header.
 * The pragma undoes -ffreestanding's ban on turning loops into calls, so that is repeated. */
#ifdef __clang__
/* Clang has no such options. */
#elif __riscv_xlen == 32
/* Scheduling before registers are allocated would hoist every load and product, and spill them. */
#pragma GCC optimize("no-schedule-insns", "no-tree-loop-distribute-patterns")
#else
/* CVA6 waits for each load, and stalls when two instructions in a row write one register. */
#pragma GCC optimize("schedule-insns", "rename-registers", "no-tree-loop-distribute-patterns")
#endif
