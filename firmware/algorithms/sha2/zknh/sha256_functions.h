/* FIPS 180-4, equations 4.4 to 4.7: Zknh has an instruction for each. */
#include "zknh.h"
