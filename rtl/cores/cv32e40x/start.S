/* Reset and halt on CV32E40X, which has no mode of data-independent timing. */
#include "start.h"

    start_up
    call_main_and_halt
