#define AES_INVERSE 1
#include "private_names.h"

#include "aes_compact.c"
