#include "private_names.h"

#include "aes_compact.c"
