/* Reset and halt on PicoRV32, which has no CSR to set. */
#include "start.h"

    start_up
    call_main_and_halt
