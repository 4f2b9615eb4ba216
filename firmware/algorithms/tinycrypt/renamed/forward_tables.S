#include "private_names.h"

#include "aes_tables.S"
