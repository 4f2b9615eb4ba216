/* Reset and halt on Ibex. */
#include "start.h"

#define CSR_CPUCTRL 0x7c0
#define CPUCTRL_DATA_IND_TIMING_BIT 1

    start_up

    lw t0, job /* job.data_independent_timing */
    slli t0, t0, CPUCTRL_DATA_IND_TIMING_BIT
    csrs CSR_CPUCTRL, t0

    call_main_and_halt
