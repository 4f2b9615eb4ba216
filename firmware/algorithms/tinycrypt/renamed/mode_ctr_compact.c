#define KEY_IS_SCHEDULE
#include "private_names.h"

#include "ctr_compact.c"
