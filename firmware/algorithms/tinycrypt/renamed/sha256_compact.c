#include "private_names.h"

#include "sha2_compact.c"
