#include "private_names.h"

#include "aes_fast.S"
