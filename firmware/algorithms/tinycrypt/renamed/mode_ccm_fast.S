#define KEY_IS_SCHEDULE
#include "private_names.h"

#include "ccm_fast.S"
