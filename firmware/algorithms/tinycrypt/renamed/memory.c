#include "private_names.h"

#include "bytes.c"
